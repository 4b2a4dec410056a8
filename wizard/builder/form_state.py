"""What each field shows for a draft, and the edits that a posted form makes to it."""

from collections.abc import Mapping
from functools import lru_cache

from django.http import QueryDict

from wizard.builder.controls import MIXED, control_for
from wizard.core.catalog.conditions import NOTHING, State, token
from wizard.core.catalog.model import Format, Json, Parameter, first_case
from wizard.core.documents import flatten, positions, presets
from wizard.core.documents.applicability import applicability_for
from wizard.core.documents.draft import Draft
from wizard.core.documents.edits import unknown_key_rows
from wizard.core.documents.evaluate import implied_route
from wizard.core.paths import ABSENT
from wizard.core.route import Route
from wizard.core.values import value_type_of


@lru_cache(maxsize=128)
def form_parameters(fmt: Format, route: Route) -> dict[str, Parameter]:
    """Return the fields of a route's form. Those that wait on a value are there too, hidden."""
    possible = applicability_for(fmt, route).possible
    return {key: fmt.parameters[key] for key in possible if not fmt.parameters[key].set_by}


class FormState:
    """The text in each field, given a draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        flat = flatten.read(draft.format, draft.opened)
        self.opened = flat.values
        self.unknown_keys = {key: unknown.value for key, unknown in flat.unknown_keys.items()}
        removed = {key: ABSENT for key, typed in draft.edits.items() if typed == ""}
        repeats = positions.first_repeats(draft.format, flat, removed)
        # A repeated entry gives a field its value once the first entry is removed.
        self.promoted = {key: repeat for key, repeat in repeats.items() if key in removed}
        self.route = implied_route(draft, flat)
        self.parameters = form_parameters(draft.format, self.route)
        if not self.route.complete:
            self.parameters = self._certain_or_in_use()

    def _certain_or_in_use(self) -> dict[str, Parameter]:
        """On a partial route nearly everything may apply, which would be too much to show."""
        fmt = self.draft.format
        is_certain = applicability_for(fmt, self.route).possible
        keys = (*self.opened, *self.unknown_keys, *self.draft.edits)
        in_use = {fmt.field_key(key) for key in keys}
        shown = {}
        for key, parameter in self.parameters.items():
            follows_one = any(fmt.field_key(each) in in_use for each in parameter.depends_on)
            if is_certain[key] or key in in_use or follows_one:
                in_use.add(key)
                shown[key] = parameter
        return shown

    def typed(self, parameter: Parameter) -> Json:
        """Return what the field shows, with the draft's edits."""
        edits = self.draft.edits
        if parameter.key in self.promoted:
            return value_type_of(parameter).display(parameter, self.promoted[parameter.key].value)
        if parameter.key in edits:
            return edits[parameter.key]
        if parameter.members:
            return _preset_choice(parameter, {**self.opened, **edits})
        if parameter.type == "others":
            edited = {**self.unknown_keys, **edits}
            kept = {key: value for key, value in edited.items() if edits.get(key) != ""}
            return self._rows(parameter, kept)
        return self.unedited(parameter)

    def unedited(self, parameter: Parameter) -> Json:
        """Return what the field shows without any edit."""
        if parameter.members:
            return _preset_choice(parameter, self.opened)
        if parameter.type == "others":
            return self._rows(parameter, self.unknown_keys)
        if parameter.key in self.opened:
            return value_type_of(parameter).display(parameter, self.opened[parameter.key])
        if not parameter.start:
            return ""
        # An opened document gains a starting value only in a field that a choice will reveal.
        is_hidden = parameter.when.holds(_state_of(parameter.depends_on, self.opened)) is False
        if self.draft.is_new or is_hidden:
            return first_case(parameter.start, self.route.state) or ""
        return ""

    def _rows(self, field: Parameter, values: dict[str, Json]) -> Json:
        named = unknown_key_rows(self.draft.format, field, values)
        return value_type_of(field).display(field, named) or ""


def _preset_choice(preset: Parameter, values: Mapping[str, Json]) -> str:
    if all(values.get(key, "") == "" for key in preset.members):
        return ""
    chosen = presets.chosen(preset, _state_of(preset.members, values))
    return chosen.value if chosen else MIXED


def _state_of(keys: tuple[str, ...], values: Mapping[str, Json]) -> State:
    return {key: frozenset([token(values[key])]) if key in values else NOTHING for key in keys}


def posted_edits(draft: Draft, data: QueryDict) -> dict[str, Json]:
    """Return the draft's edits, and what differs in `data` from the form that was drawn for it.

    A field that `data` does not mention is empty, so the live check sends only the filled ones.
    """
    state = FormState(draft)
    edits = dict(draft.edits)
    in_use = {name.partition(":")[0] for name in data} | edits.keys() | state.opened.keys()
    for key, parameter in state.parameters.items():
        if key not in in_use and parameter.on_wire and not parameter.start:
            continue  # it was empty and still is, like most
        drawn = state.typed(parameter)
        control = control_for(parameter, drawn)
        typed = control.read(parameter, data)
        if typed == drawn or control.same(drawn, typed):
            continue
        if not parameter.on_wire:
            # The field now speaks for the keys that it stands for.
            edits = {each: edits[each] for each in edits if draft.format.field_key(each) != key}
        if key in state.promoted:
            edits[state.promoted[key].key] = ""
        edits.pop(key, None)
        if typed != state.unedited(parameter):
            edits[key] = typed
    return edits
