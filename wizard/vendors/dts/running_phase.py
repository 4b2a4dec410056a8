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
from wizard.core.task import FINISHED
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
# By the phase that the task is in: what to say about a key of any other phase.
NOT_RUNNING = {INCREMENTAL: FULL_IS_OVER, FULL: INCREMENTAL_IS_TO_COME, FINISHED: TASK_IS_OVER}


def with_running_phase(opened: OpenedTask) -> OpenedTask:
    """Return the opened task with the phase that its state tells."""
    return replace(opened, task=replace(opened.task, running_phase=phase_in(opened.state)))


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
    """Warn of each value that a change sets for a phase that is not running."""
    running = evaluation.task.running_phase
    if evaluation.task.intent != "change" or running not in NOT_RUNNING:
        return
    text = NOT_RUNNING[running]
    for result in evaluation.documents:
        for key in _keys_of_other_phases(result, running):
            yield Finding("warning", "task-may-refuse", key, text, document=result.format.id)


def _keys_of_other_phases(result: Evaluation, running: str) -> list[str]:
    fmt = result.format
    if fmt.whole or not result.outgoing:
        return []
    sent = {
        key: value
        for key, value in flattened(fmt, result.outgoing).items()
        if PHASE_OF_KEY.get(key.partition("/")[0], running) != running
    }
    if not sent:
        return []
    # An object of limits goes out whole, also with those that the change leaves alone.
    changed = changed_keys(fmt, flattened(fmt, baseline_of(result)), sent)
    return [key for key in changed if key in sent]
