"""Says in words why a key applies, or why it does not."""

from wizard.core.catalog.conditions import Clause, Condition, State, Test, clause_holds
from wizard.core.catalog.model import Format
from wizard.core.quoting import listed


def say_test(fmt: Format, test: Test, state: State | None = None) -> str:
    """With a `state`, a test that holds names only the values that make it hold."""
    actual = state.get(test.subject) if state else None
    values, negated = test.values, test.operator == "not"
    if actual and test.holds({test.subject: actual}) and not (negated and len(actual) > 1):
        values, negated = tuple(actual if negated else actual.intersection(values)), False
    fact = fmt.product.facts.get(test.subject)
    phrase = fact.phrase if fact else f"{fmt.parameters[test.subject].name} is"
    if test.operator in ("set", "unset"):
        return f"{phrase} {'set' if test.operator == 'set' else 'not set'}"
    names = list(values)
    if fact:
        names = [n if fact.proper else n.lower() for n in fact.labels(values)]
    return f"{phrase} {'not ' if negated else ''}{listed(names)}"


def say_clause(fmt: Format, clause: Clause, state: State | None = None) -> str:
    return listed(dict.fromkeys(say_test(fmt, test, state) for test in clause), "and")


def say_condition(fmt: Format, condition: Condition) -> str:
    return "; or ".join(say_clause(fmt, clause) for clause in condition.clauses)


def why(fmt: Format, condition: Condition, state: State) -> str:
    """What makes `condition` hold. Empty for one that always does."""
    clause = next((c for c in condition.clauses if clause_holds(c, state) is not False), ())
    # A field that a value reveals stands under that value's field, which gives the route's part.
    telling = tuple(test for test in clause if test.subject in fmt.parameters)
    telling = telling or tuple(test for test in clause if test.operator != "not")
    return say_clause(fmt, telling or clause, state)


def why_not(fmt: Format, condition: Condition, state: State) -> str:
    """The least that would have to be so for `condition` to hold."""
    failing = (tuple(t for t in c if t.holds(state) is False) for c in condition.clauses)
    return say_clause(fmt, min(failing, key=len))
