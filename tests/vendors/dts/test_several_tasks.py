"""One change for several job IDs: how they are typed, what each is sent, and what is refused."""

import json

import pytest

from tests.rules.judging.cases import BYTES, LIMITS, ROWS, change_of, judged, limits, task_of
from tests.vendors.dts.scripts import run_bash, run_python
from tests.vendors.dts.stand_in import Job, serving
from wizard.core.compare.difference import compare_tasks
from wizard.core.compare.merge import merge_tasks
from wizard.core.exports.every_export import export_task
from wizard.core.findable import job_ids_of
from wizard.core.fixing import with_fix
from wizard.core.rule_results import Outcome
from wizard.core.task_evaluation import evaluate_task
from wizard.core.task_settling import settled
from wizard.operations.opening import read_tasks
from wizard.vendors import product

DTS = product("dts")
RESERVE = DTS.formats["reserve"]
THREADS = "07/sink.task.number"
RUNNERS = {"aliyun": run_bash, "python": run_python}
BASELINE = {"maxRetryTime": "7200", **limits(bps=1000, rps=500)}


def change(job_ids="a, b, c", *, opened_id="a", **edits):
    """A task as it is opened from a reply, with the IDs and the other edits typed on top."""
    edits = edits or {"parameters": {THREADS: "8"}, "reserve": {f"{LIMITS}/{ROWS}": "900"}}
    return task_of(
        intent="change",
        reserve=BASELINE,
        parameters=[{"module": "07", "name": "sink.task.number", "value": 16}],
        objects={"shop": {"name": "shop", "all": True}},
        identity={"region": "eu-central-1", "instance-id": "dts-1", "job-id": opened_id},
        edits={**edits, "identity": {"job-id": job_ids}},
    )


def saved(job_ids):
    return change_of({}, limits(rps=900), identity={"job-id": job_ids})


def exports_of(task):
    return {each.name: each for each in export_task(evaluate_task(task))}


def text_of(task, kind, name="reserve"):
    return next(text for text in exports_of(task)[name].texts if text.id == kind)


def found(task, severity):
    findings = evaluate_task(task).findings
    return {f"{each.document}/{each.key}": each for each in findings if each.severity == severity}


@pytest.mark.parametrize(
    "typed",
    [
        "a,b,c",
        " a ，b；c、",
        "a b\tc",
        "a, b,\nc, a",
        "\ufeffa\r\nb\r\n\r\nc\r\n",
        '["a", "b", "c"]',
        "['a', 'b', 'c']",
        "“a”, ‘b’, `c`",
        "a, b, a, c, b",
        "ａ\u3000b\u200b\nc",
        ["a", " b", "c", "a"],
    ],
)
def test_ids_are_read_as_people_type_and_paste_them(typed):
    task = change(typed)
    assert job_ids_of(task) == ["a", "b", "c"]
    assert settled(task, RESERVE).identity["job-id"] == "a, b, c"
    assert found(task, "error") == {}


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("DtsJobId: a\nDtsJobId: b", "bad-syntax"),
        ("a, $(b)", "bad-syntax"),
        ("job-4 and job-7", "bad-syntax"),
        ("job-4 JOB-4", "duplicate"),
        ("job-4\tshop-4\r\njob-7\tshop-7\r\n", "bad-syntax"),
        ("job-4\tshop-4\njob-7\t", "bad-syntax"),
        ("job-4,shop-4\njob-7,shop-7", "bad-syntax"),
        ("job-4 shop-4\njob-7 shop-7", "bad-syntax"),
        (" ".join(f"job{number}" for number in range(101)), "too-large"),
        ([{"DtsJobId": "a"}], "wrong-type"),
        ("a, <unresolved var.id>", "unresolved"),
    ],
)
def test_what_is_no_list_of_ids_stops_every_command(typed, code):
    task = change(typed)
    assert found(task, "error")["identity/job-id"].code == code
    assert [each.calls for each in exports_of(task).values() if each.calls] == []


@pytest.mark.parametrize("typed", ["job-4\tshop-4\njob-7\tshop-7", "job-4,shop-4\njob-7,shop-7"])
def test_a_table_is_still_an_error_once_it_is_saved(typed):
    assert "identity/job-id" in found(settled(change(typed), RESERVE), "error")


def test_the_ids_that_were_read_are_shown_and_a_word_among_them_is_doubted():
    task = change("job-4\torders", opened_id="job-4")

    assert "2 tasks: “job-4” and “orders”." in found(task, "note")["identity/job-id"].message
    assert "Check “orders”" in found(task, "warning")["identity/job-id"].message


def test_a_stand_in_and_a_stored_id_are_not_split():
    [call] = exports_of(saved("<unresolved var.id>"))["reserve"].calls
    assert call.as_data()["arguments"]["DtsJobId"]["placeholder"] == "DTS_JOB_ID"
    assert job_ids_of(saved("<unresolved var.id>")) == []
    [call] = exports_of(saved("old id"))["reserve"].calls
    assert call.arguments["DtsJobId"] == "old id"
    assert found(saved("old id"), "warning")["identity/job-id"].fixes


def test_a_new_task_has_one_id():
    task = task_of(reserve={}, details={"instance-id": "dts-1", "job-id": "a,b"})
    assert found(task, "error")["details/job-id"].code == "several-tasks"
    assert job_ids_of(task) == []


def test_each_task_has_its_calls_together_under_one_document():
    exports = exports_of(change())
    calls = exports["reserve"].calls
    actions = ["ModifyDtsJobConfig", "ModifyDynamicConfig"]
    assert [(call.arguments["DtsJobId"], call.action) for call in calls] == [
        (job_id, action) for job_id in "abc" for action in actions
    ]
    assert not any("DtsInstanceId" in call.arguments for call in calls)
    assert not exports["parameters"].calls


@pytest.mark.parametrize("kind", RUNNERS)
def test_the_other_tasks_keep_the_limits_that_nobody_changed(kind, tmp_path):
    jobs = [
        Job(id="a", limits={"07": {BYTES: 1000, ROWS: 500}}),
        Job(id="b", limits={"07": {BYTES: 7777}}),
        Job(id="c"),
    ]
    with serving(*jobs) as dts:
        done = RUNNERS[kind](text_of(change(), kind).text, {}, tmp_path, dts)
    assert done.returncode == 0, done.stderr
    assert [job.limits["07"] for job in jobs] == [
        {BYTES: 1000, ROWS: 900},
        {BYTES: 7777, ROWS: 900},
        {ROWS: 900},
    ]
    tuned = [call.fields for call in dts.received if "Parameters" in call.fields]
    assert [fields["DtsJobId"] for fields in tuned] == ["a", "b", "c"]
    assert {json.loads(fields["Parameters"])[0]["value"] for fields in tuned} == {8}


@pytest.mark.parametrize("kind", RUNNERS)
def test_a_script_stops_at_a_failure_and_says_at_which_task(kind, tmp_path):
    last = Job(id="c")
    with serving(Job(id="a"), last) as dts:
        done = RUNNERS[kind](text_of(change(), kind).text, {}, tmp_path, dts)
    assert done.returncode == 1
    assert "Task 2 of 3: b" in done.stderr
    assert "Task 3" not in done.stderr
    assert last == Job(id="c")


def test_a_lifted_limit_is_lifted_on_every_task():
    calls = exports_of(change("a b", reserve={f"{LIMITS}/{BYTES}": "-1"}))["reserve"].calls
    assert [call.arguments["ConfigList"].value for call in calls] == [
        {BYTES: -1, ROWS: 500},
        {BYTES: -1},
    ]


def test_a_typed_value_that_the_baseline_has_is_said_not_to_be_sent():
    edits = {"parameters": {THREADS: "16", "07/sink.batch.enable": "true"}}
    assert found(change(**edits), "warning")[f"parameters/{THREADS}"].code == "not-sent"
    assert f"parameters/{THREADS}" not in found(change("a", **edits), "warning")


@pytest.mark.parametrize(
    ("edits", "place"),
    [
        ({"reserve": {"maxRetryTime": "3600"}}, "reserve/maxRetryTime"),
        ({"db-list": {"db-list": {"hr": {"name": "hr", "all": True}}}}, "db-list/db-list"),
    ],
)
def test_any_other_edit_is_an_error_with_a_way_out(edits, place):
    task = change(parameters={THREADS: "8"}, **edits)
    errors = found(task, "error")
    assert errors.keys() == {place, "identity/job-id"}
    assert [each.calls for each in exports_of(task).values() if each.calls] == []
    [fix] = errors["identity/job-id"].fixes
    fixed = with_fix(task, DTS.identity, fix.edits)
    assert (job_ids_of(fixed), found(fixed, "error")) == (["a"], {})


def test_the_task_that_the_baseline_came_from_belongs_first():
    task = change("b, a")
    [fix] = found(task, "warning")["identity/job-id"].fixes
    assert job_ids_of(with_fix(task, DTS.identity, fix.edits)) == ["a", "b"]


def test_terraform_and_the_undo_scripts_are_refused():
    task = change()
    assert "several job IDs" in str(text_of(task, "terraform").refusal)
    for name in ("undo-reserve", "undo-parameters"):
        assert not exports_of(task)[name].calls
        for kind in RUNNERS:
            assert "apply --undo" in str(text_of(task, kind, name).refusal)
    notes = " ".join(map(str, text_of(task, "json", "undo-parameters").notes))
    assert "earlier values of a alone" in notes


@pytest.mark.parametrize("kind", RUNNERS)
@pytest.mark.parametrize("count", [2, 100])
def test_an_exported_script_opens_again_with_every_id(kind, count):
    job_ids = [f"job{number}" for number in range(count)]
    both_phases = {f"{LIMITS}/{ROWS}": "900", f"fullDynamicConfig/{ROWS}": "900"}
    task = change(job_ids, parameters={THREADS: "8"}, reserve=both_phases)
    opened = read_tasks(text_of(task, kind).text).tasks
    read_ids = [job_id for each in opened for job_id in job_ids_of(each.task)]
    assert sorted(read_ids) == sorted(job_ids * 3)
    assert [error for each in opened for error in evaluate_task(each.task).errors] == []


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("a", "b", ["~ job-id: a -> b"]),
        ("a", "a, b, c", ["+ job-id/b: b", "+ job-id/c: c"]),
        ("a, b, c", "a, c, d", ["- job-id/b: b", "+ job-id/d: d"]),
        ("a, b", "b, a", ["~ job-id/(first): a -> b"]),
        ("a, b, c", "a,c,b", []),
    ],
)
def test_a_difference_shows_id_by_id(before, after, lines):
    differences = compare_tasks(saved(before), saved(after))
    assert [each.as_line("identity") for each in differences] == lines


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a", "a, b", "a, c", "a, c, b"),
        ("a, b, c", "a, c", "a, b, c, d", "a, c, d"),
        ("a, b", "b, a", "a, b, c", "b, a, c"),
        ("a", "b", "c", None),
        ("a, b", "b, a", "a", None),
    ],
)
def test_ids_merge_as_rows_and_only_the_first_can_conflict(base, mine, theirs, merged):
    task, conflicts = merge_tasks(saved(base), saved(mine), saved(theirs), {})
    assert [conflict.key for conflict in conflicts] == ([] if merged else ["job-id"])
    assert task.identity["job-id"] == (merged or mine)


@pytest.mark.parametrize("form", ["identity", "details"])
@pytest.mark.parametrize("test", ['"b"', '{ not = "a" }', '{ matches = "^b" }'])
def test_another_id_takes_no_task_out_of_a_rule(form, test):
    when = f'{{ "{form}/job-id" = {test} }}'
    require = f'{{ "parameters/{THREADS}" = {{ at_most = 4 }} }}'
    assert judged(change("a"), require, when).rule_results == ()
    for task in (change("a, b"), settled(change("a, b"), RESERVE)):
        [result] = judged(task, require, when).rule_results
        assert result.outcome is Outcome.BROKEN


@pytest.mark.parametrize("form", ["identity", "details"])
@pytest.mark.parametrize("test", ['["a", "b"]', '{ not = "c" }', '{ matches = "^[ab]$" }'])
def test_what_a_rule_requires_must_hold_for_each_id(form, test):
    require = f'{{ "{form}/job-id" = {test} }}'

    def outcome(job_ids):
        [result] = judged(change(job_ids), require).rule_results
        return result.outcome

    assert outcome("a, b") is Outcome.PASSED
    assert outcome("a, c, b") is outcome("c") is Outcome.ALREADY_BROKEN
