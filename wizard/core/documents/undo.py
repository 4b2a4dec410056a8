"""The change that undoes a change.

The service merges what it receives, so no call can remove a key. A key that the baseline lacks
is only undone by sending the value that it had without being set, where that is known.

A format in which the earlier value is not always safe to send has a rule that writes its undo.
"""

from typing import NamedTuple

from wizard.core.catalog.conditions import State, token
from wizard.core.catalog.model import Choice, Format, Json, Parameter
from wizard.core.documents import flatten, presets
from wizard.core.documents.change import POSSIBLE_IN_A_TASK, baseline_of, cut_down, unit_of
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import FlatDocument, flattened
from wizard.core.documents.hooks import rules_for
from wizard.core.documents.unresolved_places import keys_that_may_be_set
from wizard.core.findings import Finding
from wizard.core.messages import Text
from wizard.core.paths import ABSENT
from wizard.core.stand_ins import holds_stand_in
from wizard.core.values import value_type_of


class Undo(NamedTuple):
    """The document to send. Each list has keys that the change sets and the baseline lacks."""

    document: Json
    not_restored: list[str]  # they keep the value that the change gave them
    defaulted: list[str]  # they go to the vendor's default
    inferred: list[str]  # they go to the value that fits the baseline's other keys of a preset
    # From a format's own rule: what is and is not put back or, without a document, why nothing is.
    notes: tuple[Text, ...] = ()


def can_undo(result: Evaluation) -> bool:
    if result.draft.intent != "change":
        return False
    # Single keys can go back to their defaults. A document that is one value has none.
    return baseline_of(result) is not None or not result.format.whole


def undo_of(result: Evaluation) -> Undo:
    fmt = result.format
    if own_rule := rules_for(fmt).undo:
        document, notes = own_rule(result)
        return Undo(document, not_restored=[], defaulted=[], inferred=[], notes=notes)
    baseline = baseline_of(result) or flatten.write(fmt, None, {})
    flat_baseline = flatten.read(fmt, baseline)
    before = flat_baseline.all_values()
    sent = flattened(fmt, result.outgoing)

    unknown_units = _units_known_at_run_time(fmt, flat_baseline)

    defaulted = {}
    inferred = {}
    not_restored = []
    for key in sent:
        if unit_of(fmt, key) in unknown_units:
            not_restored.append(key)
            continue
        if key in before:
            continue
        parameter = fmt.parameters.get(key)
        default = default_of(fmt, key)
        if default is not ABSENT:
            defaulted[key] = default
        elif parameter and (value := _value_from_preset(fmt, parameter, before, sent)):
            inferred[key] = _as_written(parameter, value)
        else:
            not_restored.append(key)

    units = {unit_of(fmt, key) for key in sent} - unknown_units
    restored = cut_down(fmt, baseline, flat_baseline, units)
    return Undo(
        document=flatten.write(fmt, restored, defaulted | inferred),
        not_restored=not_restored,
        defaulted=list(defaulted),
        inferred=list(inferred),
    )


def _units_known_at_run_time(fmt: Format, baseline: FlatDocument) -> set[str]:
    """Return the units of which a stand-in hides an earlier value. None of such a unit is sent."""
    keys = [key for key, value in baseline.all_values().items() if holds_stand_in({key: value})]
    return {unit_of(fmt, key) for key in (*keys, *keys_that_may_be_set(fmt, baseline))}


def default_of(fmt: Format, key: str) -> Json:
    parameter = fmt.parameters.get(key)
    if parameter is None or parameter.default is None:
        return ABSENT
    return _as_written(parameter, parameter.default)


def _as_written(parameter: Parameter, text: str) -> Json:
    return value_type_of(parameter).normalize(parameter, text, ABSENT)


def _value_from_preset(
    fmt: Format, parameter: Parameter, before: dict[str, Json], sent: dict[str, Json]
) -> str | None:
    """Return the value that goes with the baseline's other keys of a preset, if only one does."""
    if not parameter.set_by:
        return None
    preset = fmt.parameters[parameter.set_by]
    if not any(key in before for key in preset.members):
        return None
    earlier_choices = _choices_that_fit(preset, before)
    # If the baseline also fits the new choice, going back to that would undo nothing.
    if any(choice in earlier_choices for choice in _choices_that_fit(preset, sent)):
        return None
    values = {choice.sets[parameter.key] for choice in earlier_choices}
    return values.pop() if len(values) == 1 else None


def _choices_that_fit(preset: Parameter, values: dict[str, Json]) -> list[Choice]:
    state: State = {
        key: frozenset([token(values[key]).lower()]) for key in preset.members if key in values
    }
    return presets.choices_that_agree(preset, state)


def without_those_of_baseline(
    result: Evaluation, document: Json, errors: list[Finding]
) -> list[Finding]:
    """Return `errors` of an undo's `document`, but for those in values that the task had."""
    if not errors:
        return []
    fmt = result.format
    before = flattened(fmt, baseline_of(result))
    values = flattened(fmt, document)
    remaining = []
    for error in errors:
        value = values.get(error.key, ABSENT)
        is_from_baseline = value == before.get(error.key, default_of(fmt, error.key))
        # The service itself leaves "" in a key that it does not use.
        is_possible = error.code in POSSIBLE_IN_A_TASK or value == ""
        if value is ABSENT or not (is_from_baseline and is_possible):
            remaining.append(error)
    return remaining
