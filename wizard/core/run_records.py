"""The record of one call that `apply` makes, as it sends it and as the server keeps it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.paths import ABSENT


class Outcome(StrEnum):
    # Written before the call is made, so that a kill loses no earlier value. If it stays, nobody
    # knows whether the call took effect.
    SENDING = "sending"
    APPLIED = "applied"  # the task was seen to have the new values
    NOT_CONFIRMED = "not-confirmed"  # the vendor took the call, and the values were not seen
    ALREADY = "already"  # the task had the new values, so no call was made
    FAILED = "failed"  # the vendor refused the call
    LEFT = "left"  # an undo did not take these values back, and made no call for them


# After these, the task may have the new values because of the call.
MAY_HAVE_CHANGED = (Outcome.SENDING, Outcome.APPLIED, Outcome.NOT_CONFIRMED)


class Ending(StrEnum):
    """How a run ended. One that was killed has none."""

    FINISHED = "finished"
    STOPPED = "stopped"  # at a refusal or a failure, before its last call was done


class ChangedValue(NamedTuple):
    """One value that a call sets. A secret is a `$secret` reference on either side."""

    document: str
    key: str
    earlier: Json  # ABSENT if the task had none, or if it is not known
    value: Json  # ABSENT for an object that the call removes
    # False where the vendor gives no value back. `earlier` is then only the best that is known.
    was_read: bool = True

    def as_data(self) -> dict[str, Json]:
        sides = {"earlier": self.earlier, "value": self.value}
        present = {name: value for name, value in sides.items() if value is not ABSENT}
        return {"document": self.document, "key": self.key, **present, "was_read": self.was_read}


def changed_value_from(data: dict[str, Json]) -> ChangedValue:
    return ChangedValue(
        document=data["document"],
        key=data["key"],
        earlier=data.get("earlier", ABSENT),
        value=data.get("value", ABSENT),
        was_read=data["was_read"],
    )


@dataclass(frozen=True, kw_only=True)
class StepRecord:
    number: int  # within its run, from 1
    region: str
    job_id: str
    action: str
    outcome: Outcome
    changes: tuple[ChangedValue, ...]
    more_changes: int = 0  # of a long list of objects, which are in the revision and not here
    request_id: str = ""
    code: str = ""  # the vendor's, if it refused

    def as_data(self) -> dict[str, Json]:
        return {
            "number": self.number,
            "region": self.region,
            "job_id": self.job_id,
            "action": self.action,
            "outcome": self.outcome.value,
            "changes": [change.as_data() for change in self.changes],
            "more_changes": self.more_changes,
            "request_id": self.request_id,
            "code": self.code,
        }


def step_record_from(data: dict[str, Json]) -> StepRecord:
    return StepRecord(
        number=data["number"],
        region=data["region"],
        job_id=data["job_id"],
        action=data["action"],
        outcome=Outcome(data["outcome"]),
        changes=tuple(changed_value_from(change) for change in data["changes"]),
        more_changes=data["more_changes"],
        request_id=data["request_id"],
        code=data["code"],
    )
