"""What a document's keys imply about its route."""

from wizard.core.catalog.conditions import Condition, token
from wizard.core.catalog.model import Fact, Format, Json
from wizard.core.documents import flatten
from wizard.core.route import Route


def proposed(fmt: Format, document: Json, route: Route) -> Route:
    """`route` with each open fact for which one answer suits more of the keys than any other."""
    conditions = []
    for key, value in flatten.read(fmt, document).values.items():
        parameter = fmt.parameters[key]
        choice = parameter.choice(token(value))
        if choice:
            route = route.with_facts({**choice.implies, **route.given})
        if value != "":
            conditions.append(parameter.when.both(choice.when) if choice else parameter.when)
    # Twice, since a later answer can settle an earlier question.
    for fact in [*fmt.product.facts.values()] * 2:
        asked = fact.when.holds(route.state) is not False
        if fact.name in route.given or fact.type == "many" or not asked:
            continue
        if answer := _best(fact, route, conditions):
            route = route.with_facts({fact.name: answer})
    return route


def _best(fact: Fact, route: Route, conditions: list[Condition]) -> str | None:
    scores = {}
    for choice in fact.choices:
        trial = route.with_facts({fact.name: choice.value})
        # A default is only an assumption, and must not count against a key.
        state = {name: got for name, got in trial.state.items() if name in trial.given or not got}
        scores[choice.value] = sum(each.holds(state) is not False for each in conditions)
    best = [value for value, score in scores.items() if score == max(scores.values())]
    default = route.values.get(fact.name)
    if default:
        return None if default in best else best[0]
    return best[0] if len(best) == 1 else None
