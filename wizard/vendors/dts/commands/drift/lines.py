"""The lines that `drift` prints under a task: what differs, and what was not compared."""

from collections.abc import Iterator

from wizard.core.compare.difference import SIGNS, Difference
from wizard.core.drift_reports import Cause, Unread
from wizard.core.messages import AllOf, CatalogText, Message, PluralMessage, Text
from wizard.core.paths import readable_path
from wizard.core.quoting import shortened
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.commands.drift.checks import Check
from wizard.vendors.dts.live.drift.outcome import Gap, full_path
from wizard.vendors.dts.objects.entries import COLUMN, DB_LIST, KINDS, TABLE

MAX_DIFFERENCES = 50  # of one task
MAX_VALUE_LENGTH = 300
SIDES = {
    "changed": Message("expected {before}, found {after}"),
    "removed": Message("expected {before}, but the task does not have it"),
    "added": Message("not expected, found {after}"),
}
# For a whole entry of the list of objects, whose JSON would say less than these words.
ENTRY_SIDES = {
    "removed": Message("{entry} is missing from the task"),
    "added": Message("{entry} is in the task, but is not expected"),
}


class Lines:
    """Explains each refusal once. The texts of one code differ only in their request IDs."""

    def __init__(self) -> None:
        self._explained: set[Unread] = set()

    def of(self, check: Check) -> list[str]:
        lines = list(_lines_of(check, self._explained))
        self._explained.update(gap.unread for gap in check.outcome.gaps)
        return lines


def short_lines_of(check: Check) -> tuple[str, ...]:
    """Return the lines without any request ID, so that they are equal for equal failures."""
    return tuple(_lines_of(check, {gap.unread for gap in check.outcome.gaps}))


def _lines_of(check: Check, explained: set[Unread]) -> Iterator[str]:
    if check.problem:
        yield str(check.problem.text)
    outcome = check.outcome
    for difference in outcome.differences[:MAX_DIFFERENCES]:
        is_not_applied = (difference.document, difference.key) in outcome.not_applied
        yield _difference_line(difference, is_not_applied=is_not_applied)
    if len(outcome.differences) > MAX_DIFFERENCES:
        text = PluralMessage(
            "There is {count} more difference. --json lists them all.",
            "There are {count} more differences. --json lists them all.",
            len(outcome.differences) - MAX_DIFFERENCES,
        )
        yield str(text)
    for gap in outcome.gaps:
        yield _gap_line(gap, explained)
    if outcome.left_out:
        titles = [CatalogText(VENDOR.product.formats[name].title) for name in outcome.left_out]
        left_out = Message(
            "Not compared, since nothing is expected there: {parts}.", parts=AllOf(titles)
        )
        yield f"? {left_out}"


def _gap_line(gap: Gap, explained: set[Unread]) -> str:
    unread, reason = gap
    # The text for a task that is gone names that task.
    if unread.code and unread in explained and unread.cause is not Cause.GONE:
        reason = Message("The call failed with {code}, as above.", code=unread.code)
    if not unread.document:
        return f"? {reason}"
    return f"? {readable_path(full_path(unread.document, unread.key))}: {reason}"


def _difference_line(difference: Difference, *, is_not_applied: bool) -> str:
    sides: Text
    if entry := _entry_that_came_or_went(difference):
        sides = ENTRY_SIDES[difference.change].with_arguments(entry=entry)
    else:
        before, after = (shortened(text, MAX_VALUE_LENGTH) for text in difference.texts)
        sides = SIDES[difference.change].with_arguments(before=before, after=after)
    if is_not_applied:
        sides = Message("{sides} (not applied yet)", sides=sides)
    path = readable_path(full_path(difference.document, difference.key))
    return f"{SIGNS[difference.change]} {path}: {sides}"


def _entry_that_came_or_went(difference: Difference) -> Text | None:
    if difference.document != DB_LIST or difference.change not in ENTRY_SIDES:
        return None
    match difference.key.split("/"):
        case [_]:
            return Message("this database")
        case [_, kind, _] if kind == TABLE:
            return Message("this table")
        case [_, kind, _] if kind in KINDS:
            return Message("this object")
        case [_, _, _, kind, _] if kind == COLUMN:
            return Message("this column")
    return None
