"""What the values that are edited as rows have in common.

Each is typed as a list of `{column: text}`, or as the text that the vendor would be sent. The page
posts every row whenever one changes, so only the rows that differ from the opened ones are
normalized. The others stay exactly as they were opened.
"""

import json
from abc import abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.jsontext import as_text
from wizard.core.messages import Message
from wizard.core.values.base import ValueType

Row = dict[str, Json]
Item = TypeVar("Item")


def is_rows(value: Json) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def text_column(key: str, label: Message, example: str = "") -> Parameter:
    """Return a column that the code defines. Like any label, its label is a message's ID."""
    return Parameter(key=key, type="text", label=label.id, example=example)


class Table(ValueType):
    control = "grid"
    may_be_blank = True

    @abstractmethod
    def columns(self, parameter: Parameter) -> tuple[Parameter, ...]:
        """Return the cells that each row has on the page."""

    def rows_or_text(self, parameter: Parameter, rows: list[Row], value: Json) -> Json:
        """Return `rows` to display, or `value` as text if the page would lose one of them.

        The page takes a row in which nothing is filled in for a spare one, and drops it.
        """
        spare_cells = {
            column.key: ("", first_case(column.start, {}))
            for column in self.columns(parameter)
            if not column.choices
        }
        for row in rows:
            if all(row[key].strip() in spare for key, spare in spare_cells.items()):
                return as_text(value)
        return rows


class JoinedEntries(NamedTuple):
    """How rows are written as the entries of one string, such as `a:1,b:2`."""

    separator: str
    as_row: Callable[[str], Row]
    split_text: Callable[[str], list[str]]  # splits what was typed into a text area
    normalize_entry: Callable[[Json], str]

    def normalize(self, typed: list[Json] | str, before: Json) -> tuple[list[str], list[str]]:
        """Return the entries for the typed rows or text, and the entries that were opened."""
        opened_text = before if isinstance(before, str) else ""
        displayed: Sequence[Json]
        if isinstance(typed, list):
            opened = opened_text.split(self.separator)
            displayed = [self.as_row(entry) for entry in opened]
        else:
            typed = self.split_text(typed)
            opened = self.split_text(opened_text)
            displayed = opened
        entries = normalize_changed_rows(
            typed, displayed=displayed, opened=opened, normalize=self.normalize_entry
        )
        return entries, opened


def normalize_changed_rows(
    typed: Sequence[Json],
    *,
    displayed: Sequence[Json],
    opened: Sequence[Item],
    normalize: Callable[[Json], Item],
    compared_as: Callable[[Json], Json] | None = None,
) -> list[Item]:
    """Return an item for each typed row: the opened one if it is unchanged, else a normalized one.

    `displayed` has a row for each item of `opened`, as the user was shown it. If the page shows
    less than a typed row can hold, `compared_as` reduces the row to that.
    """
    compared = list(map(compared_as, typed)) if compared_as else typed
    positions = _match(list(map(_fingerprint, compared)), list(map(_fingerprint, displayed)))
    items = []
    for index, row in enumerate(typed):
        if index in positions:
            items.append(opened[positions[index]])
        else:
            items.append(normalize(row))
    return items


def _fingerprint(row: Json) -> str:
    """Return a text that is the same for a row before and after its trip through a browser."""
    text = json.dumps(row, sort_keys=True)
    return text.replace("\\u0000", "\\ufffd")  # HTML cannot hold a NUL


def _match(typed: list[str], displayed: list[str]) -> dict[int, int]:
    """Return the position in `displayed` of each unchanged row, by its position in `typed`.

    Two rows can look alike and still differ, as with `true` and `"true"`. So the rows before and
    after the changes are matched by their place first.
    """
    shorter = min(len(typed), len(displayed))
    positions = {}
    start = 0
    while start < shorter and typed[start] == displayed[start]:
        positions[start] = start
        start += 1

    typed_end = len(typed)
    displayed_end = len(displayed)
    while min(typed_end, displayed_end) > start:
        if typed[typed_end - 1] != displayed[displayed_end - 1]:
            break
        typed_end -= 1
        displayed_end -= 1
        positions[typed_end] = displayed_end

    unmatched: dict[str, deque[int]] = defaultdict(deque)
    for index in range(start, displayed_end):
        unmatched[displayed[index]].append(index)
    for index in range(start, typed_end):
        if candidates := unmatched[typed[index]]:
            positions[index] = candidates.popleft()
    return positions
