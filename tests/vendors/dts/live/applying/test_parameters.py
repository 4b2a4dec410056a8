import json
from dataclasses import replace

import pytest

from tests.library.runs.reporting import approved_change
from tests.vendors.dts.live.applying.edits import THREADS, threads
from tests.vendors.dts.stand_in import LOST_REPLY, REGION, Setting
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.review import actions as reviewing
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.listing import find_task
from wizard.vendors.dts.live.reading import read_task


def test_the_plan_says_what_restarts_and_changes_nothing(team):
    team.add(lag_ms=2500)
    team.approve(threads(8))

    plan = team.plan(person=team.cast.viewer)

    assert plan.exit_code == 0, plan.output
    for said in (
        "Task job-1 in cn-hangzhou",
        "lag 2.5 s",
        "ModifyDtsJobConfig",
        "07/sink.task.number: 32 -> 8",
        "Restarts: module 07",
        "Copied: nothing",
        f"apply --configuration {team.configuration.pk} --revision 1",
        f"--endpoint {team.dts.url} --yes",
    ):
        assert said in plan.stdout
    assert not team.changing_calls
    assert not team.configuration.runs.exists()


def test_a_change_is_applied_recorded_and_undone(team):
    job = team.add(parameters={THREADS: 16})
    team.approve(threads(8))

    applied = team.apply()

    assert applied.exit_code == 0, applied.output
    assert job.parameters == {THREADS: 8}
    (call,) = team.changing_calls
    sent = [{"module": "07", "name": "sink.task.number", "value": 8}]
    assert json.loads(call.fields["Parameters"]) == sent
    (step,) = team.steps
    assert step.request_id == f"request-{team.dts.received.index(call) + 1}"
    assert f"job-1: ModifyDtsJobConfig: applied; request {step.request_id}" in applied.stdout
    assert [(each.earlier, each.value) for each in step.changed_values()] == [(16, 8)]
    assert (step.run.author, step.run.ending) == (team.cast.owner, "finished")

    assert team.undo(person=team.cast.editor).exit_code == 0
    assert job.parameters == {THREADS: 16}
    assert "Nothing is left to undo" in team.undo().stdout
    assert len(team.changing_calls) == 2


def test_a_second_run_sends_nothing_and_keeps_the_earlier_value(team):
    job = team.add(parameters={THREADS: 16})
    team.approve(threads(8))
    team.apply()

    assert team.apply().exit_code == 0

    assert team.outcomes == [("job-1", "applied"), ("job-1", "already")]
    assert len(team.changing_calls) == 1
    team.undo()
    assert job.parameters == {THREADS: 16}


def test_a_task_that_has_moved_from_the_baseline_is_refused(team):
    job = team.add()
    team.approve(threads(8))
    job.parameters[THREADS] = 20

    assert team.is_refused(team.apply(), "07/sink.task.number is 20 now, and was 32")


def test_a_change_to_another_parameter_is_not_in_the_way(team):
    job = team.add()
    team.approve(threads(8))
    job.parameters["07", "sink.batch.enable"] = True

    assert team.apply().exit_code == 0
    assert job.parameters == {("07", "sink.batch.enable"): True, THREADS: 8}


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"settings": {THREADS: Setting("32", "[16-64]")}}, "does not allow 8"),
        ({"settings": {THREADS: Setting("32", "[1-64]", modifiable="false")}}, "not modifiable"),
        ({"status": "Suspending"}, "only while it runs"),
        ({"in_full_phase": True}, "only while that runs"),
        ({"job_type": "MIGRATION"}, "approved for the job type sync"),
        ({"region": "cn-beijing"}, "job-1"),
    ],
)
def test_a_task_that_would_not_take_the_value_is_refused(team, values, reason):
    team.add()
    team.approve(threads(8))
    team.add(**values)

    assert team.is_refused(team.apply(), reason)


def test_a_parameter_that_the_task_does_not_list_is_refused(team):
    team.add()
    team.approve({"parameters": {"07/trans.size.maximum": "100"}})

    assert team.is_refused(team.apply(), "does not list 07/trans.size.maximum")


def test_a_parameter_of_a_phase_that_is_over_is_refused(team):
    team.add()
    team.approve({"parameters": {"03/sink.task.number": "8"}})

    assert team.is_refused(team.apply(), "module 03")


def test_a_task_in_its_full_phase_takes_that_phases_parameters(team):
    job = team.add(in_full_phase=True)
    team.approve({"parameters": {"03/sink.task.number": "8"}})

    assert team.apply().exit_code == 0
    assert job.parameters == {("03", "sink.task.number"): 8}


def test_without_a_baseline_the_tasks_own_value_is_recorded(team):
    job = team.add(parameters={THREADS: 20})
    pulled = team.pulled()
    empty = Task(route=pulled.route, intent="change", identity=pulled.identity)
    team.approve(threads(8), task=empty)

    assert "20 -> 8" in team.apply().stdout
    team.undo()
    assert job.parameters == {THREADS: 20}


def test_a_call_that_dts_takes_and_ignores_is_not_called_applied(team):
    team.add(ignores_changes=True)
    team.approve(threads(8))

    result = team.apply()

    assert result.exit_code == 1
    assert "sent, not confirmed" in result.stdout
    assert team.outcomes == [("job-1", "not-confirmed")]


def test_a_refusal_inside_http_200_is_a_failure_with_its_code(team):
    team.add()
    team.approve(threads(8))
    team.dts.refuse("Modify", "DTS.Msg.Nope")

    result = team.apply()

    assert result.exit_code == 1
    assert "DTS.Msg.Nope" in result.stderr
    (step,) = team.steps
    assert (step.outcome, step.code, step.run.ending) == ("failed", "DTS.Msg.Nope", "stopped")
    assert "Nothing is left to undo" in team.undo().stdout


def test_a_lost_reply_is_settled_by_reading_back(team):
    job = team.add()
    team.approve(threads(8))
    team.dts.fail("Modify", LOST_REPLY)

    assert team.apply().exit_code == 0

    assert job.parameters == {THREADS: 8}
    assert len(team.changing_calls) == 1
    assert team.outcomes == [("job-1", "applied")]


def test_a_call_without_answer_or_effect_is_made_again_by_the_next_run(team):
    job = team.add()
    team.approve(threads(8))
    team.dts.fail("Modify", "drop", times=1)

    assert team.apply().exit_code == 1
    assert team.apply().exit_code == 0

    assert team.outcomes == [("job-1", "sending"), ("job-1", "applied")]
    assert job.parameters == {THREADS: 8}


def test_parameters_that_cannot_be_read_stop_the_run_before_any_call(team):
    team.add()
    team.approve(threads(8))
    team.dts.denied = {"DescribeDtsJobConfig"}

    result = team.apply()

    assert result.exit_code == 2
    assert "dts:DescribeDtsJobConfig" in result.stderr
    assert not team.changing_calls


def test_the_undo_works_after_a_revocation(team):
    job = team.add()
    team.approve(threads(8))
    team.apply()
    reviewing.revoke(actor=team.cast.reviewer, submission=team.submission, text="Too few")

    assert "No revision of this configuration is approved" in team.apply().stderr
    assert "8 -> 32" in team.plan("--undo").stdout
    assert team.undo().exit_code == 0
    assert job.parameters == {THREADS: 32}


def test_runs_are_undone_from_the_latest_back(team):
    job = team.add()
    team.approve(threads(8))
    team.apply()
    team.approve(threads(16))
    assert "The approved revision is 2, and not 1" in team.apply().stderr
    team.apply(revision=2)

    too_early = team.undo(revision=1)
    assert too_early.exit_code == 1
    assert "Revision 2 has set 07/sink.task.number since" in too_early.stdout
    assert "--revision 2" in team.plan("--undo").stdout
    team.undo(revision=2)
    assert job.parameters == {THREADS: 8}
    assert "--revision 1" in team.plan("--undo").stdout
    team.undo(revision=1)
    assert job.parameters == {THREADS: 32}


def test_a_change_can_be_applied_again_after_its_undo(team):
    job = team.add()
    team.approve(threads(8))
    for _ in range(2):
        assert team.apply().exit_code == 0
        assert job.parameters == {THREADS: 8}
        assert team.undo().exit_code == 0
        assert job.parameters == {THREADS: 32}


def test_a_route_for_the_other_direction_is_refused(team):
    team.add()
    team.add("job-2", instance_id="dts-of-job-1", direction="Reverse")
    team.approve(threads(8), identity={"job-id": "job-2"})

    assert team.is_refused(team.apply(), "approved for the forward task")


def test_a_task_with_other_databases_is_pointed_out(team):
    team.add()
    pulled = team.pulled()
    route = make_route(pulled.product, pulled.route.values | {"dest": "postgresql"})
    team.approve(threads(8), task=replace(pulled, route=route))

    assert "this task has other databases" in team.plan().stdout


def test_the_undo_leaves_a_value_that_someone_has_changed_since(team):
    job = team.add()
    team.approve(threads(8))
    team.apply()
    job.parameters[THREADS] = 12

    assert "is 12 now, and the run left it at 8" in team.undo().stdout
    assert job.parameters == {THREADS: 12}


def test_the_undo_leaves_a_value_that_a_later_revision_sets_too(team):
    job = team.add()
    pulled = team.pulled()
    team.approve(threads(8))
    team.apply()
    both = threads(8)["parameters"] | {"07/sink.batch.enable": "true"}
    team.approve({"parameters": both}, task=pulled)
    team.apply(revision=2)

    assert team.undo(revision=1).exit_code == 1
    assert team.undo(revision=2).exit_code == 0
    assert job.parameters[THREADS] == 8
    assert team.undo(revision=1).exit_code == 0
    assert job.parameters[THREADS] == 32


def test_a_pulled_file_that_is_all_defaults_is_a_baseline_in_the_api_too(team):
    job = team.add()
    cloud = Cloud(team.dts.url)
    pulled = read_task(cloud, find_task(cloud, REGION, "job-1")).as_pulled()
    changed = [{"module": "07", "name": "sink.task.number", "value": 48}]
    team.configuration = approved_change(
        team.cast, "job-1", documents={"parameters": changed}, baselines={"parameters": pulled}
    )
    job.parameters[THREADS] = 4

    assert team.is_refused(team.apply(), "is 4 now, and was 32")
