"""Debezium's custom keys: `schema.table:column,column;…`, as versions 1.3.1 and 1.9.7 both take it.

It is read by splitting. Debezium's own pattern takes minutes to refuse a long list.
"""

import re

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import Problem
from wizard.core.jsontext import as_text
from wizard.core.messages import Message, Text
from wizard.core.paths import escaped
from wizard.core.quoting import shown
from wizard.core.tree import Node, Shape, branch, by_identity, json_tree, leaf
from wizard.core.values.base import STRAY, typed_json
from wizard.core.values.java_patterns import check_pattern
from wizard.core.values.tables import Table, is_rows

PUNCTUATION = str.maketrans("：；，、．", ":;,,.")
# The last dot that is not part of a pattern such as (.*)
QUALIFIED = re.compile(r"(.+)(?<![\\(])\.(?![*+?])(.+)")


def _entry(table: str, columns: str) -> str:
    names = filter(None, (name.strip(STRAY) for name in columns.split(",")))
    return f"{table.strip(STRAY)}:{','.join(names)}"


def _malformed(entry: str) -> str:
    table, colon, columns = entry.partition(":")
    if not entry:
        return "is empty"
    if not colon or not table or "" in columns.split(","):
        return "needs a table, a colon and its columns"
    if ":" in columns or "," in table:
        return "runs into another; put a semicolon between tables"
    if re.search(r"\s", entry):
        return "has a space; in a name, write one as \\s"
    patterns = (check_pattern(part) for part in (table, *columns.split(",")))
    wrong = any(problem and problem.severity == "error" for problem in patterns)
    return "is not a valid regular expression" if wrong else ""


def _doubt(entry: str) -> str:
    table = entry.partition(":")[0]
    if re.search(r"<[^<>]+>", entry):
        return "still has a <placeholder>, which matches no table"
    if "." not in table:
        return "has no schema, so it matches no table"
    if re.search(r'[`"]|^\[\w\w+\]\.|\.\[\w\w+\]$', table):
        return "quotes a name, so it matches no table; write the bare name"
    return "has a $, which ends a pattern; write \\$" if re.search(r"(?<!\\)\$\w", entry) else ""


class KeyColumns(Table):
    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        return (
            Parameter("schema", "text", "Schema", example="inventory"),
            Parameter("table", "text", "Table", example="customers"),
            Parameter("columns", "text", "Key columns", example="pk1, pk2"),
        )

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if isinstance(typed, str) and re.match(r"\s*\[\s*\{", typed):
            typed = typed_json(typed)
        if is_rows(typed):
            typed = ";".join(map(self._row, typed))
        parts = (
            part.partition(":")
            for part in re.split(r"[;\n]", as_text(typed).translate(PUNCTUATION))
        )
        entries = [
            _entry(t, c) if colon else t.strip(STRAY)
            for t, colon, c in parts
            if t.strip(STRAY) or colon
        ]
        # 1.3.1 refuses a last column part of one character. Naming it twice means the same.
        if entries and len(last := entries[-1].partition(":")[2]) == 1:
            entries[-1] += f",{last}"
        return ";".join(entries)

    def _row(self, row: dict[str, Json]) -> str:
        schema, table = (as_text(row.get(name, "")).strip(STRAY) for name in ("schema", "table"))
        columns = row.get("columns", "")
        names = ",".join(map(as_text, columns)) if isinstance(columns, list) else as_text(columns)
        return f"{schema}.{table}:{names}" if schema and table else f"{table}:{names}"

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        if not isinstance(value, str):
            return Problem(
                "wrong-type", f"{self.prompt(parameter, state)}, in one string.", instead=value
            )
        text = value.strip()
        entries = text.removesuffix(";").split(";")
        for number, entry in enumerate(entries, 1):
            if fault := _malformed(entry):
                message = (
                    f"{self.prompt(parameter, state)}; entry {number}, {shown(entry)}, {fault}."
                )
                return Problem("bad-syntax", message, instead=value)
        if text.endswith(";") or len(entries[-1].partition(":")[2]) == 1:
            cause = "a final semicolon" if text.endswith(";") else "a last column of one letter"
            return Problem("doubtful-value", f"Debezium 1.3.1 refuses {cause}.", "warning", value)
        doubts = (f"{shown(entry)} {doubt}." for entry in entries if (doubt := _doubt(entry)))
        return next((Problem("doubtful-value", doubt, "warning") for doubt in doubts), None)

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message("Enter schema.table:column,column for each table")

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        return {"type": "string", "pattern": r"^\s*[^:;\s]+:[^:;\s]+(?:;[^:;\s]+:[^:;\s]+)*;?\s*$"}

    def display(self, parameter: Parameter, value: Json) -> Json:
        parts = [entry.partition(":") for entry in as_text(value).split(";")]
        if not isinstance(value, str) or not all(table and columns for table, _, columns in parts):
            return as_text(value)
        names = ((QUALIFIED.fullmatch(table), table, columns) for table, _, columns in parts)
        return [
            {"schema": m[1] if m else "", "table": m[2] if m else table, "columns": columns}
            for m, table, columns in names
        ]

    def tree(self, parameter: Parameter, value: Json) -> Node:
        if not isinstance(value, str) or not value.strip():
            return json_tree(value)
        tables = []
        for entry in filter(None, value.strip().split(";")):
            # Debezium matches both names whatever their letter case.
            table, _, columns = entry.lower().partition(":")
            tables.append((escaped(table), leaf(entry, meaning=set(columns.split(",")))))
        children = by_identity(tables)
        return branch(Shape.COLLECTION, value, children, lambda values: ";".join(values.values()))
