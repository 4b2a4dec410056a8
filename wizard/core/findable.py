"""What a vendor says about finding its tasks in a list, beyond the facts of their routes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.documents.validate import normalize_value
from wizard.core.findings import ParseError
from wizard.core.paths import ABSENT
from wizard.core.stand_ins import is_unresolved
from wizard.core.task import Task
from wizard.core.values.ids import ids_in


class Database(NamedTuple):
    value: str  # as the routes of other vendors have it, so that one filter finds them all
    label: str


@dataclass(frozen=True, kw_only=True)
class Findable:
    # By "source" or "dest": an end that is always the same, so that no route asks for it.
    fixed_ends: Mapping[str, Database] = field(default_factory=dict)
    # Keys of the details or the identity. One is empty if the service has no such thing.
    region_key: str = ""
    job_id_key: str = ""
    instance_id_key: str = ""
    # In the state of a pulled task: when it was read, in ISO 8601.
    read_at_key: str = ""


def job_ids_of(task: Task) -> list[str]:
    """Return the IDs of the running tasks that `task` names. Its baseline describes the first.

    A task to create names none. An ID that is only known at run time is left out.
    """
    key = task.product.vendor.findable.job_id_key
    if task.intent == "create" or key not in task.product.identity.parameters:
        return []
    draft = task.draft(task.product.identity)
    value = draft.opened.get(key)
    if key in draft.edits:
        # The live check comes here, and has no time to evaluate the whole identity.
        try:
            value = normalize_value(draft.format.parameters[key], draft.edits[key], ABSENT, {})
        except ParseError:
            return []
    return [each for each in ids_in(value) if not is_unresolved(each)]
