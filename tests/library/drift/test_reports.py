"""What the server keeps of a report of `drift`, and for how long it counts."""

import json

import pytest

from tests.factories import approve, revise, with_token
from tests.library.drift.reporting import (
    JOB,
    NO_PERMISSION,
    REGION,
    RETRY_TIME,
    address,
    approved_change,
    link,
    read,
    report,
    task,
    watched,
)
from wizard.accounts.models import AuditEvent
from wizard.core.secrets import MASK
from wizard.library import actions
from wizard.library.drift.models import DriftReport, ReportedTask
from wizard.library.drift.outdating import outdate_reports_of
from wizard.review import actions as reviewing


@pytest.mark.parametrize(
    ("sent", "state"),
    [
        (task(), "matches"),
        (task([RETRY_TIME]), "drifted"),
        (task([RETRY_TIME], [NO_PERMISSION]), "drifted"),
        (task(total=3), "drifted"),
        (task([], [NO_PERMISSION]), "not-checked"),
    ],
)
def test_the_server_derives_the_state(cast, sent, state):
    client = watched(cast)
    assert report(client, cast.configuration, sent).status_code == 200
    drift = read(with_token(cast.viewer), cast.configuration)["drift"]
    assert (drift["state"], drift["reported_by"], drift["revision"]) == (state, "editor", 1)


def test_the_last_report_comes_back_as_it_was_sent(cast):
    client = watched(cast)
    removed = {"document": "db-list", "key": "shop/Table/a", "before": {"name": "a", "all": True}}
    null = {"document": "reserve", "key": "x\0y", "after": None}
    report(client, cast.configuration, task([removed, null], [NO_PERMISSION], total=250))
    last = read(client, cast.configuration, "/drift")
    [only] = last["tasks"]
    assert only["differences"] == [removed | {"change": "removed"}, null | {"change": "added"}]
    assert (only["total"], only["unread"]) == (250, [NO_PERMISSION])
    assert last["sha256"] == cast.configuration.approval.sha256


def test_a_repeat_changes_only_the_time(cast):
    client = watched(cast)
    events = AuditEvent.objects.count()
    first, second = [report(client, cast.configuration, task()).json() for _ in range(2)]
    assert second.pop("checked_at") >= first.pop("checked_at")
    assert first == second
    assert (ReportedTask.objects.count(), AuditEvent.objects.count()) == (1, events)


def test_several_tasks_match_only_if_each_does(cast):
    change = approved_change(cast, "job1, job2")
    client = with_token(cast.owner)
    unread = task([], [NO_PERMISSION], job_id="job2")
    assert report(client, change, unread, task(job_id="job1")).json()["state"] == "not-checked"
    assert report(client, change, task(job_id="job1")).status_code == 409
    assert report(client, change, task(job_id="job1"), task(job_id="job1")).status_code == 409


def test_many_tasks_share_what_is_kept_and_all_are_counted(cast):
    job_ids = [f"job{number}" for number in range(10)]
    change = approved_change(cast, ", ".join(job_ids))
    sent = [task([RETRY_TIME] * 150, job_id=job_id) for job_id in job_ids]
    kept = report(with_token(cast.owner), change, *sent).json()["tasks"]
    assert [(len(each["differences"]), each["total"]) for each in kept] == [(20, 150)] * 10


@pytest.mark.parametrize(
    "wrong", [{"revision": 2}, {"sha256": "0" * 64}, {"tasks": [task(job_id="other")]}]
)
def test_a_report_about_something_else_is_refused(cast, wrong):
    client = watched(cast)
    revise(cast.owner, cast.configuration)
    assert report(client, cast.configuration, task(), **wrong).status_code == 409
    assert not DriftReport.objects.exists()


def test_only_an_editor_reports(cast):
    watched(cast)
    team_token = with_token(cast.admin, cast.team)
    for client, status in [
        (with_token(cast.viewer), 403),
        (team_token, 403),
        (with_token(cast.reviewer), 404),
    ]:
        assert report(client, cast.configuration, task()).status_code == status
    assert read(team_token, cast.configuration)["may_edit"] is False
    assert with_token(cast.reviewer).get(address(cast.configuration, "/drift")).status_code == 404


def test_an_archived_configuration_takes_no_report(cast):
    client = watched(cast)
    assert read(client, cast.configuration)["may_edit"] is True
    actions.set_archived(actor=cast.owner, configuration=cast.configuration, archived=True)
    assert read(client, cast.configuration)["may_edit"] is False
    assert report(client, cast.configuration, task()).status_code == 409


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (task([RETRY_TIME] * 201), 422),
        (task([], [NO_PERMISSION] * 201), 422),
        (task([RETRY_TIME | {"after": "x" * 2001}]), 422),
        (task([RETRY_TIME | {"after": ["x"] * 1000}]), 422),
        (task([RETRY_TIME | {"key": "x" * 1001}]), 422),
        (task([{"document": "reserve", "key": "a"}]), 422),
        (task([], [NO_PERMISSION | {"cause": "rain"}]), 422),
        (task(total=2**31), 422),
        (task(state="matches"), 422),
        ({"region": REGION, "job_id": JOB}, 422),
        (task([RETRY_TIME | {"document": "other"}]), 400),
        (task([RETRY_TIME | {"document": "route"}]), 400),
        (task([], [NO_PERMISSION | {"document": "other"}]), 400),
        (task([RETRY_TIME | {"after": "\ud800"}]), 400),
        (task([RETRY_TIME | {"after": json.loads("[" * 200 + "]" * 200)}]), 413),
        (task(job_id="a\0b"), 409),
    ],
)
def test_a_malformed_report_leaves_the_last_one(cast, sent, status):
    client = watched(cast)
    before = report(client, cast.configuration, task([RETRY_TIME])).json()
    assert report(client, cast.configuration, sent).status_code == status
    assert read(client, cast.configuration, "/drift") == before


@pytest.mark.parametrize(
    ("document", "key", "value"),
    [
        ("details", "source-password", "hunter2x"),
        ("reserve", "myPassword", "hunter2x"),
        ("reserve", "myPassword/inner", "hunter2x"),
        ("reserve", "other", {"nested": {"token": "hunter2x"}}),
        ("reserve", "other", "mysql://me:hunter2x@db/shop"),
        ("reserve", "password=hunter2x", 1),
        ("db-list", "shop/Table/a/filter", "password='hunter2x'"),
        ("route", "source", "password=hunter2x"),
    ],
)
def test_a_secret_is_masked_again(cast, document, key, value):
    client = watched(cast)
    unread = NO_PERMISSION | {"key": "password=hunter2x", "code": "password=hunter2x"}
    sent = task([{"document": document, "key": key, "after": value}], [unread])
    assert report(client, cast.configuration, sent).json()["state"] == "drifted"
    row = ReportedTask.objects.get()
    assert "hunter2x" not in row.differences + row.unread
    assert MASK in row.differences


def test_a_table_with_a_telling_name_is_no_secret(cast):
    entry = {"document": "db-list", "key": "shop/Table/password", "before": {"name": "password"}}
    kept = report(watched(cast), cast.configuration, task([entry])).json()
    assert kept["tasks"][0]["differences"] == [entry | {"change": "removed"}]


def approve_another(cast, client):
    revise(cast.owner, cast.configuration)
    approve(cast)


def revoke(cast, client):
    submission = cast.configuration.submissions.get()
    reviewing.revoke(actor=cast.reviewer, submission=submission, text="No longer wanted.")


def link_away_and_back(cast, client):
    link(client, cast.configuration, job_id="other")
    link(client, cast.configuration)


def apply(cast, client):
    outdate_reports_of(region=REGION.upper(), job_id=JOB)


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (approve_another, "new-approval"),
        (revoke, "revoked"),
        (link_away_and_back, "link-changed"),
        (apply, "applied"),
    ],
)
def test_a_report_stops_counting(cast, event, reason):
    client = watched(cast)
    report(client, cast.configuration, task())
    event(cast, client)
    drift = read(client, cast.configuration)["drift"]
    assert (drift["state"], drift["outdated_by"]) == ("not-checked", reason)
    for state, count in [("matches", 0), ("not-checked", 1)]:
        assert len(client.get("/api/v1/configurations", {"drift": state}).json()["items"]) == count
    if reason != "revoked":
        assert report(client, cast.configuration, task()).json()["state"] == "matches"


def test_a_report_outlasts_what_does_not_concern_it(cast):
    client = watched(cast)
    report(client, cast.configuration, task())
    revise(cast.owner, cast.configuration)
    link(client, cast.configuration)
    outdate_reports_of(region=REGION, job_id="other")
    outdate_reports_of(region="cn-beijing", job_id=JOB)
    assert read(client, cast.configuration)["drift"]["state"] == "matches"


def test_a_failed_check_does_not_hide_earlier_drift(cast):
    client = watched(cast)
    drifted = report(client, cast.configuration, task([RETRY_TIME])).json()
    for _ in range(2):
        failed = report(client, cast.configuration, task([], [NO_PERMISSION])).json()
    assert (failed["state"], failed["drifted_at"]) == ("not-checked", drifted["checked_at"])
    assert failed["tasks"][0]["differences"] == drifted["tasks"][0]["differences"]
    assert client.get("/api/v1/configurations?drift=drifted").json()["items"]

    assert report(client, cast.configuration, task()).json()["drifted_at"] is None
    assert not client.get("/api/v1/configurations?drift=drifted").json()["items"]


def test_an_old_difference_goes_once_its_part_has_been_read(cast):
    client = watched(cast)
    threads = {"document": "parameters", "key": "07/sink.task.number", "before": 48, "after": 16}
    report(client, cast.configuration, task([RETRY_TIME, threads]))

    unread = NO_PERMISSION | {"document": "parameters"}
    [kept] = report(client, cast.configuration, task([], [unread])).json()["tasks"]
    assert ([each["key"] for each in kept["differences"]], kept["total"]) == ([threads["key"]], 1)

    unread |= {"key": "03/source.column.encoding", "cause": "not-in-reply"}
    assert report(client, cast.configuration, task([], [unread])).json()["drifted_at"] is None
