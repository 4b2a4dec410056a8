"""What the Save page offers for a task that would end its configuration's drift watch."""

from collections.abc import Mapping
from dataclasses import dataclass

from wizard.accounts.models import User
from wizard.core.messages import Text
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.library.change_names import name_for_change
from wizard.library.models import Revision
from wizard.library.sharing_alike import Share, shares_like
from wizard.library.watching import what_stops_being_watched

# Fields of the Save page. They travel in the working copy's memo, as its other fields do.
PROPOSED_NAME = "proposed-name"
SHARING = "sharing"
ALIKE = "alike"


@dataclass(frozen=True, kw_only=True)
class SavingApart:
    loss: Text  # what drift stops watching if it is saved as a revision
    is_advised: bool  # false if the revision that was opened has made that step already
    name: str  # for the new configuration; empty if there is none to propose
    shares: list[Share]


def saving_apart(task: Task, source: Revision, viewer: User) -> SavingApart | None:
    loss = what_stops_being_watched(source.configuration, task)
    if loss is None:
        return None
    is_advised = source.task.intent != task.intent
    if not is_advised or task.intent != "change":
        return SavingApart(loss=loss, is_advised=is_advised, name="", shares=[])
    return SavingApart(
        loss=loss,
        is_advised=True,
        name=name_for_change(source.name, evaluate_task(task)),
        shares=shares_like(source.configuration, viewer),
    )


def has_proposed_name(memo: Mapping[str, str]) -> bool:
    """Return whether the name came back just as the page had proposed it."""
    return bool(memo.get(PROPOSED_NAME)) and memo.get("name") == memo[PROPOSED_NAME]
