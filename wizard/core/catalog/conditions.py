"""Conditions as data, evaluated in three-valued logic: True, False, or None for "not known"."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, product
from typing import Any, NamedTuple

# The values of each fact and key, as tokens. One that is known to have no value maps to NOTHING,
# and one whose value is not known is missing.
State = Mapping[str, frozenset[str]]
NOTHING: frozenset[str] = frozenset()

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "below": int.__lt__,
    "above": int.__gt__,
    "at_least": int.__ge__,
    "at_most": int.__le__,
}


def token(value: object) -> str:
    """Return the spelling by which values are compared: 600 is "600", and true is "true"."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


class Test(NamedTuple):
    """One question about one fact or key, such as "is the source MySQL?"."""

    subject: str  # the name of a fact, or a key
    operator: str  # "is", "not", "set", "unset", "matches" or one of COMPARISONS
    values: tuple[str, ...] = ()  # any of these tokens; for "matches", one pattern
    other: str = ""  # a key to compare with; `bound` is then that key's default
    bound: int | None = None  # the number to compare with

    def holds(self, state: State) -> bool | None:
        actual = state.get(self.subject)
        if actual is None:
            return None
        if self.operator == "is":
            return not actual.isdisjoint(self.values)
        if self.operator == "not":
            return actual.isdisjoint(self.values)
        if self.operator == "set":
            return bool(actual)
        if self.operator == "unset":
            return not actual
        if self.operator == "matches":
            return any(re.search(self.values[0], text) for text in actual)
        return self._compare(actual, state)

    def _compare(self, actual: frozenset[str], state: State) -> bool | None:
        bound = self.bound
        if self.other:
            if self.other not in state:
                return None
            if state[self.other]:
                bound = _number(state[self.other])
        number = _number(actual)
        if number is None or bound is None:
            return False
        return COMPARISONS[self.operator](number, bound)


def _number(tokens: frozenset[str]) -> int | None:
    for text in tokens:
        if text.removeprefix("-").isdecimal():
            return int(text)
    return None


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
    """A condition holds when any clause does. A clause holds when all of its tests do."""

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
        """Return the condition that holds when this one and `other` do."""
        pairs = product(self.clauses, other.clauses)
        return Condition(tuple(first + second for first, second in pairs))

    def tests(self) -> Iterable[Test]:
        return chain.from_iterable(self.clauses)

    def mapped(self, change: Callable[[Test], Test]) -> "Condition":
        """Return the condition with `change` applied to each of its tests."""
        clauses = [tuple(map(change, clause)) for clause in self.clauses]
        return Condition(tuple(clauses))


ALWAYS = Condition(clauses=((),))  # one clause, without a test that could fail
NEVER = Condition(clauses=())


def parse_condition(data: Any) -> Condition:
    """Read `true`, `false`, a table of tests (all of them) or a list of such tables (any)."""
    if isinstance(data, bool):
        return ALWAYS if data else NEVER
    tables = data if isinstance(data, list) else [data]
    return Condition(tuple(_parse_clause(table) for table in tables))


def _parse_clause(table: dict[str, Any]) -> Clause:
    return tuple(_parse_test(subject, spec) for subject, spec in table.items())


def _parse_test(subject: str, spec: Any) -> Test:
    """Read `{operator = operand}`, or a bare operand, which stands for "is"."""
    if not isinstance(spec, dict):
        spec = {"is": spec}
    [operator] = spec
    operand = spec[operator]
    if operator == "set":
        return Test(subject, "set" if operand else "unset")
    if operator not in COMPARISONS:
        values = operand if isinstance(operand, list) else [operand]
        return Test(subject, operator, tuple(map(token, values)))
    if isinstance(operand, str):
        return Test(subject, operator, other=operand)
    return Test(subject, operator, bound=operand)
