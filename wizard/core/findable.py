"""What a vendor says about finding its tasks in a list, beyond the facts of their routes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.documents.evaluate import evaluate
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


def job_ids_of(task: Task) -> list[str]:
    """Return the IDs of the running tasks that `task` names. Its baseline describes the first.

    A task to create names none. An ID that is only known at run time is left out.
    """
    if task.intent == "create":
        return []
    key = task.product.vendor.findable.job_id_key
    draft = task.draft(task.product.identity)
    # What is typed has yet to be normalized. A saved task has no edits, and needs no evaluation.
    values = evaluate(draft).values if key in draft.edits else draft.opened
    return [each for each in ids_in(values.get(key)) if not is_unresolved(each)]
