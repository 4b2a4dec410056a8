"""What the comparison of one task has found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference
from wizard.core.drift_reports import NEVER_COMPARED, Cause, DriftState, TaskDrift, Unread
from wizard.core.jsontext import compact
from wizard.core.messages import AllOf, Message, Text, at_most
from wizard.core.paths import ABSENT, child_path, readable_path
from wizard.core.quoting import shortened
from wizard.core.secrets import MASK
from wizard.core.secrets.clues import with_clues_masked
from wizard.core.secrets.held_values import safe_key
from wizard.core.stand_ins import names_in
from wizard.vendors.dts.live.failures import CloudError

MAX_NAMED = 10
MAX_NAME_LENGTH = 200


class Gap(NamedTuple):
    """Something that should have been compared, and was not."""

    unread: Unread  # for the server and for scripts
    text: Text  # for people


@dataclass
class Outcome:
    differences: list[Difference] = field(default_factory=list)
    # The document and key of each difference at which the task still has a change's baseline.
    not_applied: set[tuple[str, str]] = field(default_factory=set)
    gaps: list[Gap] = field(default_factory=list)  # each keeps the task from matching
    notes: list[Text] = field(default_factory=list)  # what is left out by design
    left_out: list[str] = field(default_factory=list)  # the formats of which nothing is expected
    has_compared: bool = False
    is_still_unconfigured: bool = False  # as it was when it was pulled
    has_baseline: bool = False  # wherever a change sets a value
    is_waiting: bool = False  # for its change to be applied, so the differences were dropped

    @property
    def has_all_that_can_be_read(self) -> bool:
        return all(gap.unread.cause in NEVER_COMPARED for gap in self.gaps)

    @property
    def state(self) -> DriftState:
        return self.as_drift("", "").state

    def add_gap(self, unread: Unread, text: Text) -> None:
        self.gaps.append(Gap(unread._replace(key=safe_key(unread.key)), text))

    def add_failure(self, document: str, error: CloudError) -> None:
        self.add_gap(Unread(document, error.cause, code=error.code), error.text)

    def add_unresolved(self, document: str, key: str = "", value: Json = "") -> None:
        """`value` has the stand-ins, if there are any to name."""
        text = Message("This is only known when the code runs.")
        if names := names_in(compact(value)):
            text = Message(
                "This is only known when the code runs, from {names}.", names=named(names)
            )
        self.add_gap(Unread(document, Cause.UNRESOLVED, key), text)

    def as_drift(self, region: str, job_id: str) -> TaskDrift:
        return TaskDrift(
            region=region,
            job_id=job_id,
            differences=tuple(self.differences),
            unread=tuple(gap.unread for gap in self.gaps),
        )


def named(keys: list[str]) -> Text:
    """Return some keys for a message. A file or DTS gave them, so they can be anything."""
    names = [shortened(readable_path(safe_key(key)), MAX_NAME_LENGTH) for key in keys]
    return AllOf(at_most(MAX_NAMED, names))


def full_path(document: str, key: str) -> str:
    if key in ("", document):
        return document
    return child_path(document, key)


def without_passwords(difference: Difference, *, is_sensitive: bool) -> Difference:
    """Mask a password in a filter, a script or a name too, since nobody can be asked about it."""
    mask = _all_masked if is_sensitive else _clues_masked
    return difference._replace(
        key=safe_key(difference.key), before=mask(difference.before), after=mask(difference.after)
    )


def _all_masked(value: Json) -> Json:
    return ABSENT if value is ABSENT else MASK


def _clues_masked(value: Json) -> Json:
    if isinstance(value, dict):
        return {with_clues_masked(name): _clues_masked(member) for name, member in value.items()}
    if isinstance(value, list):
        return [_clues_masked(item) for item in value]
    return with_clues_masked(value) if isinstance(value, str) else value
