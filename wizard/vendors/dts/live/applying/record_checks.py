"""Checks the earlier values of a record before an undo sends them. Nobody reviews a record."""

from collections.abc import Mapping

from wizard.core.catalog.model import Json
from wizard.core.documents import flatten
from wizard.core.documents.change import POSSIBLE_IN_A_TASK
from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.messages import AllOf, Message
from wizard.core.paths import ABSENT
from wizard.core.run_records import ChangedValue
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.values import Values, ValueStep, key_name
from wizard.vendors.dts.live.applying.variables import names_in
from wizard.vendors.dts.live.reading import LiveTask

NEW_CHANGE = Message("To go back, make a new change and have it approved.")


def check_earlier_values(
    step: ValueStep, changes: Mapping[str, ChangedValue], live: LiveTask
) -> None:
    """Raise ApplyError unless a run of this approved step could have recorded these."""
    earlier = {key: change.earlier for key, change in changes.items()}
    if foreign := earlier.keys() ^ set(step.touched_keys(earlier)):
        text = Message(
            "The record and the approval do not set the same keys: {keys}.",
            keys=AllOf(map(key_name, sorted(foreign))),
        )
        raise ApplyError(text, NEW_CHANGE)
    if step.expected is not None and step.can_be_read_back:
        _refuse_other_than_baseline(step, step.expected, earlier, live)
    else:
        _refuse_impossible_values(step, earlier)


def _refuse_other_than_baseline(
    step: ValueStep, baseline: Values, earlier: Values, live: LiveTask
) -> None:
    """A run starts only from the baseline's value, or from the new one."""
    for key, value in earlier.items():
        in_baseline = baseline.get(key, ABSENT)
        if _holds_secret(in_baseline) and _holds_secret(value):
            continue  # neither is kept
        possible = (in_baseline, step.sent.get(key, ABSENT))
        if not any(step.fits(live, key, value, each) for each in possible):
            text = Message(
                "The record's earlier value of {key} is not the approved baseline's.",
                key=key_name(key),
            )
            raise ApplyError(text, NEW_CHANGE)


def _holds_secret(value: Json) -> bool:
    return value is not ABSENT and bool(names_in(value))


def _refuse_impossible_values(step: ValueStep, earlier: Values) -> None:
    """A value that was read from a task can be outside the documented ones."""
    fmt = step.call.format
    draft = Draft(fmt, step.change.route, opened=flatten.write(fmt, None, earlier), intent=None)
    for error in evaluate(draft).errors:
        is_possible = error.code in POSSIBLE_IN_A_TASK or earlier.get(error.key) == ""
        if error.key in earlier and not (is_possible and step.can_be_read_back):
            text = Message(
                "The record's earlier value of {key} is not valid. {reason}",
                key=key_name(error.key),
                reason=error.text,
            )
            raise ApplyError(text, NEW_CHANGE)
