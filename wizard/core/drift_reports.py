"""What `drift` found of one running task, as it prints it and as the server keeps it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference

# A report to the server has no more than this of one task, and counts the rest.
MAX_REPORTED_DIFFERENCES = 200
MAX_REPORTED_CHARACTERS = 2000  # of one value
MAX_IN_A_REPORT = 2000  # differences of all its tasks together, and as many unread parts
# The key of the one difference, in the route, of a task that was configured after its pull.
CONFIGURED = "configured"


class DriftState(StrEnum):
    MATCHES = "matches"
    DRIFTED = "drifted"
    NOT_CHECKED = "not-checked"


class Cause(StrEnum):
    """Why a task, or a part of it, could not be compared."""

    NO_CREDENTIALS = "no-credentials"
    NO_PERMISSION = "no-permission"
    THROTTLED = "throttled"
    NO_REPLY = "no-reply"
    GONE = "gone"
    REFUSED = "refused"  # in any other way
    NOT_IN_REPLY = "not-in-reply"  # the vendor answered, and left it out
    NOT_READABLE = "not-readable"  # no call of the vendor gives it back
    UNRESOLVED = "unresolved"  # what is expected is only known when its code runs
    NOTHING_EXPECTED = "nothing-expected"  # the file or the revision does not hold it
    NOT_CONFIGURED = "not-configured"  # the instance is bought, and has no task to compare yet
    SECRET = "secret"  # a change sets it, and its value is not kept
    NOT_APPLIED = "not-applied"  # the change waits for its first run


# No later check, and no permission, can do better.
NEVER_COMPARED = (Cause.NOT_READABLE, Cause.SECRET)


class Unread(NamedTuple):
    document: str  # a format's ID, or empty for the whole task
    cause: Cause
    key: str = ""  # if it is only one value of the document
    code: str = ""  # the vendor's, if it gave one

    def as_json(self) -> dict[str, Json]:
        return self._asdict() | {"cause": self.cause.value}


@dataclass(frozen=True, kw_only=True)
class TaskDrift:
    region: str
    job_id: str
    # `before` is what was expected and `after` what the task has. Secrets are masked.
    differences: tuple[Difference, ...] = ()
    unread: tuple[Unread, ...] = ()

    @property
    def state(self) -> DriftState:
        """What could not be read never counts as matching."""
        if self.differences:
            return DriftState.DRIFTED
        return DriftState.NOT_CHECKED if self.unread else DriftState.MATCHES
