"""Keeps the differences that were last seen in a task, until their part has been read again."""

from wizard.core.compare.difference import Difference
from wizard.core.drift_reports import NEVER_COMPARED, Cause, Unread
from wizard.core.jsontext import compact
from wizard.library.drift.models import ReportedTask
from wizard.library.drift.reports import differences_in, unread_in

# With these causes, all that can ever be read of the part has been read.
HIDE_NO_DRIFT = (*NEVER_COMPARED, Cause.NOT_APPLIED)


def keep_earlier_differences(row: ReportedTask, earlier: ReportedTask) -> None:
    """`row` is of a task that has no difference now, and was not checked in full."""
    unread = unread_in(row)
    gaps = [each for each in unread if each.cause not in HIDE_NO_DRIFT]
    if row.unread_total > len(unread):
        gaps.append(Unread("", Cause.REFUSED))  # one that was only counted can be anywhere
    if not gaps:
        return
    known = differences_in(earlier)
    kept = [each for each in known if any(_hides(gap, each) for gap in gaps)]
    only_counted = earlier.total - len(known)
    if kept or only_counted:
        row.differences = compact([each.as_json() for each in kept])
        row.total = len(kept) + only_counted
        row.drifted_at = earlier.drifted_at


def _hides(gap: Unread, difference: Difference) -> bool:
    if not gap.document:
        return True
    is_at_its_key = not gap.key or f"{difference.key}/".startswith(f"{gap.key}/")
    return gap.document == difference.document and is_at_its_key
