"""A route: the facts that decide what applies. It may be partial."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from wizard.core.catalog.conditions import NOTHING, State
from wizard.core.catalog.model import Fact, Product, first_case
from wizard.core.findings import Finding
from wizard.core.near_miss import nearest
from wizard.core.quoting import listed, shown


@dataclass(frozen=True, eq=False)
class Route:
    product: Product
    given: Mapping[str, str]  # as asked for, tidied; without defaults
    state: State
    refused: Mapping[str, str]  # why a given fact was not understood
    findings: tuple[Finding, ...]

    @property
    def missing(self) -> list[Fact]:
        """The facts that must be given next."""
        facts = self.product.facts.values()
        return [f for f in facts if f.name not in self.state and f.when.holds(self.state)]

    @property
    def complete(self) -> bool:
        return not self.missing

    @property
    def values(self) -> dict[str, str]:
        """Every fact that has a value, defaults included, as it is written in an address."""
        return {
            name: _joined(fact, self.state[name])
            for name, fact in self.product.facts.items()
            if self.state.get(name)
        }

    @property
    def unused_facts(self) -> list[str]:
        """The given facts that this route has no use for, unless they only repeat a default."""
        facts = self.product.facts
        unused = (name for name in self.given if self.state.get(name) == NOTHING)
        return [n for n in unused if self.given[n] != first_case(facts[n].default, self.state)]

    @property
    def headline(self) -> str:
        text: str = first_case(self.product.headline, self.state)
        return re.sub(r"\{(.+?)\}", lambda match: self.label(match[1]) or "any database", text)

    @property
    def particulars(self) -> list[tuple[str, str]]:
        """The label and value of each fact that the headline does not already tell."""
        facts = (self.product.facts[name] for name in self.values)
        return [(fact.short, self.label(fact.name)) for fact in facts if fact.short]

    def label(self, name: str) -> str:
        return ", ".join(self.product.facts[name].labels(self.state.get(name, NOTHING)))

    def with_facts(self, facts: Mapping[str, str]) -> "Route":
        return make_route(self.product, {**self.given, **facts})

    def lists(self, fact: Fact, value: str) -> bool:
        """Whether choosing `value` keeps the route among those that the vendor lists."""
        earlier = _before(self.product, self.state, fact.name)
        if self.product.listed.holds(earlier) is False:
            return True  # an earlier choice is to blame
        chosen = {**earlier, fact.name: frozenset([value])}
        return self.product.listed.holds(chosen) is not False


def make_route(product: Product, given: Mapping[str, str]) -> Route:
    return _route(product, tuple((n, given[n][:200]) for n in product.facts if n in given))


@lru_cache(maxsize=256)
def _route(product: Product, asked: tuple[tuple[str, str], ...]) -> Route:
    given: dict[str, str] = {}
    refused: dict[str, str] = {}
    for name, text in asked:
        fact = product.facts[name]
        words = frozenset(re.findall(r"[^,\s]+", unicodedata.normalize("NFKC", text).lower()))
        if fault := _fault(fact, words, text):
            refused[name] = fault
        else:
            given[name] = _joined(fact, words)
    state: dict[str, frozenset[str]] = {}
    for name, fact in product.facts.items():
        applies = fact.when.holds(state)
        default = first_case(fact.default, state) if applies else None
        if applies is False:
            state[name] = NOTHING
        elif value := given.get(name) or default:
            state[name] = frozenset(value.split(","))
    return Route(product, given, state, refused, tuple(_findings(product, state)))


def _fault(fact: Fact, words: frozenset[str], text: str) -> str:
    allowed = tuple(choice.value for choice in fact.choices)
    wrong = sorted(words.difference(allowed))
    if not words:
        return f"{fact.label}: choose at least one of {listed(allowed)}."
    if not wrong and (fact.type == "many" or len(words) == 1):
        return ""
    guess = nearest(wrong[0], allowed, 0.7) if wrong else None
    hint = f"Did you mean {guess}?" if guess else f"Choose {listed(allowed)}."
    return f"{fact.label}: {shown(text)} is not known. {hint}"


def _joined(fact: Fact, values: frozenset[str]) -> str:
    return ",".join(choice.value for choice in fact.choices if choice.value in values)


def _before(product: Product, state: State, name: str) -> State:
    names = list(product.facts)
    return {each: state[each] for each in names[: names.index(name)] if each in state}


def _findings(product: Product, state: State) -> list[Finding]:
    found = [
        Finding(a.severity, a.code, "", a.message) for a in product.advice if a.when.holds(state)
    ]
    if product.listed.holds(state) is False:
        suspects = [f for f in product.facts.values() if f.unlisted and state.get(f.name)]
        blamed = next(
            fact
            for fact in reversed(suspects)
            if product.listed.holds(_before(product, state, fact.name)) is not False
        )
        found.insert(0, Finding("warning", "unlisted-route", "", blamed.unlisted))
    return found
