"""The control for each type of value: how it is drawn, and how what it posts is read.

A control with several inputs names them `key:part`.
"""

import re
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.jsontext import as_text
from wizard.core.secrets import REFERENCE, reference_name, typed_reference, variable_name
from wizard.core.values import value_type_of
from wizard.core.values.number import RATE_UNITS
from wizard.core.values.tables import Table, is_rows
from wizard.core.values.text import Delimiter
from wizard.core.values.timestamp import zone_names

Context = dict[str, Any]
MIXED = "(mixed)"  # a preset whose keys match none of its choices


def one_line(text: str) -> bool:
    return "\n" not in text and "\r" not in text


def as_posted(text: str) -> str:
    """What comes back from a browser that was given `text`, with its line ends made plain."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


class Control:
    """One line of text."""

    template = "text"
    grouped = False  # several inputs under one legend

    def fits(self, parameter: Parameter, typed: Json) -> bool:
        """Whether the control can show `typed` and give it back."""
        return one_line(as_text(typed))

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        return {"text": as_text(typed)}

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        return data.get(parameter.key, "")

    def same(self, typed: Json, posted: Json) -> bool:
        return as_posted(as_text(typed)) == as_posted(as_text(posted))


class Area(Control):
    """Many lines. It also stands in for any control that cannot show an opened value."""

    template = "area"

    def fits(self, parameter: Parameter, typed: Json) -> bool:
        return True

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        return as_posted(data.get(f"{parameter.key}:text", ""))


class Secret(Control):
    template = "secret"

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        name = reference_name(typed_reference(typed))
        text = "" if name else as_text(typed)
        return {
            "text": text,
            "later": bool(name),
            "reference": name or variable_name(parameter.key),
        }

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        name = data.get(f"{parameter.key}:later")
        return data.get(parameter.key) or ({REFERENCE: name} if name else "")


class Options(Control):
    template = "options"
    grouped = True
    input_type = "radio"

    def ticked(self, typed: Json) -> list[str]:
        return [as_text(typed)]

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        ticked = self.ticked(typed)
        options = [
            {
                "value": choice.value,
                "label": choice.label,
                "help": choice.help,
                "checked": choice.value in ticked,
                "hidden": choice.value not in ticked and choice.when.holds(state) is False,
            }
            for choice in parameter.choices
            # A value that would change the route is set there, not here.
            if choice.value in ticked
            or all(v in state.get(f, v) for f, v in choice.implies.items())
        ]
        strange = [value for value in ticked if value and not parameter.choice(value)]
        options += [
            {"value": v, "label": "A mix, as opened" if v == MIXED else f"“{v}”", "checked": True}
            for v in dict.fromkeys(strange)
        ]
        cards = any(choice.help for choice in parameter.choices)
        return {"options": options, "type": self.input_type, "cards": cards, "unset": typed == ""}


class Ticks(Options):
    input_type = "checkbox"

    def ticked(self, typed: Json) -> list[str]:
        return as_text(typed).split(",")

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        return ",".join(data.getlist(parameter.key))

    def same(self, typed: Json, posted: Json) -> bool:
        return set(self.ticked(typed)) - {""} == set(self.ticked(posted)) - {""}


class Rate(Control):
    template = "rate"

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        text = as_text(typed)
        number, _, unit = text.rpartition(" ")
        if unit not in RATE_UNITS:
            number, unit = text, "B/s" if text else "MiB/s"
        return {"text": number, "unit": unit, "units": list(reversed(RATE_UNITS))}

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        number = data.get(parameter.key, "")
        if not number.strip() or re.search(r"[^\W\d]", number):  # it has a unit of its own
            return number
        return f"{number} {data.get(f'{parameter.key}:unit', 'B/s')}"


class Moment(Control):
    template = "moment"
    SHAPE = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?) (\S+)", re.ASCII)

    def fits(self, parameter: Parameter, typed: Json) -> bool:
        match = self.SHAPE.fullmatch(as_text(typed))
        return typed == "" or bool(match and match[2] in zone_names().values())

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        text, _, zone = as_text(typed).partition(" ")
        zones = [name for name in zone_names().values() if "/" in name or name in ("UTC", zone)]
        return {"text": text, "zone": zone or "UTC", "zones": zones}

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        local = data.get(parameter.key, "")
        return local and f"{local} {data.get(f'{parameter.key}:zone', '')}"


class Delimiters(Control):
    """Named choices, since a space cannot be seen and a tab cannot be typed."""

    template = "delimiter"
    grouped = True

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        text, named = as_text(typed), {"": "Not set", **Delimiter.NAMES}
        return {"named": named.items(), "text": text, "other": "" if text in named else text}

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        return data.get(f"{parameter.key}:other") or data.get(parameter.key, "")


class Grid(Control):
    """Rows of cells, with a spare row at the end so that one can be added without JavaScript."""

    template = "grid"
    grouped = True

    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        kind = value_type_of(parameter)
        assert isinstance(kind, Table)
        return kind.columns(parameter)

    def fits(self, parameter: Parameter, typed: Json) -> bool:
        columns = {column.key: column for column in self.columns(parameter)}
        if not is_rows(typed or []):
            return False
        return all(row.keys() == columns.keys() for row in typed or []) and all(
            columns[name].choice(cell) if columns[name].choices else one_line(as_text(cell))
            for row in typed or []
            for name, cell in row.items()
        )

    def blank(self, parameter: Parameter) -> dict[str, str]:
        return {c.key: first_case(c.start, {}) or "" for c in self.columns(parameter)}

    def context(self, parameter: Parameter, typed: Json, state: State) -> Context:
        columns = self.columns(parameter)
        rows = [*(typed or []), self.blank(parameter)]
        cells = [[(column, as_text(row[column.key])) for column in columns] for row in rows]
        return {"columns": columns, "rows": cells, "blank": cells[-1]}

    def read(self, parameter: Parameter, data: QueryDict) -> Json:
        blank = self.blank(parameter)
        texts = [column.key for column in self.columns(parameter) if not column.choices]
        posted = (data.getlist(f"{parameter.key}:{name}") for name in blank)
        rows = (
            dict(zip(blank, cells, strict=True)) for cells in zip_longest(*posted, fillvalue="")
        )
        return [
            r for r in rows if any(r[name].strip() not in ("", blank[name]) for name in texts)
        ] or ""

    def same(self, typed: Json, posted: Json) -> bool:
        def cells(rows: Json) -> list[dict[str, str]]:
            return [
                {name: as_posted(as_text(cell)) for name, cell in r.items()} for r in rows or []
            ]

        return cells(typed) == cells(posted)


AREA, TEXT, SECRET = Area(), Control(), Secret()
CONTROLS: dict[str, Control] = {
    "text": TEXT,
    "area": AREA,
    "options": Options(),
    "ticks": Ticks(),
    "grid": Grid(),
    "delimiter": Delimiters(),
    "rate": Rate(),
    "moment": Moment(),
}


def control_for(parameter: Parameter, typed: Json) -> Control:
    control = SECRET if parameter.secret else CONTROLS[value_type_of(parameter).control]
    return control if typed == "" or control.fits(parameter, typed) else AREA
