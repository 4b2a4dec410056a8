"""Tells a change that has not been applied yet from one that someone has overwritten."""

from wizard.core.catalog.model import Format, Json
from wizard.core.compare.difference import Difference
from wizard.core.documents.flatten import flattened
from wizard.core.paths import ABSENT
from wizard.core.secrets.held_values import safe_key
from wizard.vendors.dts.live.drift.expected import Expected
from wizard.vendors.dts.live.drift.objects import compare_objects
from wizard.vendors.dts.live.drift.outcome import Outcome
from wizard.vendors.dts.live.drift.parameters import parameter_values
from wizard.vendors.dts.live.drift.spelling import is_default, means_the_same
from wizard.vendors.dts.live.reading import LiveTask
from wizard.vendors.dts.objects.entries import DB_LIST, entries_in


def not_applied(
    expected: Expected, live: LiveTask, differences: list[Difference]
) -> set[tuple[str, str]]:
    """Return the document and key of each difference at which the task has the baseline's value."""
    places = set()
    for name in expected.baselines.keys() & {each.document for each in differences}:
        keys = [each.key for each in differences if each.document == name]
        if name == DB_LIST:
            unmoved = _unmoved_objects(expected, live, keys)
        else:
            unmoved = _unmoved_values(expected.task.product.formats[name], expected, live, keys)
        places |= {(name, safe_key(key)) for key in unmoved}
    return places


def has_baseline(expected: Expected, live: LiveTask, outcome: Outcome) -> bool:
    """Return whether the task lacks all of the change, and has the baseline's values instead."""
    places = {(each.document, each.key) for each in outcome.differences}
    if not places or places != outcome.not_applied or not outcome.has_all_that_can_be_read:
        return False
    task = live.opened.task
    never_compared = {(gap.unread.document, gap.unread.key) for gap in outcome.gaps}
    for name, baseline in expected.baselines.items():
        if name == DB_LIST:
            has_moved = bool(
                compare_objects(entries_in(baseline), task.documents[name], task.route)
            )
        else:
            fmt = expected.task.product.formats[name]
            sent = flattened(fmt, expected.documents[name])
            keys = [key for key in sent if (name, key) not in never_compared]
            has_moved = not set(keys).issubset(_unmoved_values(fmt, expected, live, keys))
        if has_moved:
            return False
    return True


def _unmoved_objects(expected: Expected, live: LiveTask, keys: list[str]) -> list[str]:
    task = live.opened.task
    baseline = entries_in(expected.baselines[DB_LIST])
    to_do = compare_objects(entries_in(expected.documents[DB_LIST]), baseline, task.route)
    moved = compare_objects(baseline, task.documents[DB_LIST], task.route)
    unmoved = {each.key for each in to_do} - {each.key for each in moved}
    return [key for key in keys if key in unmoved]


def _unmoved_values(fmt: Format, expected: Expected, live: LiveTask, keys: list[str]) -> list[str]:
    before = flattened(fmt, expected.baselines[fmt.id])
    now = flattened(fmt, live.opened.task.documents.get(fmt.id))
    if fmt.id == "parameters":
        before = parameter_values(live, "DefaultValue") | before
        now = parameter_values(live, "RunningValue")
    unmoved = []
    for key in flattened(fmt, expected.documents[fmt.id]):
        if _is_unmoved(fmt, key, before.get(key, ABSENT), now.get(key, ABSENT)):
            # A script or a map differs in its parts.
            unmoved += [leaf for leaf in keys if f"{leaf}/".startswith(f"{key}/")]
    return unmoved


def _is_unmoved(fmt: Format, key: str, before: Json, now: Json) -> bool:
    if before is not ABSENT and now is not ABSENT:
        return means_the_same(fmt, key, before, now)
    return all(value is ABSENT or is_default(fmt, key, value) for value in (before, now))
