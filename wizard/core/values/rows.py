"""A list of records with the columns that the catalog gives, such as accounts."""

from functools import partial

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.findings import Problem
from wizard.core.jsontext import as_text, compact
from wizard.core.messages import AllOf, Message, Text
from wizard.core.stand_ins import has_other_members, holds_stand_in, is_unresolved
from wizard.core.tree import Node
from wizard.core.values.base import ValueType, typed_json
from wizard.core.values.choice import OneChoice
from wizard.core.values.free_json import as_written, rows_tree, unwrapped
from wizard.core.values.tables import Row, Table, is_rows, normalize_changed_rows
from wizard.core.values.text import TextLine


def _cell_type(column: Parameter) -> ValueType:
    return OneChoice() if column.choices else TextLine()


def _identity_keys(parameter: Parameter) -> list[str]:
    """Return the columns that tell one row from another."""
    return [column.key for column in parameter.columns if not column.choices]


def _as_cells(row: Row) -> Row:
    return {name: as_text(row[name]) for name in sorted(row)}


def _normalize_row(parameter: Parameter, typed: Row) -> Row:
    row = {}
    for column in parameter.columns:
        start = first_case(column.start, {}) or ""
        cell = typed.get(column.key, start)
        if not is_unresolved(cell):
            cell = _cell_type(column).normalize(column, cell, None)
        row[column.key] = cell
    for name, cell in typed.items():
        row.setdefault(name, cell)  # members that the catalog does not know
    return row


def _cell_problem(column: Parameter, row: Row, number: int, state: State) -> Problem | None:
    cell = row.get(column.key, "")
    if is_unresolved(cell) or (column.key not in row and has_other_members(row)):
        return None
    if cell == "":
        message = Message("Row {number} needs its {column}.", number=number, column=column.key)
        return Problem("bad-shape", message)
    problem = _cell_type(column).validate(column, cell, state)
    if problem is None:
        return None
    message = Message(
        "Row {number}, {column}: {problem}", number=number, column=column.key, problem=problem.text
    )
    return Problem(problem.code, message, problem.severity)


class Rows(Table):
    row_separators = "}"
    passes_over_stand_ins = True

    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        return parameter.columns

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        typed_rows = unwrapped(typed_json(typed)) if isinstance(typed, str) else typed
        if not is_rows(typed_rows):
            return typed
        if not typed_rows:
            return ""
        opened = unwrapped(before)
        if is_rows(opened):
            in_string = isinstance(before, str)  # the list stays in the form that it came in
        else:
            in_string = parameter.quoted
            opened = []
        # As cells, the user could not tell `true` from `"true"`. As JSON, they could.
        displayed = self.display(parameter, opened)
        shown_as_cells = isinstance(displayed, list)
        rows = normalize_changed_rows(
            typed_rows,
            displayed=displayed if shown_as_cells else opened,
            opened=opened,
            normalize=partial(_normalize_row, parameter),
            compared_as=_as_cells if shown_as_cells else None,
        )
        return compact(rows) if in_string else rows

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        rows = unwrapped(value)
        if not isinstance(rows, list) or not is_rows(
            [row for row in rows if not is_unresolved(row)]
        ):
            message = Message("{prompt}, as a JSON list.", prompt=self.prompt(parameter, state))
            return Problem("bad-shape", message)
        identity_keys = _identity_keys(parameter)
        identities: set[str] = set()
        warnings = []
        for number, row in enumerate(rows, 1):
            if is_unresolved(row):
                continue
            for column in parameter.columns:
                problem = _cell_problem(column, row, number, state)
                if problem and problem.severity == "error":
                    return problem
                if problem:
                    warnings.append(problem)
            identity = compact([row.get(key) for key in identity_keys])
            if identity in identities and not holds_stand_in(row):
                message = Message("Row {number} repeats another.", number=number)
                warnings.append(Problem("duplicate", message, "warning"))
            identities.add(identity)
        return warnings[0] if warnings else None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        keys = [column.key for column in parameter.columns]
        return Message("Enter rows of {columns}", columns=AllOf(keys))

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        cells = {column.key: _cell_type(column).schema(column) for column in parameter.columns}
        row = {"type": "object", "required": list(cells), "properties": cells}
        return {"type": ["string", "array"], "items": row}

    def display(self, parameter: Parameter, value: Json) -> Json:
        rows = unwrapped(value)
        keys = {column.key for column in parameter.columns}
        if not is_rows(rows) or any(row.keys() != keys for row in rows):
            return as_text(value)
        return self.rows_or_text(parameter, [_as_cells(row) for row in rows], value)

    def tree(self, parameter: Parameter, value: Json) -> Node:
        return as_written(rows_tree(unwrapped(value), _identity_keys(parameter)), value)

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        rows = self.display(parameter, value)
        if isinstance(rows, str):
            return rows
        if not rows:
            return Message("None")
        lines = []
        for row in rows:
            cells = [f"{column.key} {row[column.key]}" for column in parameter.columns]
            lines.append(", ".join(cells))
        return "; ".join(lines)

    def is_empty(self, value: Json) -> bool:
        return value in ([], "[]")
