"""Conditions as data, evaluated in three-valued logic: True, False, or None for "not known"."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

# A fact or key that is known to have no value maps to NOTHING; one that is not known is missing.
State = Mapping[str, frozenset[str]]
NOTHING: frozenset[str] = frozenset()

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "below": int.__lt__,
    "above": int.__gt__,
    "at_least": int.__ge__,
    "at_most": int.__le__,
}


def token(value: object) -> str:
    """The spelling by which values are compared, so that 600 is "600" and true is "true"."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


class Test(NamedTuple):
    subject: str
    operator: str  # "is", "not", "set", "unset", "matches" or one of COMPARISONS
    values: tuple[str, ...] = ()
    other: str = ""  # a key to compare with; `bound` is then that key's default
    bound: int | None = None

    def holds(self, state: State) -> bool | None:
        actual = state.get(self.subject)
        if actual is None:
            return None
        if self.operator in ("is", "not"):
            return actual.isdisjoint(self.values) == (self.operator == "not")
        if self.operator in ("set", "unset"):
            return bool(actual) == (self.operator == "set")
        if self.operator == "matches":
            return any(re.search(self.values[0], text) for text in actual)
        others = state.get(self.other) if self.other else NOTHING
        if others is None:
            return None
        bound = _number(others) if others else self.bound
        number = _number(actual)
        if number is None or bound is None:
            return False
        return COMPARISONS[self.operator](number, bound)


def _number(tokens: frozenset[str]) -> int | None:
    return next((int(text) for text in tokens if text.removeprefix("-").isdecimal()), None)


Clause = tuple[Test, ...]


def clause_holds(clause: Clause, state: State) -> bool | None:
    result: bool | None = True
    for test in clause:
        held = test.holds(state)
        if held is False:
            return False
        if held is None:
            result = None
    return result


class Condition(NamedTuple):
    """Holds when any clause does. A clause holds when all of its tests do."""

    clauses: tuple[Clause, ...]

    def holds(self, state: State) -> bool | None:
        result: bool | None = False
        for clause in self.clauses:
            held = clause_holds(clause, state)
            if held:
                return True
            if held is None:
                result = None
        return result

    def both(self, other: "Condition") -> "Condition":
        return Condition(tuple(a + b for a in self.clauses for b in other.clauses))

    def tests(self) -> Iterable[Test]:
        return (test for clause in self.clauses for test in clause)

    def mapped(self, change: Callable[[Test], Test]) -> "Condition":
        return Condition(tuple(tuple(map(change, clause)) for clause in self.clauses))


ALWAYS = Condition(((),))
NEVER = Condition(())


def parse_condition(data: Any) -> Condition:
    """Read `true`, `false`, a table of tests (all of them) or a list of such tables (any)."""
    if isinstance(data, bool):
        return ALWAYS if data else NEVER
    tables = data if isinstance(data, list) else [data]
    return Condition(tuple(tuple(_test(*item) for item in table.items()) for table in tables))


def _test(subject: str, spec: Any) -> Test:
    ((operator, operand),) = spec.items() if isinstance(spec, dict) else [("is", spec)]
    if operator == "set":
        return Test(subject, "set" if operand else "unset")
    if operator not in COMPARISONS:
        values = operand if isinstance(operand, list) else [operand]
        return Test(subject, operator, tuple(map(token, values)))
    if isinstance(operand, str):
        return Test(subject, operator, other=operand)
    return Test(subject, operator, bound=operand)
