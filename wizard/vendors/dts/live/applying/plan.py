"""Reads every task of a change, and says what `apply` would do to each. It changes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from wizard.core.drift_reports import Cause
from wizard.core.messages import Message, Text
from wizard.vendors.dts.live import failures
from wizard.vendors.dts.live.applying.approval import ApprovedChange
from wizard.vendors.dts.live.applying.forward import steps_of_change
from wizard.vendors.dts.live.applying.history import History
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.step import Left, Look, Step
from wizard.vendors.dts.live.applying.task_checks import refuse_another_task, refuse_unread
from wizard.vendors.dts.live.applying.undoing import steps_of_undo
from wizard.vendors.dts.live.applying.waiting import Watcher
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import ListedTask, find_tasks
from wizard.vendors.dts.live.reading import LiveTask


@dataclass(frozen=True, kw_only=True)
class PlanRequest:
    change: ApprovedChange
    revision: int
    history: History
    job_ids: Sequence[str]  # all of the change's tasks, or some
    is_undo: bool
    only_parts: Collection[str] = ()  # of an undo, by their words; all if it is empty


@dataclass(kw_only=True)
class TaskPlan:
    job_id: str
    live: LiveTask | None = None  # None if it was refused before it was read
    steps: list[tuple[Step, Look]] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    refusals: list[Text] = field(default_factory=list)  # of the task as a whole

    @property
    def is_refused(self) -> bool:
        return bool(self.refusals) or any(look.refusals for _, look in self.steps)


def make_plan(watcher: Watcher, request: PlanRequest) -> list[TaskPlan]:
    """Return the plan of each task. It raises CloudError if one could not be read."""
    region = request.change.region
    found = find_tasks(watcher.cloud, region, request.job_ids)
    plans = []
    for job_id in request.job_ids:
        plan = TaskPlan(job_id=job_id)
        try:
            if job_id not in found:
                raise failures.task_not_found(region, job_id)
            _fill(plan, watcher, request, found[job_id])
        except ApplyError as refusal:
            plan.refusals.append(refusal.text)
        except CloudError as error:
            if error.cause is not Cause.GONE:
                raise
            plan.refusals.append(error.text)
        plans.append(plan)
    return plans


def _fill(plan: TaskPlan, watcher: Watcher, request: PlanRequest, listed: ListedTask) -> None:
    refuse_another_task(request.change, listed)
    steps = steps_of_change(request.change, plan.job_id, request.history)
    # A busy task is about to have other values, so a plan made now could differ from the run.
    live = plan.live = watcher.settled(listed, steps)
    for step in steps:
        if not request.only_parts or step.call.shape.word in request.only_parts:
            refuse_unread(step.call, live)
    if request.is_undo:
        found = steps_of_undo(
            steps, live, request.history, request.revision, only=request.only_parts
        )
        steps = [each for each in found if isinstance(each, Step)]
        plan.left = [each for each in found if isinstance(each, Left)]
        plan.notes += [left.why for left in plan.left if left.why]
    plan.notes += _other_databases(request.change, live)
    plan.steps = [(step, step.look(live)) for step in steps]


def _other_databases(change: ApprovedChange, live: LiveTask) -> list[Text]:
    """This is no refusal, since one engine name in a reply can stand for several databases."""
    approved = change.route.values
    actual = live.opened.task.route.values
    ends = [end for end in ("source", "dest") if end in approved and end in actual]
    if all(approved[end] == actual[end] for end in ends):
        return []
    text = Message(
        "The reviewer saw the route {approved}, and this task has other databases. Check that the "
        "change fits it.",
        approved=change.route.headline,
    )
    return [text]
