"""What the server takes of a run, and from whom."""

import hashlib
import json

import pytest

from tests.factories import approve, with_token
from tests.library.runs.reporting import (
    THREADS,
    Reporter,
    approve_next_revision,
    approved_change,
    limit_step,
    revoke,
    step,
)
from tests.sending_twice import stored_rows
from wizard.accounts.audit_wording import sentence_for
from wizard.accounts.models import AuditEvent
from wizard.library import actions
from wizard.library.drift.models import DriftReport
from wizard.library.runs import actions as run_actions
from wizard.library.runs import reading


def test_a_run_is_read_back_as_it_was_reported(reporter, change):
    assert reporter.start().status_code == 201
    reporter.send(step())
    reporter.send(step(outcome="not-confirmed", request_id="REQ-1"))
    reporter.send(step(outcome="applied"))
    reporter.send(limit_step())
    reporter.end()

    assert reporter.steps() == [step(outcome="applied", request_id="REQ-1"), limit_step()]
    [run] = reporter.runs()["items"]
    assert (run["by"], run["revision"], run["ending"]) == ("editor", 1, "finished")
    assert run["sha256"] == change.approval.sha256
    sentence = sentence_for(AuditEvent.objects.latest("pk"))
    assert sentence == f"editor started to apply revision 1 of More threads (#{change.pk})."


def test_a_repeat_of_any_request_changes_nothing_however_late(reporter):
    requests = [
        lambda: reporter.start(key="one"),
        lambda: reporter.send(step()),
        lambda: reporter.send(step(outcome="not-confirmed", request_id="REQ-1")),
        lambda: reporter.send(step(outcome="applied", request_id="REQ-1")),
        reporter.end,
    ]
    for count, request in enumerate(requests, 1):
        request()
        before = rows_without_tokens()
        for repeat in requests[:count]:
            assert repeat().status_code in (200, 201)
        assert rows_without_tokens() == before


def rows_without_tokens():
    return stored_rows() | {"accounts.Token": None}  # each use of one is noted


def test_a_key_names_only_one_run(reporter):
    reporter.start(key="one")
    assert reporter.start(key="one", undo=True).status_code == 409


def test_what_is_on_record_cannot_be_rewritten(reporter):
    reporter.start()
    reporter.send(step())
    other_values = [THREADS | {"earlier": "2"}]
    assert reporter.send(step(changes=other_values)).status_code == 409
    assert reporter.send(limit_step(1)).status_code == 409
    assert (
        reporter.send(step(outcome="failed", code="Busy", changes=other_values)).status_code == 200
    )
    assert reporter.send(step(outcome="applied")).status_code == 409
    reporter.end("stopped")
    assert reporter.send(limit_step()).status_code == 409
    assert reporter.end("finished").status_code == 409
    assert reporter.steps() == [step(outcome="failed", code="Busy")]


def archive(cast, configuration):
    actions.set_archived(actor=cast.owner, configuration=configuration, archived=True)


@pytest.mark.parametrize("end_approval", [revoke, approve_next_revision, archive])
def test_once_the_approval_ends_only_outcomes_and_undos_are_taken(
    cast, change, reporter, end_approval
):
    reporter.start()
    reporter.send(step())
    end_approval(cast, change)

    assert reporter.send(limit_step(outcome="sending")).status_code == 409
    assert reporter.send(step(outcome="applied")).status_code == 200
    assert reporter.end("stopped").status_code == 200
    assert reporter.start().status_code == 409

    undo = reporter.run(step(), step(outcome="applied"), undo=True)
    frozen = reporter.client.get(f"{reporter.address}/{undo}/approval").content
    assert hashlib.sha256(frozen).hexdigest() == reporter.approval["sha256"]


def test_a_run_needs_the_very_approval_and_an_undo_needs_a_run(reporter):
    assert reporter.start(sha256="0" * 64).status_code == 409
    assert reporter.start(revision=2).status_code == 409
    assert "No run of revision 1" in reporter.start(undo=True).json()["detail"]


def test_an_approval_that_creates_a_task_has_no_runs(cast):
    approve(cast)
    reply = Reporter(cast.owner, cast.configuration).start()
    assert "no calls that change a task" in reply.json()["detail"]


def test_someone_who_loses_access_can_only_finish_what_they_began(cast, change, reporter):
    reporter.start()
    reporter.send(step())
    actions.unshare(actor=cast.owner, grant=change.grants.get(person=cast.editor))

    assert reporter.send(step()).status_code == 404  # which would let the call go ahead
    assert reporter.send(limit_step()).status_code == 404
    assert reporter.send(step(outcome="applied", request_id="REQ-1")).status_code == 200
    assert reporter.end("stopped").status_code == 200
    assert reporter.client.get(reporter.address).status_code == 404
    assert Reporter(cast.owner, change).steps() == [step(outcome="applied", request_id="REQ-1")]


def test_nobody_else_adds_to_a_run(cast, change, reporter):
    reporter.start()
    reporter.send(step())
    for person, status in ((cast.owner, 403), (cast.viewer, 403), (cast.stranger, 404)):
        other = Reporter(person, change)
        other.run_id = reporter.run_id
        assert other.send(step(outcome="applied")).status_code == status
        assert other.end().status_code == status


def test_a_teams_token_reads_and_does_not_write(cast, reporter):
    reporter.whole_run()
    reporter.client = with_token(cast.viewer, cast.team)
    assert len(reporter.steps()) == 2
    assert reporter.start().status_code == 403


def test_a_run_is_not_reached_through_another_configuration(cast, reporter):
    run_id = reporter.whole_run()
    elsewhere = f"runs/{run_id}/"
    address = f"/api/v1/configurations/{cast.configuration.pk}/{elsewhere}approval"
    assert reporter.client.get(address).status_code == 404


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


UNFIT_STEPS = [
    (409, {"action": "DeleteDtsJob"}),
    (409, {"action": "ModifyDtsJob"}),  # a Modify call that this approval lacks
    (409, {"job_id": "job2"}),
    (409, {"job_id": "job1\0"}),
    (409, {"region": "cn-beijing"}),
    (409, {"changes": [THREADS | {"document": "nothing"}]}),
    (409, {"changes": [THREADS | {"earlier": "x" * 4_200_000}]}),
    (422, {"number": 0}),
    (422, {"number": 1001}),
    (422, {"number": True}),
    (422, {"outcome": "done"}),
    (422, {"more_changes": 2**40}),
    (422, {"requestid": "REQ-1"}),
    (422, {"changes": [THREADS] * 1001}),
    (422, {"changes": [THREADS | {"key": ""}]}),
    (422, {"changes": [THREADS | {"key": "a/" * 1000}]}),
    (422, {"changes": [THREADS | {"earlier": nested(33)}]}),
    (400, {"changes": [THREADS | {"earlier": "\ud800"}]}),
    (400, {"changes": [THREADS | {"earlier": float("nan")}]}),
]


def test_an_unfit_step_is_refused(reporter):
    reporter.start()
    statuses = [reporter.send(step() | members).status_code for _, members in UNFIT_STEPS]
    assert statuses == [status for status, _ in UNFIT_STEPS]
    assert reporter.steps() == []


def test_a_full_run_still_takes_outcomes(reporter, monkeypatch):
    monkeypatch.setattr(run_actions, "MAX_RUN_BYTES", 150)
    reporter.start()
    assert reporter.send(step()).status_code == 200
    assert "one run may take at most" in reporter.send(step(2)).json()["detail"]
    assert reporter.send(step(outcome="applied")).status_code == 200


def test_an_odd_code_does_not_lose_the_outcome(reporter):
    reporter.start()
    reporter.send(step(outcome="failed", code="\x1b[2J\0" * 300, request_id="password=hunter22"))
    [kept] = reporter.steps()
    assert kept["outcome"] == "failed"
    assert kept["code"].isprintable()
    assert "hunter22" not in kept["request_id"]


def ids_on_each_page(reporter, **query):
    pages = [reporter.runs(**query)]
    while pages[-1]["next"]:
        pages.append(reporter.runs(before=pages[-1]["next"], **query))
    return [[run["id"] for run in page["items"]] for page in pages]


def test_pages_are_bounded_by_count_and_by_size(cast, change, reporter, monkeypatch):
    monkeypatch.setattr(reading, "RUNS_IN_A_REPLY", 2)
    large = step(changes=[THREADS | {"earlier": "8 " * 1_100_000}])
    first, second, third = reporter.run(), reporter.run(), reporter.run(step())
    fourth = reporter.run(large)
    approve_next_revision(cast, change)
    fifth = Reporter(cast.owner, change).run()

    assert ids_on_each_page(reporter) == [[fifth], [fourth], [third, second], [first]]
    assert ids_on_each_page(reporter, revision=2) == [[fifth]]
    assert reporter.runs(before=10**30, revision=10**30)["items"] == []


@pytest.mark.parametrize(
    ("outcome", "still_counts"), [("sending", False), ("applied", False), ("already", True)]
)
def test_a_step_that_may_change_the_task_outdates_the_drift_report(cast, outcome, still_counts):
    reporter = Reporter(cast.editor, approved_change(cast))
    reporter.start()
    if outcome == "applied":
        reporter.send(step())
    reporter.report_no_drift()
    reporter.send(step(outcome=outcome))
    assert (DriftReport.objects.get().outdated_by == "") is still_counts
