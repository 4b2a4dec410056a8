"""Values that are edited as rows: lists of records, of hosts, and maps of strings.

Each is typed as a list of `{column: text}`, or as the text that the vendor would be sent.
"""

import re
from abc import abstractmethod

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.findings import ParseError, Problem
from wizard.core.jsontext import as_text, compact
from wizard.core.messages import AllOf, Message, Text
from wizard.core.paths import escaped
from wizard.core.quoting import shortened, shown
from wizard.core.secrets import names_secret, reference_name, typed_reference
from wizard.core.tree import Node, Shape, branch, by_identity, json_tree
from wizard.core.values.base import STRAY, ValueType, plain, typed_json
from wizard.core.values.choice import OneChoice
from wizard.core.values.free_json import as_written, rows_tree, unwrapped
from wizard.core.values.number import whole
from wizard.core.values.ranges import in_range
from wizard.core.values.syntax import is_ip
from wizard.core.values.text import TextLine

Row = dict[str, Json]


def is_rows(value: Json) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _cell_kind(column: Parameter) -> ValueType:
    return OneChoice() if column.choices else TextLine()


class Table(ValueType):
    control = "grid"
    may_be_blank = True

    @abstractmethod
    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]: ...


class Rows(Table):
    """A list of records with the columns that the catalog gives."""

    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        return parameter.columns

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        rows = unwrapped(typed_json(typed)) if isinstance(typed, str) else typed
        if not is_rows(rows):
            return typed
        old = unwrapped(before)
        untouched = {compact(self._shown_row(row)): row for row in (old if is_rows(old) else [])}
        tidied = [untouched.get(compact(row)) or self._row(parameter, row) for row in rows]
        return (compact(tidied) if parameter.quoted else tidied) if tidied else ""

    def _row(self, parameter: Parameter, typed: Row) -> Row:
        row = {}
        for column in parameter.columns:
            cell = typed.get(column.key, first_case(column.start, {}) or "")
            row[column.key] = _cell_kind(column).normalize(column, cell, None)
        return row | {name: cell for name, cell in typed.items() if name not in row}

    def _shown_row(self, row: Row) -> Row:
        return {name: as_text(cell) for name, cell in sorted(row.items())}

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        rows = unwrapped(value)
        if not is_rows(rows):
            return Problem("bad-shape", f"{self.prompt(parameter, state)}, as a JSON list.")
        seen: set[str] = set()
        doubt = None
        for number, row in enumerate(rows, 1):
            for column in parameter.columns:
                if row.get(column.key, "") == "":
                    return Problem("bad-shape", f"Row {number} needs its {column.key}.")
                if problem := _cell_kind(column).validate(column, row[column.key], state):
                    problem = Problem(
                        problem.code,
                        f"Row {number}, {column.key}: {problem.message}",
                        problem.severity,
                    )
                    if problem.severity == "error":
                        return problem
                    doubt = doubt or problem
            identity = compact([row[c.key] for c in parameter.columns if not c.choices])
            if identity in seen:
                doubt = doubt or Problem("duplicate", f"Row {number} repeats another.", "warning")
            seen.add(identity)
        return doubt

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter rows of {columns}", columns=AllOf(c.key for c in parameter.columns))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        cells = {column.key: _cell_kind(column).schema(column) for column in parameter.columns}
        row = {"type": "object", "required": list(cells), "properties": cells}
        return {"type": ["string", "array"], "items": row}

    def display(self, parameter: Parameter, value: Json) -> Json:
        rows, names = unwrapped(value), {column.key for column in parameter.columns}
        if is_rows(rows) and all(row.keys() == names for row in rows):
            return [self._shown_row(row) for row in rows]
        return as_text(value)

    def tree(self, parameter: Parameter, value: Json) -> Node:
        identity = [column.key for column in parameter.columns if not column.choices]
        return as_written(rows_tree(unwrapped(value), identity), value)

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        rows = self.display(parameter, value)
        if isinstance(rows, str):
            return rows
        lines = (", ".join(f"{c.key} {row[c.key]}" for c in parameter.columns) for row in rows)
        return "; ".join(lines) or "None"

    def is_empty(self, value: Json) -> bool:
        return bool(value in ([], "[]"))


class Hosts(Table):
    """`IP:port` entries joined by commas."""

    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        return (
            Parameter("host", "text", "IP address", example="192.0.2.10"),
            Parameter("port", "text", "Port"),
        )

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, str) and re.match(r'\s*\[\s*[{"\]]', typed):
            typed = typed_json(typed)
        if isinstance(typed, list):
            typed = ",".join(map(self._entry, typed))
        text = ":".join(part.strip() for part in plain(typed).split(":"))
        return ",".join(re.findall(r"[^,;\s]+", text))

    def _entry(self, row: Json) -> str:
        if not isinstance(row, dict):
            return as_text(row)
        return ":".join(filter(None, (plain(row.get(name, "")) for name in ("host", "port"))))

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        asks = self.prompt(parameter, state)
        if not isinstance(value, str):
            return Problem("wrong-type", f"{asks}, in one string.", instead=value)
        entries = value.split(",")
        for entry in entries:
            host, colon, port = entry.rpartition(":")
            if not colon or not is_ip(host.removeprefix("[").removesuffix("]")):
                return Problem("bad-syntax", f"{asks}; {shown(entry)} is not one.", instead=value)
            if not 1 <= (whole(port) or 0) <= 65535:
                message = f"Enter a port from 1 to 65535; {shown(port)} is not one."
                return Problem("out-of-range", message, instead=value)
        if len(set(entries)) < len(entries):
            return Problem("duplicate", "The same address is listed twice.", "warning")
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter an IP address and a port for each node")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        one = f"[^,]+:{in_range(1, 65535)}"
        return {"type": "string", "pattern": f"^{one}(?:,{one})*$(?!\\n)"}

    def display(self, parameter: Parameter, value: Json) -> Json:
        if not isinstance(value, str) or not value:
            return as_text(value)
        parts = [entry.rpartition(":") for entry in value.split(",")]
        if not all(host and port for host, _, port in parts):
            return value
        return [{"host": host, "port": port} for host, _, port in parts]

    def tree(self, parameter: Parameter, value: Json) -> Node:
        if not isinstance(value, str) or not value:
            return json_tree(value)
        hosts = by_identity((escaped(host), json_tree(host)) for host in value.split(","))
        return branch(Shape.COLLECTION, value, hosts, lambda values: ",".join(values.values()))


class StringMap(Table):
    """An object whose names the user chooses."""

    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        return (Parameter("name", "text", "Name"), Parameter("value", "text", "Value"))

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        given = typed_json(typed) if isinstance(typed, str) else typed
        if is_rows(given):
            pairs = [(row.get("name", ""), row.get("value", "")) for row in given]
        elif isinstance(given, dict):
            pairs = list(given.items())
        else:
            return typed
        old = before if isinstance(before, dict) else {}
        result: Row = {}
        for raw_name, cell in pairs:
            name = raw_name if as_text(raw_name) in old else as_text(raw_name).strip(STRAY)
            if name in result:
                raise ParseError("duplicate", f"{shown(name)} is given twice. Keep one row.")
            kept = name in old and as_text(old[name]) == cell
            result[name] = old[name] if kept else self._cell(name, typed_reference(cell))
        return result or ""

    def _cell(self, name: str, cell: Json) -> Json:
        if isinstance(cell, dict | list) or cell is None:
            return cell
        return as_text(cell) if names_secret(name) else as_text(cell).strip(STRAY)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if not isinstance(value, dict):
            return Problem("wrong-type", f"{self.prompt(parameter, state)}, as a JSON object.")
        for name, cell in value.items():
            if not name.strip():
                return Problem("bad-shape", "Each value needs a name.")
            if not isinstance(cell, str | int | float) and not reference_name(cell):
                return Problem("bad-shape", f"Write the value of {shown(name)} as text.")
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter names and their values")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        cell = {"anyOf": [{"type": ["string", "number", "boolean"]}, {"$ref": "#/$defs/secret"}]}
        return {"type": "object", "additionalProperties": cell}

    def display(self, parameter: Parameter, value: Json) -> Json:
        if not isinstance(value, dict) or reference_name(value):
            return as_text(value)
        return [{"name": name, "value": as_text(cell)} for name, cell in value.items()]

    def tree(self, parameter: Parameter, value: Json) -> Node:
        tree = json_tree(value)
        return tree._replace(shape=Shape.COLLECTION) if tree.is_branch else tree

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        if not isinstance(value, dict):
            return as_text(value)
        return "; ".join(f"{shortened(name)} = {as_text(cell)}" for name, cell in value.items())


class OtherKeys(StringMap):
    """Rows for the keys under a prefix that have no field. Each row is a key of the document."""

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        given = super().normalize(parameter, typed, before)
        if not isinstance(given, dict):
            return given
        rows = {name.removeprefix(parameter.prefix): cell for name, cell in given.items()}
        if len(rows) < len(given):
            raise ParseError("duplicate", "A name is given twice, with and without its prefix.")
        return rows

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        problem = super().validate(parameter, value, state)
        for name, cell in () if problem else value.items():
            if re.search(r"[\s=]", name):
                return Problem("bad-syntax", f"{shown(name)} is no name: it has a space or an =.")
            if cell == "":
                return Problem("bad-shape", f"Give {shown(name)} a value, or remove its row.")
        return problem
