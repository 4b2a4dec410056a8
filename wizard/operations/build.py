"""Builds one export from a route, values and, optionally, an opened document."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.draft import Draft, Evaluation, Intent
from wizard.core.documents.evaluate import evaluate
from wizard.core.exports.base import ExportError, ExportRequest, Output
from wizard.core.exports.export import export, exports_for
from wizard.core.findings import Finding, errors_in
from wizard.core.quoting import listed, shown
from wizard.core.route import Route
from wizard.core.vendor import Pasted
from wizard.operations.opening import Opened, OpenError, open_document
from wizard.operations.usage import Facts, UsageError, check_route, route_for


@dataclass(frozen=True)
class BuildRequest:
    format: Format
    facts: Facts
    values: Mapping[str, Json] = field(default_factory=dict)
    source: bytes | str | None = None
    pasted: str | None = None  # for the format's paste box: JDBC text
    change: bool = False
    undo: bool = False
    details: Mapping[str, Json] = field(default_factory=dict)
    export: str = "json"
    secrets: Mapping[str, Json] = field(default_factory=dict)


class Built(NamedTuple):
    output: Output | None  # None when a finding stands in the way
    findings: list[Finding]


def spelt_keys(fmt: Format, values: Mapping[str, Json]) -> dict[str, Json]:
    """`values` with each key in the catalog's letter case."""
    spelt = {key.lower(): key for key in (*fmt.unlisted, *fmt.parameters, *fmt.containers)}
    for rows in fmt.unknown_key_fields:  # a prefix need not be typed
        spelt = {key.removeprefix(rows.prefix): whole for key, whole in spelt.items()} | spelt
    for key in values if fmt.containers[""].entries else ():
        if "/" not in key and not key.startswith("["):
            homes = [home for home, p in fmt.parameters.items() if p.name.lower() == key.lower()]
            hint = f", as in {listed(homes)}" if homes else ""
            raise UsageError(f"Write {shown(key)} with its module and a slash in front{hint}.")
    return {spelt.get(key.lower(), key): value for key, value in values.items()}


def new_draft(fmt: Format, facts: Facts, values: Mapping[str, Json]) -> Evaluation:
    result = evaluate(Draft(fmt, route_for(fmt, facts), spelt_keys(fmt, values)))
    check_route(result.route, facts, whole=True)
    return result


def build(wish: BuildRequest) -> Built:
    fmt, exports = wish.format, exports_for(wish.format)
    kind = exports.get(wish.export.strip().lower())
    if kind is None:
        raise UsageError(f"For {fmt.id}, --as takes {listed(exports)}.")
    if wish.change and not fmt.product.changes:
        raise UsageError(f"The format {fmt.id} is always whole, so it does not take --change.")
    if wish.undo and not (wish.change and wish.source is not None):
        raise UsageError("--undo needs --change, and --from for the baseline.")
    try:
        opened = Opened(fmt, None) if wish.source is None else open_document(wish.source, fmt)
    except OpenError as error:
        return Built(None, [error.finding])
    creating = wish.source is None or kind.runnable
    intent: Intent | None = "change" if wish.change else "create" if creating else None
    route = route_for(fmt, wish.facts, opened.facts)
    pasted = _pasted(wish, route)
    if errors_in(pasted.findings):
        return Built(None, pasted.findings)
    edits = pasted.edits | spelt_keys(fmt, wish.values)
    result = evaluate(Draft(fmt, route, edits, opened.document, intent, running=opened.running))
    check_route(result.route, wish.facts, whole=intent == "create" or wish.source is None)
    details = _details(wish, result.route, opened, intent)
    findings = [*opened.findings, *pasted.findings, *result.findings]
    given = spelt_keys(details.format, wish.details)
    findings += [f for f in details.findings if f.key in given]
    try:
        return Built(
            export(kind, ExportRequest(result, wish.secrets, details, wish.undo)), findings
        )
    except ExportError as error:
        said = set(map(id, findings))
        return Built(None, findings + [f for f in error.findings if id(f) not in said])


def _pasted(wish: BuildRequest, route: Route) -> Pasted:
    if wish.pasted is None:
        return Pasted({}, [])
    paste = wish.format.paste and wish.format.paste.read
    if paste is None:
        raise UsageError(f"The format {wish.format.id} does not take --jdbc.")
    check_route(route, wish.facts, whole=True)
    return paste(wish.format, route, wish.pasted)


def _details(wish: BuildRequest, route: Route, opened: Opened, intent: Intent | None) -> Evaluation:
    form = wish.format.product.details
    given = spelt_keys(form, wish.details)
    if unknown := [shown(name) for name in given if name not in form.parameters]:
        known = listed(form.parameters) or "nothing for this format"
        raise UsageError(f"There is no detail {listed(unknown)}. --detail takes {known}.")
    return evaluate(Draft(form, route, opened.details_for(intent) | given, intent=None))
