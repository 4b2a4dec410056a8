"""What `drift --all` says of a change before it is applied, while it holds, and once undone."""

import json

import pytest

from tests.factories import with_token
from tests.library.drift.reporting import read
from tests.library.runs.reporting import text_of
from tests.vendors.dts.live.applying.edits import THREADS, objects, row_limit, threads
from tests.vendors.dts.live.drifting import Answer, pulled
from tests.vendors.dts.live.running import run
from tests.vendors.dts.live.test_drift_configurations import approved_from
from tests.vendors.dts.object_changes import shop


@pytest.fixture
def jobs(team, tmp_path):
    """Three tasks, of which the last is imported."""
    jobs = [team.add(job_id) for job_id in ("job-1", "job-2", "job-3")]
    approved_from(team.cast, pulled(team.dts, tmp_path, "job-3"))
    return jobs


def nightly(team):
    return Answer(team.dts, "--all", env=team.env)


def by_its_id(team):
    return Answer(team.dts, "--configuration", team.configuration.pk, env=team.env)


def is_listed_as_drifted(team):
    found = with_token(team.cast.owner).get("/api/v1/configurations?drift=drifted").json()
    is_found = team.configuration.pk in [item["id"] for item in found["items"]]
    return is_found or "had drifted" in text_of(team.cast.owner, "/configurations/")


def test_an_undone_change_is_no_drift(team, jobs):
    team.approve(threads(48), identity={"job-id": "job-1, job-2, job-3"})
    team.apply()
    team.undo()

    answer = nightly(team)

    assert (answer.status, answer.json["left_out"]["undone"]) == (0, 1)
    assert "1 change is left out, since it was undone." in answer.output
    assert by_its_id(team).status == 1
    assert not is_listed_as_drifted(team)

    team.apply()
    jobs[0].parameters[THREADS] = 32
    assert nightly(team).json["left_out"]["undone"] == 0
    assert is_listed_as_drifted(team)


def test_an_undo_that_has_nothing_to_send_ends_the_drift_too(team, jobs):
    team.approve(threads(48))
    team.apply()
    jobs[0].parameters[THREADS] = 32
    assert nightly(team).status == 1

    team.undo()

    assert not is_listed_as_drifted(team)


def test_a_change_waits_only_while_its_task_has_the_baseline(team, jobs):
    edits = {"parameters": {"07/sink.task.number": "48", "03/sink.task.number": "12"}}
    team.approve(edits, identity={"job-id": "job-1, job-2"})
    assert by_its_id(team).status == 1

    answer = nightly(team)

    assert (answer.status, answer.json["left_out"]["not-applied"]) == (0, 1)
    assert [task["job_id"] for task in answer.tasks] == ["job-3"]
    assert not is_listed_as_drifted(team)
    for number in (8, 48):  # another value, and half of the change
        jobs[0].parameters[THREADS] = number
        assert nightly(team).status == 1

    jobs[0].parameters[THREADS] = 32
    del team.dts.jobs["job-2"]
    assert nightly(team).status == 2


def test_a_change_of_objects_waits_until_another_table_goes(team, jobs):
    team.approve(objects(json.dumps(shop("orders", "customers", "items"))))
    assert nightly(team).status == 0

    jobs[0].db_list = json.dumps(shop("orders"))
    assert nightly(team).status == 1


def test_a_rate_limit_keeps_no_old_drift_and_fails_no_night(team, jobs):
    team.approve(threads(48) | row_limit(100))
    assert nightly(team).json["left_out"]["not-applied"] == 1
    assert by_its_id(team).tasks[0]["state"] == "drifted"
    assert team.apply().exit_code == 0

    answer = nightly(team)

    assert (answer.status, answer.tasks[-1]["state"]) == (0, "not-checked")
    report = read(with_token(team.cast.owner), team.configuration, "/drift")
    assert (report["state"], report["tasks"][0]["differences"]) == ("not-checked", [])
    assert not is_listed_as_drifted(team)
    assert by_its_id(team).status == 2


def test_a_task_is_counted_once_however_often_it_is_compared(team, jobs):
    team.approve(threads(48), identity={"job-id": "job-1, job-2, job-3"})
    team.apply()

    result = run(team.dts, "drift", "--all", env=team.env)

    assert result.stdout.splitlines()[-1] == (
        "3 tasks: 2 matching, 1 drifted, 0 not checked. There were 4 comparisons. "
        "Of 2 matching tasks, only what a change sets was compared."
    )
