"""What each field shows for a draft, and the edits that a posted form makes to it."""

from collections.abc import Iterator
from functools import lru_cache

from django.http import QueryDict

from wizard.builder.controls import MIXED, control_for
from wizard.core.catalog.conditions import NOTHING, token
from wizard.core.catalog.model import Format, Json, Parameter, first_case
from wizard.core.documents import flatten, presets
from wizard.core.documents.applicability import applicability_for
from wizard.core.documents.draft import Draft
from wizard.core.documents.edits import unknown_key_rows
from wizard.core.documents.evaluate import implied_route
from wizard.core.route import Route
from wizard.core.values import value_type_of


@lru_cache(maxsize=128)
def form_parameters(fmt: Format, route: Route) -> dict[str, Parameter]:
    """The fields of a route's form. Those that wait on a value are there too, hidden."""
    possible = applicability_for(fmt, route).possible
    return {key: fmt.parameters[key] for key in possible if not fmt.parameters[key].set_by}


class FormState:
    """The text in each field, given a draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        reading = flatten.read(draft.format, draft.opened)
        self.opened = reading.values
        self.others = {key: other.value for key, other in reading.unknown_keys.items()}
        self.route = implied_route(draft, self.opened)
        self.parameters = form_parameters(draft.format, self.route)
        if not self.route.complete:
            self.parameters = dict(self._in_use())

    def _in_use(self) -> Iterator[tuple[str, Parameter]]:
        """On a partial route nearly everything may apply, so show only what is certain or there."""
        fmt, certain = self.draft.format, applicability_for(self.draft.format, self.route).possible
        shown = {fmt.field_key(key) for key in (*self.opened, *self.others, *self.draft.edits)}
        for key, parameter in self.parameters.items():
            follows = any(fmt.field_key(each) in shown for each in parameter.depends_on)
            if certain[key] or key in shown or follows:
                shown.add(key)
                yield key, parameter

    def typed(self, parameter: Parameter) -> Json:
        if parameter.key in self.draft.edits:
            return self.draft.edits[parameter.key]
        if parameter.members:
            return self._preset(parameter, {**self.opened, **self.draft.edits})
        if parameter.type == "others":
            edited = {**self.others, **self.draft.edits}
            return self._rows(
                parameter, {k: v for k, v in edited.items() if self.draft.edits.get(k) != ""}
            )
        return self.resting(parameter)

    def resting(self, parameter: Parameter) -> Json:
        """What the field shows without any edit."""
        if parameter.members:
            return self._preset(parameter, self.opened)
        if parameter.type == "others":
            return self._rows(parameter, self.others)
        if parameter.key in self.opened:
            return value_type_of(parameter).display(parameter, self.opened[parameter.key])
        if not parameter.start:
            return ""
        waiting = parameter.when.holds(self._state(parameter.depends_on, self.opened)) is False
        started = self.draft.is_new or waiting
        return (started and first_case(parameter.start, self.route.state)) or ""

    def _rows(self, field: Parameter, values: dict[str, Json]) -> Json:
        return (
            value_type_of(field).display(field, unknown_key_rows(self.draft.format, field, values))
            or ""
        )

    def _preset(self, preset: Parameter, values: dict[str, Json]) -> str:
        if all(values.get(key, "") == "" for key in preset.members):
            return ""
        chosen = presets.chosen(preset, self._state(preset.members, values))
        return chosen.value if chosen else MIXED

    def _state(self, keys: tuple[str, ...], values: dict[str, Json]) -> dict[str, frozenset[str]]:
        return {k: frozenset([token(values[k])]) if k in values else NOTHING for k in keys}


def posted_edits(draft: Draft, data: QueryDict) -> dict[str, Json]:
    """The draft's edits, and what differs in `data` from the form that was drawn for it.

    A field that `data` does not mention is empty, so the live check sends only the filled ones.
    """
    showing, edits = FormState(draft), dict(draft.edits)
    posted = {name.partition(":")[0] for name in data}
    for key, parameter in showing.parameters.items():
        untold = key not in posted and key not in edits and key not in showing.opened
        if untold and not parameter.start and parameter.on_wire:
            continue
        shown = showing.typed(parameter)
        control = control_for(parameter, shown)
        typed = control.read(parameter, data)
        if typed == shown or control.same(shown, typed):
            continue
        if not parameter.on_wire:  # the field now speaks for the keys that it stands for
            edits = {k: v for k, v in edits.items() if draft.format.field_key(k) != key}
        edits.pop(key, None)
        if typed != showing.resting(parameter):
            edits[key] = typed
    return edits
