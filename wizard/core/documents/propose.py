"""Proposes a route from the keys that a document has."""

from wizard.core.catalog.conditions import NOTHING, Condition, State, token
from wizard.core.catalog.model import Fact, Format, Json, Parameter
from wizard.core.documents import flatten
from wizard.core.route import Route
from wizard.core.values import value_type_of

SWITCHED_OFF = ("false", "n", "no", "off")


def proposed(fmt: Format, document: Json, route: Route) -> Route:
    """Return `route`, with each open fact answered if one answer suits the keys best."""
    conditions = []
    for key, value in flatten.read(fmt, document).values.items():
        parameter = fmt.parameters[key]
        choice = parameter.choice(token(value))
        if choice:
            route = route.with_facts({**choice.implies, **route.given})
        if not _is_evidence(parameter, value):
            continue
        conditions.append(parameter.when.both(choice.when) if choice else parameter.when)
    route = _with_best_answers(route, conditions)
    # Once more, since a later answer can settle an earlier question.
    return _with_best_answers(route, conditions)


def _is_evidence(parameter: Parameter, value: Json) -> bool:
    """Return whether someone chose `value`. A service also writes keys that a task never uses."""
    value_type = value_type_of(parameter)
    if value in ("", None, [], {}) or value_type.is_empty(value):
        return False
    spelling = token(value)
    if parameter.choices and spelling.lower() in SWITCHED_OFF:
        return False
    return parameter.default not in (spelling, value_type.display(parameter, value))


def _with_best_answers(route: Route, conditions: list[Condition]) -> Route:
    for fact in route.product.facts.values():
        if fact.name in route.given or fact.type == "many":
            continue
        if fact.when.holds(route.state) is False:
            continue
        answer = _best_answer(fact, route, conditions)
        if answer:
            route = route.with_facts({fact.name: answer})
    return route


def _best_answer(fact: Fact, route: Route, conditions: list[Condition]) -> str | None:
    """Return the answer that rules out the fewest conditions, or None to leave the fact alone."""
    scores = {}
    for choice in fact.choices:
        state = _state_without_defaults(route.with_facts({fact.name: choice.value}))
        possible = [condition for condition in conditions if condition.holds(state) is not False]
        scores[choice.value] = len(possible)
    top_score = max(scores.values())
    best = [answer for answer, score in scores.items() if score == top_score]
    default = route.values.get(fact.name)
    if default:
        return None if default in best else best[0]
    return best[0] if len(best) == 1 else None


def _state_without_defaults(route: Route) -> State:
    """Return what is certain. A default is only an assumption, and must not count against a key."""
    return {
        name: values
        for name, values in route.state.items()
        if name in route.given or values == NOTHING
    }
