"""A step: one call to one task, and what it makes of the task as that is now."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference
from wizard.core.jsontext import compact
from wizard.core.messages import Text
from wizard.core.run_records import ChangedValue
from wizard.vendors.dts.live.applying.approval import ApprovedCall, ApprovedChange
from wizard.vendors.dts.live.applying.variables import with_secrets
from wizard.vendors.dts.live.reading import LiveTask

# The states that pass by themselves, and in which DTS may refuse a change.
BUSY = ("modifying", "prechecking", "starting", "upgrade", "downgrade")


@dataclass(kw_only=True)
class Look:
    """What a step would do to the task now. It holds no secret."""

    is_done: bool = False  # the task has all that the call sends
    is_later: bool = False  # an earlier step must take effect first
    changes: Sequence[ChangedValue] = ()  # for the record
    differences: Sequence[Difference] = ()  # for the plan
    restarts: list[Text] = field(default_factory=list)
    copies: list[Text] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    refusals: list[Text] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    change: ApprovedChange
    call: ApprovedCall
    is_undo: bool = False
    notes: Sequence[Text] = ()  # what an undo leaves as it is

    can_be_read_back = True

    @abstractmethod
    def look(self, live: LiveTask) -> Look: ...

    @abstractmethod
    def is_seen_in(self, live: LiveTask) -> bool:
        """Return whether the task shows all that the call sends."""

    def must_wait_for(self, live: LiveTask) -> bool:
        return live.status.lower() in BUSY

    def fields(self, live: LiveTask) -> dict[str, str]:
        """Return the fields of the call, with its secrets."""
        call = self.call
        fields = {"DtsJobId": call.job_id, **call.fields}
        if "DtsInstanceId" in call.shape.other_fields and live.listed.instance_id:
            fields.setdefault("DtsInstanceId", live.listed.instance_id)
        fields[call.shape.carrier] = compact(with_secrets(self.carried))
        return fields

    @property
    def carried(self) -> Json:
        """The document as the call's field has it."""
        return self.call.document


class Left(NamedTuple):
    """What an undo does not take back."""

    call: ApprovedCall  # that made the change
    changes: Sequence[ChangedValue]
    why: Text | None  # None where the notes of a step say it


def unchanged(changes: Sequence[ChangedValue]) -> list[ChangedValue]:
    """Return the changes as a record has them when no call is made."""
    return [change._replace(earlier=change.value) for change in changes]
