"""The panel on every step that lists a task's unresolved values, and takes each one's value."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wizard.builder.working_copy import Packed
from wizard.core.catalog.model import Format
from wizard.core.findings import ParseError
from wizard.core.messages import AllOf, CatalogText, Message, Text
from wizard.core.task import Task
from wizard.core.task_resolving import MAX_GIVEN_AT_ONCE, Allowance, unresolved_names, with_value
from wizard.core.unresolved import START


class Refused(NamedTuple):
    text: str  # it stays in its box, to be corrected
    problem: Text


class Row(NamedTuple):
    name: str
    documents: Text
    is_only_here: bool  # so a keystroke's answer can tell that it is gone
    refused: Refused | None


def panel_context(
    task: Task, shown: Format, packed: Packed, refused: Mapping[str, Refused]
) -> dict[str, Any]:
    if START not in packed.draft and START not in packed.parked:
        return {}
    names = unresolved_names(task)
    rows = []
    for name, forms in names[:MAX_GIVEN_AT_ONCE]:
        documents = AllOf(CatalogText(fmt.title) for fmt in forms)
        is_only_here = forms == [shown] and not (shown.whole and task.intent == "change")
        rows.append(Row(name, documents, is_only_here, refused.get(name)))
    return {
        "unresolved": rows,
        "more_unresolved": len(names) - len(rows),
        "has_refused_value": bool(refused),
    }


def with_given_values(task: Task, given: Mapping[str, str]) -> tuple[Task, dict[str, Refused]]:
    """Return the task with the values that were typed, and why any of them was not taken."""
    refused = {}
    allowance = Allowance()
    filled_in = [(name, text) for name, text in given.items() if text.strip()]
    for name, text in filled_in[:MAX_GIVEN_AT_ONCE]:
        try:
            task = with_value(task, name, text.replace("\r\n", "\n").strip(), allowance)
        except ParseError as error:
            problem = Message("That value was not taken. {reason}", reason=error.problem.text)
            refused[name] = Refused(text, problem)
    return task, refused
