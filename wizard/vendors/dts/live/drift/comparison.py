"""Compares one running task with what is expected of it, part by part."""

from wizard.core.compare.difference import ROUTE, Difference
from wizard.core.drift_reports import CONFIGURED, Cause, Unread
from wizard.core.messages import Message
from wizard.core.secrets import references
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.live.drift.baselines import has_baseline, not_applied
from wizard.vendors.dts.live.drift.expected import Expected
from wizard.vendors.dts.live.drift.missing_parts import (
    name_what_is_not_expected,
    was_read,
    was_reserve_read,
)
from wizard.vendors.dts.live.drift.objects import compare_objects
from wizard.vendors.dts.live.drift.outcome import Outcome, without_passwords
from wizard.vendors.dts.live.drift.parameters import compare_parameters
from wizard.vendors.dts.live.drift.reserve import compare_reserve
from wizard.vendors.dts.live.drift.route_and_details import compare_details, compare_route
from wizard.vendors.dts.live.drift.values import without_unresolved
from wizard.vendors.dts.live.reading import LiveTask
from wizard.vendors.dts.objects.entries import DB_LIST
from wizard.vendors.dts.readers.pulled import PART_FIELDS

NOTHING_COMPARED = Message("Nothing is expected that can be compared with the task.")
NOT_CONFIGURED = Message("The task is not configured yet, so there is nothing to compare.")
NOW_CONFIGURED = Message("The task was not configured when it was pulled. Pull it again.")
NOT_A_LIST = Message(
    "The expected list of objects is not valid JSON, or is kept as a secret, in whole or in part."
)


def compare_with_live(expected: Expected, live: LiveTask) -> Outcome:
    if not live.is_configured or not expected.was_configured:
        return _with_an_unconfigured_side(expected, live)
    outcome = Outcome()
    documents = expected.documents
    task = live.opened.task
    if not expected.is_change:
        compare_route(expected, task, outcome)
        compare_details(expected, task, outcome)
    if expected.more_arguments:
        outcome.add_unresolved("", value=expected.more_arguments)

    has_parameters = _speaks_of_parameters(expected)
    if DB_LIST in documents and was_read(DB_LIST, live, outcome):
        _compare_objects(expected, live, outcome)
    has_reserve = "reserve" in documents or "data-check" in documents
    if has_reserve and was_reserve_read(expected, live, outcome):
        without_parameters = has_parameters and not expected.is_change
        compare_reserve(expected, task, outcome, without_parameters=without_parameters)
    if has_parameters and was_read("parameters", live, outcome):
        compare_parameters(expected, live, outcome)

    if expected.is_change:
        outcome.not_applied = not_applied(expected, live, outcome.differences)
        outcome.has_baseline = has_baseline(expected, live, outcome)
    else:
        for name in _parts_not_expected(expected, live):
            name_what_is_not_expected(name, expected, live, outcome)
    if not outcome.has_compared and not outcome.gaps:
        outcome.add_gap(Unread("", Cause.NOTHING_EXPECTED), NOTHING_COMPARED)
    outcome.differences = [
        without_passwords(each, is_sensitive=expected.is_sensitive) for each in outcome.differences
    ]
    return outcome


def _with_an_unconfigured_side(expected: Expected, live: LiveTask) -> Outcome:
    outcome = Outcome()
    if live.is_configured:
        outcome.differences.append(Difference(ROUTE, CONFIGURED, "false", "true"))
        outcome.notes.append(NOW_CONFIGURED)
    else:
        outcome.add_gap(Unread("", Cause.NOT_CONFIGURED), NOT_CONFIGURED)
        outcome.is_still_unconfigured = not expected.was_configured
    return outcome


def _speaks_of_parameters(expected: Expected) -> bool:
    """A request without Parameters expects the defaults. A reply without them says nothing."""
    if "parameters" in expected.documents:
        return True
    if expected.is_change or expected.is_snapshot:
        return False
    carried_in = expected.task.product.formats["parameters"].carried_in
    return expected.is_whole_task or carried_in in (expected.documents.get("reserve") or {})


def _compare_objects(expected: Expected, live: LiveTask, outcome: Outcome) -> None:
    """A call replaces the whole list, so a change of objects sets all of it too."""
    task = live.opened.task
    wanted = unwrapped(expected.documents[DB_LIST] or {})
    if not isinstance(wanted, dict) or any(references(wanted)):
        outcome.add_gap(Unread(DB_LIST, Cause.NOTHING_EXPECTED), NOT_A_LIST)
        return
    fmt = task.product.formats[DB_LIST]
    wanted, found = without_unresolved(fmt, wanted, task.documents[DB_LIST], outcome)
    outcome.has_compared = True
    outcome.differences += compare_objects(
        wanted, found, task.route, is_snapshot=expected.is_whole_snapshot
    )


def _parts_not_expected(expected: Expected, live: LiveTask) -> list[str]:
    names = [name for name in PART_FIELDS if name not in expected.documents]
    if "parameters" in names and (not live.has_parameters or _speaks_of_parameters(expected)):
        names.remove("parameters")
    return names
