"""`drift` against approved revisions, and what reaches the server."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from django.db import connection

from tests.factories import approve, create, revise, with_token
from tests.library.drift.reporting import approved_change, link, read
from tests.vendors.dts.live.drifting import WHOLE_SHOP, Answer, pulled, shop
from tests.vendors.dts.live.running import as_person, run
from tests.vendors.dts.stand_in.gateway import Reply
from wizard.cli.wizard_server import WizardServer
from wizard.core.task_settling import settled
from wizard.library import actions, listing
from wizard.operations.opening import open_task
from wizard.vendors.dts.commands.frozen_task import frozen_task

HUAWEI = {"topic": "orders", "dataFormat": "JSON"}
NEW_RESERVE = {"targetTableMode": "0", "triggerMode": "manual"}  # of the cast's configuration
THREADS = ("07", "sink.task.number")


@pytest.fixture
def cast(committed_cast):
    return committed_cast


@pytest.fixture
def owner(live_server, cast):
    """The environment with the owner's token."""
    return as_person(live_server, cast.owner)


def check(dts, env, *configurations):
    arguments = [word for each in configurations for word in ("--configuration", each.pk)]
    return Answer(dts, *arguments, env=env)


def stored_report(cast, configuration):
    return read(with_token(cast.owner), configuration, "/drift")


def approved_from(cast, file, intent=None, **edits):
    """Save a pulled file as it stands, or as a change with these edits by format."""
    task = open_task(file.read_bytes()).task
    task = replace(task, intent=intent, edits=edits)
    saving = actions.NewRevision(settled(task, task.product.main_format), "Pulled")
    configuration = actions.create(actor=cast.owner, saving=saving).configuration
    approve(cast, configuration)
    return configuration


def test_a_removed_table_reaches_the_list_and_no_secret_does(dts, cast, owner, tmp_path):
    reserve = {"targetTableMode": "0"}
    job = dts.add(db_list=json.dumps(shop("a", "b")), reserve=reserve, service_adds=True)
    configuration = approved_from(cast, pulled(dts, tmp_path))
    assert check(dts, owner, configuration).status == 0
    assert read(with_token(cast.owner), configuration)["drift"]["state"] == "matches"

    job.db_list = json.dumps(shop("a"))
    answer = check(dts, owner, configuration)

    assert answer.status == 1
    report = stored_report(cast, configuration)
    assert (report["state"], report["reported_by"]) == ("drifted", "owner")
    assert [each["key"] for each in report["tasks"][0]["differences"]] == ["shop/Table/b"]

    job.reserve["srcKafka"] = {"passwd": "hunter2"}
    assert "hunter2" not in check(dts, owner, configuration).output
    assert stored_report(cast, configuration)["tasks"][0]["total"] == 2


def test_an_imported_task_knows_what_was_not_there(dts, cast, owner, tmp_path):
    job = dts.add(reserve={"targetTableMode": "0"})
    configuration = approved_from(cast, pulled(dts, tmp_path))
    job.more["DedicatedClusterId"] = "c-1"
    dts.add(id="back", direction="Reverse")

    assert check(dts, owner, configuration).differences == {
        "route/two-way": ("false", "true"),
        "details/dedicated-cluster": (None, "c-1"),
    }


def test_a_linked_task_is_held_to_the_approved_revision_and_not_the_latest(dts, cast, owner):
    dts.add(reserve=NEW_RESERVE, service_adds=True)
    approve(cast)
    assert check(dts, owner, cast.configuration).problems == ["not-linked"]
    link(with_token(cast.owner), cast.configuration, job_id="job-1")
    revise(cast.owner, cast.configuration, edits={"maxRetryTime": "900"})

    answer = check(dts, owner, cast.configuration)

    assert (answer.status, answer.tasks[0]["revision"]) == (0, 1)


def test_a_change_is_compared_on_each_task_and_only_in_what_it_sets(dts, cast, owner):
    dts.add(id="a")
    dts.add(id="b", parameters={THREADS: 16, ("03", "sink.task.number"): 4}, name="other")
    dts.add(id="c", parameters={THREADS: 8})
    configuration = approved_change(cast, "a, b, c, d")

    answer = check(dts, owner, configuration)

    states = ["drifted", "matches", "drifted", "not-checked"]
    assert [task["state"] for task in answer.tasks] == states
    assert [task["state"] for task in stored_report(cast, configuration)["tasks"]] == states
    marks = [each["not_applied"] for task in answer.tasks for each in task["differences"]]
    assert marks == [True, False]


def test_a_change_tells_what_is_not_applied_from_what_was_overwritten(dts, cast, owner, tmp_path):
    reserve = {"targetTableMode": "0", "maxRetryTime": "7200"}
    job = dts.add(db_list=json.dumps(shop("a", "b")), reserve=reserve)
    edits = {
        "db-list": {"db-list": json.dumps(shop("a", "b", "c"))},
        "reserve": {"maxRetryTime": "9000", "retry.blind.seconds": "900"},
    }
    configuration = approved_from(cast, pulled(dts, tmp_path), "change", **edits)
    job.db_list = json.dumps(shop("a"))
    job.reserve |= {"maxRetryTime": "3600", "srcSSL": "1"}

    result = run(dts, "drift", "--configuration", configuration.pk, env=owner)

    lines = [line for line in result.stdout.splitlines() if line.startswith("  ")]
    assert [(line.split(":")[0], line.endswith("(not applied yet)")) for line in lines] == [
        ("  - db-list/shop/Table/b", False),
        ("  - db-list/shop/Table/c", True),
        ("  ~ reserve/maxRetryTime", False),
        ("  - reserve/retry.blind.seconds", True),
    ]

    job.db_list = json.dumps(shop("a", "b", "c"))
    job.reserve |= edits["reserve"]
    assert check(dts, owner, configuration).status == 0


def test_a_part_that_a_pull_could_not_read_never_matches_after_import(dts, cast, owner, tmp_path):
    dts.add(reserve={"targetTableMode": "0"})
    dts.denied = {"DescribeDtsJobConfig"}
    configuration = approved_from(cast, pulled(dts, tmp_path))
    dts.denied = set()

    assert check(dts, owner, configuration).unread == [("parameters", "", "nothing-expected")]


def test_what_cannot_be_checked_is_named_and_the_rest_is_done(dts, cast, owner):
    dts.add(id="a", parameters={THREADS: 16})
    hidden = create(cast.stranger)
    other_vendor = create(cast.owner, fmt="huawei-kafka", route="", edits=HUAWEI)
    approve(cast, other_vendor)

    answer = check(dts, owner, cast.configuration, hidden, other_vendor, approved_change(cast, "a"))

    assert answer.status == 2
    assert answer.problems == ["not-approved", "not-visible", "other-vendor"]
    assert answer.tasks[-1]["state"] == "matches"


def test_all_goes_through_every_page_and_counts_what_it_leaves_out(dts, cast, owner, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    approve(cast)
    assert run(dts, "drift", "--all", env=owner).exit_code == 2  # nothing was looked at
    dts.add(id="a", parameters={THREADS: 16})
    changes = [approved_change(cast, "a", f"Tuning {number}") for number in range(3)]
    create(cast.owner, "A draft")

    answer = Answer(dts, "--all", "--configuration", changes[0].pk, env=owner)

    assert answer.status == 0
    assert [task["configuration"] for task in answer.tasks] == [each.pk for each in changes]
    assert answer.json["left_out"] == {
        "not-approved": 1,
        "not-linked": 1,
        "not-readable": 0,
        "not-configured": 0,
        "not-applied": 0,
        "undone": 0,
    }
    assert len(dts.calls_of("DescribeDtsJobDetail")) == 1


@pytest.mark.parametrize("as_team", [False, True])
def test_with_a_token_that_cannot_edit_the_result_is_only_printed(dts, cast, live_server, as_team):
    dts.add(reserve=NEW_RESERVE)
    approve(cast)
    link(with_token(cast.owner), cast.configuration, job_id="job-1")
    env = as_person(
        live_server, cast.admin if as_team else cast.viewer, cast.team if as_team else None
    )

    answer = check(dts, env, cast.configuration)

    assert answer.status == 0
    assert "only printed" in answer.output
    assert stored_report(cast, cast.configuration)["tasks"] == []


def test_a_refused_key_wipes_no_result_but_a_missing_permission_does(dts, cast, owner):
    dts.add(id="a", parameters={THREADS: 16})
    configuration = approved_change(cast, "a")
    check(dts, owner, configuration)

    dts.refuse("Describe", "InvalidAccessKeyId.NotFound", status=404)
    answer = check(dts, owner, configuration)
    assert (answer.status, answer.json["reports"][0]["delivery"]) == (2, "held-back")
    assert stored_report(cast, configuration)["state"] == "matches"

    dts.stop_failing()
    dts.denied = {"DescribeDtsJobDetail"}
    check(dts, owner, configuration)
    assert stored_report(cast, configuration)["state"] == "not-checked"


@pytest.mark.parametrize("failure", ["not-json", "drop", Reply(403, '{"message": "Blocked"}')])
def test_what_a_proxy_answers_wipes_no_result(dts, cast, owner, failure):
    dts.add(id="a", parameters={THREADS: 16})
    configuration = approved_change(cast, "a")
    check(dts, owner, configuration)
    dts.fail("", failure)

    answer = check(dts, owner, configuration)

    assert (answer.status, answer.json["reports"][0]["delivery"]) == (2, "held-back")
    assert stored_report(cast, configuration)["state"] == "matches"


def test_all_leaves_out_a_change_of_rate_limits(dts, cast, owner, tmp_path):
    dts.add(reserve={"targetTableMode": "0"}, parameters={THREADS: 16})
    limit = {"incDynamicConfig/dts.datamove.source.rps.max": "100"}
    limits = approved_from(cast, pulled(dts, tmp_path), "change", reserve=limit)
    approved_change(cast, "job-1")

    answer = Answer(dts, "--all", env=owner)

    assert (answer.status, answer.json["left_out"]["not-readable"]) == (0, 1)
    assert Answer(dts, "--all", "--configuration", limits.pk, env=owner).status == 2


def test_the_server_learns_what_a_match_covers(dts, cast, owner):
    dts.add(reserve=NEW_RESERVE)
    approve(cast)
    link(with_token(cast.owner), cast.configuration, job_id="job-1")
    dts.add(id="a", instance_id="dts-a", parameters={THREADS: 16})
    change = approved_change(cast, "a")

    result = run(dts, "drift", "--all", env=owner)

    assert result.stdout.splitlines()[-1] == (
        "2 tasks: 2 matching, 0 drifted, 0 not checked. 1 matching task was compared only in part. "
        "Of 1 matching task, only what a change sets was compared."
    )
    covered = [
        stored_report(cast, each)["tasks"][0]["covered"] for each in (cast.configuration, change)
    ]
    assert covered == [
        {"only_changes": False, "left_out": ["db-list"]},
        {"only_changes": True, "left_out": []},
    ]


def test_a_report_tells_how_long_ago_its_first_call_was(dts, cast, owner, monkeypatch):
    dts.add(id="a", parameters={THREADS: 16})
    configuration = approved_change(cast, "a")
    sent = []
    monkeypatch.setattr(WizardServer, "post", lambda server, path, body: sent.append(body))
    dts.latency = 0.1

    check(dts, owner, configuration)

    assert sent[0]["read_seconds_ago"] >= 0.1 * len(dts.received)


def test_a_report_that_the_server_refuses_is_said_and_exits_with_2(dts, cast, owner):
    dts.add(id="a", parameters={THREADS: 16})
    configuration = approved_change(cast, "a")

    def archive():
        actions.set_archived(actor=cast.owner, configuration=configuration, archived=True)
        connection.close()

    dts.before("DescribeDtsJobDetail", archive)

    answer = check(dts, owner, configuration)

    assert (answer.status, answer.tasks[0]["state"]) == (2, "matches")
    assert "did not reach the server" in answer.output


def test_a_long_report_is_cut_to_what_the_server_takes(dts, cast, owner, tmp_path):
    job = dts.add(db_list=json.dumps(shop("a")), reserve={"targetTableMode": "0"})
    configuration = approved_from(cast, pulled(dts, tmp_path))
    many = {f"t{number}": {} for number in range(300)}
    job.db_list = json.dumps(shop("a", long={"filter": "id > 1" + "0" * 3000}, **many))

    assert check(dts, owner, configuration).status == 1

    [task] = stored_report(cast, configuration)["tasks"]
    assert (len(task["differences"]), task["total"]) == (200, 301)


def test_every_frozen_version_opens():
    common = {"product": "dts", "facts": {"job": "sync"}, "intent": None, "baselines": {}}
    details = {"job-id": "a", "db-list": json.dumps(WHOLE_SHOP)}
    first = {"content": common | {"documents": {}, "details": details, "asides": {}}}
    parts = {"documents": {"db-list": WHOLE_SHOP}, "details": {}, "identity": {"job-id": "a"}}
    second = {"version": 2, "task": common | parts | {"edits": {}}}

    for frozen in (first, second):
        task = frozen_task(frozen)
        assert (task.documents, task.identity) == ({"db-list": WHOLE_SHOP}, {"job-id": "a"})
    assert frozen_task(second | {"version": 4}) is None


def test_the_command_does_not_import_django():
    code = "import sys, wizard.vendors.dts.commands.drift; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
