"""Which phase a task is in. DTS changes only a module that is running."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from wizard.core.catalog.model import Json
from wizard.core.documents.change import baseline_of, changed_keys
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import flattened
from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenedTask
from wizard.core.task import FAILED, FINISHED, LOCKED, PAUSED, RETRYING, Task
from wizard.core.task_evaluation import TaskEvaluation

# As the groups of the Parameters catalog name them.
FULL = "full"
INCREMENTAL = "incremental"
# By the first level of a key: a module of Parameters, or an object of rate limits in Reserve.
PHASE_OF_KEY = {
    "03": FULL,
    "04": INCREMENTAL,
    "07": INCREMENTAL,
    "fullDynamicConfig": FULL,
    "incDynamicConfig": INCREMENTAL,
}
# A phase that has failed or is paused has not ended. "Catched" means that it has no lag.
UNDER_WAY = ("migrating", "catched", "failed", "suspending")
HALT_OF_STATUS = {
    "suspending": PAUSED,
    "failed": FAILED,
    "migrationfailed": FAILED,
    "initializefailed": FAILED,
    "retrying": RETRYING,
    "locked": LOCKED,
}

FULL_IS_OVER = Message(
    "The task that you opened had finished its full phase. DTS changes only a phase that is "
    "running, so this probably has no effect."
)
INCREMENTAL_IS_TO_COME = Message(
    "The task that you opened was still in its full phase. DTS changes only a phase that is "
    "running, so make this change after the incremental phase has started."
)
TASK_IS_OVER = Message(
    "The task that you opened had finished. DTS changes only a phase that is running, so this "
    "probably has no effect."
)
TASK_IS_HALTED = Message(
    "The task that you opened was paused, failed or locked. DTS changes only a phase that is "
    "running, so make this change once the task runs again."
)
ONLY_FOR_A_NEW_TASK = Message(
    "This is meant for a task's first start, so it may have no effect on a running task "
    "(inferred). Change the task's Parameters instead."
)
# By the phase that the task is in: what to say about a key of any other phase.
NOT_RUNNING = {INCREMENTAL: FULL_IS_OVER, FULL: INCREMENTAL_IS_TO_COME, FINISHED: TASK_IS_OVER}


def with_running_phase(opened: OpenedTask) -> OpenedTask:
    """Return the opened task with the phase that its state tells."""
    task = replace(opened.task, running_phase=phase_in(opened.state), halt=halt_in(opened.state))
    return replace(opened, task=task)


def halt_in(state: Mapping[str, Json]) -> str:
    """Return why the task was not getting on with its phase, or "" if it was."""
    return HALT_OF_STATUS.get(_status_in(state), "")


def phase_in(state: Mapping[str, Json]) -> str:
    """Return FULL, INCREMENTAL, FINISHED, or "" if the state does not tell."""
    status = _status_in(state)
    full = _status_in(state.get("DataInitializationStatus", {}))
    if status == "finished":
        return FINISHED
    if status == "synchronizing":
        return INCREMENTAL
    # DTS already collects new changes during the full phase, so that one is asked first.
    if full in UNDER_WAY:
        return FULL
    if _status_in(state.get("DataSynchronizationStatus", {})) in UNDER_WAY:
        return INCREMENTAL
    if status == "initializing" and not full:
        return FULL
    return ""


def _status_in(state: Mapping[str, Json]) -> str:
    return str(state.get("Status", "")).strip().lower()


def findings(evaluation: TaskEvaluation) -> Iterator[Finding]:
    """Warn of each value that a change sets, and that the task cannot take as it is now."""
    task = evaluation.task
    if task.intent != "change":
        return
    for result in evaluation.documents:
        for key in _changed_keys(result):
            if text := _why_in_vain(key, task):
                yield Finding("warning", "task-may-refuse", key, text, document=result.format.id)


def _why_in_vain(key: str, task: Task) -> Message | None:
    first_level = key.partition("/")[0]
    if first_level == task.product.formats["parameters"].carried_in:
        return ONLY_FOR_A_NEW_TASK
    phase = PHASE_OF_KEY.get(first_level)
    if phase is None:
        return None
    if task.running_phase in NOT_RUNNING and phase != task.running_phase:
        return NOT_RUNNING[task.running_phase]
    return TASK_IS_HALTED if task.halt in (PAUSED, FAILED, LOCKED) else None


def _changed_keys(result: Evaluation) -> list[str]:
    fmt = result.format
    if fmt.whole or not result.outgoing:
        return []
    sent = flattened(fmt, result.outgoing)
    # A nested object goes out whole, also with the values that the change leaves alone.
    changed = changed_keys(fmt, flattened(fmt, baseline_of(result)), sent)
    return [key for key in changed if key in sent]
