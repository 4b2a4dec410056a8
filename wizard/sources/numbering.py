"""Gives two unresolved values of one name different stand-ins, such as `file()` and `file()#2`.

A user can fill all places of a stand-in at once, so two may be equal only if their values are.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MAX_NAME_LENGTH = 70  # which leaves a stand-in room for the number


class Numbering:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        # By a value's id. The value is kept too, or a later one could get the same id.
        self._given: dict[int, tuple[object, str]] = {}

    def name_for(self, value: object, name: str) -> str:
        if id(value) not in self._given:
            name = name[:MAX_NAME_LENGTH]
            self._counts[name] += 1
            count = self._counts[name]
            self._given[id(value)] = (value, name if count == 1 else f"{name}#{count}")
        return self._given[id(value)][1]


_numbering: ContextVar[Numbering | None] = ContextVar("numbering", default=None)


@contextmanager
def numbered_stand_ins() -> Iterator[None]:
    """Number the values that are met inside the block, which reads one file."""
    token = _numbering.set(Numbering())
    try:
        yield
    finally:
        _numbering.reset(token)


def numbered(value: object, name: str) -> str:
    numbering = _numbering.get()
    return numbering.name_for(value, name) if numbering else name
