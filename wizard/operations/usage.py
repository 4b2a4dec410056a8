"""Turns a caller's names into formats and routes, or says what is wrong with them."""

from collections.abc import Mapping

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.schema import json_schema
from wizard.core.quoting import listed, shown
from wizard.core.route import Route, make_route
from wizard.vendors import find_format, format_ids

Facts = Mapping[str, str]


class UsageError(Exception):
    pass


def format_named(name: str) -> Format:
    if found := find_format(name.strip().lower()):
        return found
    known = listed(format_ids())
    raise UsageError(f"There is no format {shown(name)}. Choose {known}.")


def route_for(fmt: Format, facts: Facts, implied: Facts | None = None) -> Route:
    """The route of `facts`, over any that a request or reply `implied`."""
    if foreign := [shown(f"--{name}") for name in facts if name not in fmt.product.facts]:
        raise UsageError(f"The format {fmt.id} does not take {listed(foreign)}.")
    route = make_route(fmt.product, {**(implied or {}), **facts})
    if route.refused:
        raise UsageError(" ".join(map(str, route.refused.values())))
    return route


def check_route(route: Route, facts: Facts, whole: bool) -> None:
    """Refuse `facts` that the route has no use for and, if it must be `whole`, any gap in it."""
    if idle := [f"--{name}" for name in route.unused_facts if name in facts]:
        raise UsageError(f"This route does not take {listed(idle)}.")
    if whole and not route.complete:
        missing = listed((f"--{fact.name}" for fact in route.missing), "and")
        raise UsageError(f"The route needs {missing}.")


def schema_for(format_name: str, facts: Facts, strict: bool) -> dict[str, Json]:
    fmt = format_named(format_name)
    route = route_for(fmt, facts)
    check_route(route, facts, whole=False)
    return json_schema(fmt, route, strict)
