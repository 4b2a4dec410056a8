"""Says values and conditions in plain words."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from wizard.catalog.conditions import Clause, Condition, State, Test, clause_holds
from wizard.catalog.model import Format, Json
from wizard.engine.jsontext import as_text
from wizard.engine.secrets import holds_secret

MAX_SHOWN = 60


def listed(items: Iterable[str], last: str = "or") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(text: str, limit: int = MAX_SHOWN) -> str:
    """`text` cut to fit a message, with nothing in it that a terminal would act on."""
    cut = text if len(text) <= limit else text[: limit - 1] + "…"
    return (
        cut if cut.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in cut)
    )


def shown(value: Json) -> str:
    """A user's value for use in a message: short, and never a secret."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = as_text(value)
    if holds_secret(text[:1000]):
        return "this value"
    return shortened(text) if text.isascii() and text.isdigit() else f"“{shortened(text)}”"


@lru_cache(maxsize=64)
def _letters(candidates: tuple[str, ...]) -> dict[str, tuple[str, frozenset[str]]]:
    return {each.lower(): (each, _pairs(each.lower())) for each in candidates}


def _pairs(word: str) -> frozenset[str]:
    return frozenset(word[at : at + 2] for at in range(len(word) - 1))


def nearest(word: str, candidates: tuple[str, ...], cutoff: float = 0.8) -> str | None:
    """The candidate that `word` is a near miss of."""
    word, known = word.strip().lower(), _letters(candidates)
    pairs = _pairs(word)
    # Comparing in full is slow, so only do it where many pairs of letters agree.
    likely = [
        name
        for name, (_, theirs) in known.items()
        if len(pairs & theirs) * 5 > len(pairs) + len(theirs)
    ]
    found = get_close_matches(word, likely, 1, cutoff)
    return known[found[0]][0] if found else None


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
