"""What a route settles before any value is known, worked out once for each route."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wizard.core.catalog.conditions import NOTHING, State
from wizard.core.catalog.model import Format
from wizard.core.route import Route


class Applicability(NamedTuple):
    # The parameters that the route does not rule out. Each maps to True if the route alone makes
    # it apply, and to None if that depends on a value, or on a fact that is still open.
    possible: Mapping[str, bool | None]
    state: State  # the route's facts, and NOTHING for each key that it rules out


@lru_cache(maxsize=128)
def applicability_for(fmt: Format, route: Route) -> Applicability:
    state = dict(route.state)
    possible: dict[str, bool | None] = {}
    for key, parameter in fmt.parameters.items():
        applies = parameter.when.holds(state)
        if applies is False:
            state[key] = NOTHING
        else:
            possible[key] = applies
    return Applicability(possible, state)
