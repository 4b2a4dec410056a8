"""Puts first the group of the phase that a running task is in, and marks the others."""

from typing import NamedTuple

from wizard.core.catalog.model import Format, Group
from wizard.core.messages import Message, Text
from wizard.core.task import FINISHED, Task

# The task was read a while ago, and its state is not kept up to date.
RUNNING = Message("Running when read")
OVER = Message("Over")
TO_COME = Message("Not started")


class PlacedGroup(NamedTuple):
    group: Group
    mark: Text | None = None
    is_idle: bool = False  # its phase is known not to run


def groups_in_order(fmt: Format, task: Task) -> list[PlacedGroup]:
    """The catalog lists the groups in the order in which their phases run."""
    phases = list(dict.fromkeys(group.phase for group in fmt.groups if group.phase))
    if not phases or task.intent == "create":
        return [PlacedGroup(group) for group in fmt.groups]

    first = task.running_phase
    if first not in phases and task.intent == "change":
        first = phases[-1]  # a task spends most of its life in its last phase
    ordered = sorted(fmt.groups, key=lambda group: group.phase != first)
    return [_marked(group, phases, task.running_phase) for group in ordered]


def _marked(group: Group, phases: list[str], running: str) -> PlacedGroup:
    if not group.phase or running not in (*phases, FINISHED):
        return PlacedGroup(group)
    if group.phase == running:
        return PlacedGroup(group, RUNNING)
    is_over = running == FINISHED or phases.index(group.phase) < phases.index(running)
    return PlacedGroup(group, OVER if is_over else TO_COME, is_idle=True)
