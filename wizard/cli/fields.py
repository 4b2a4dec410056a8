"""`fields`: the keys that apply to a route."""

import typer

from wizard.catalog.model import Json
from wizard.cli import options
from wizard.engine.draft import Draft
from wizard.engine.evaluate import evaluate
from wizard.engine.fields import list_fields
from wizard.engine.jsontext import pretty


@options.takes_route
def fields(
    format_name: options.FormatName,
    *,
    facts: options.Facts,
    settings: options.Settings = None,
    as_json: options.AsJson = False,
) -> None:
    """List the keys that apply to a route, given the values that are set."""
    fmt = options.format_named(format_name)
    result = evaluate(Draft(fmt, options.route_for(fmt, facts), options.edits_for(fmt, settings)))
    options.check_route(result.route, whole=True)
    options.report(f for f in result.findings if f.code != "missing")
    found = list_fields(result)
    if as_json:
        typer.echo(pretty(found))
        return
    width = max((len(field["key"]) for field in found), default=0)
    for field in found:
        need = "required" if field["required"] else "optional"
        typer.echo(f"{field['key']:{width}}  {need}  {field['label']}: {_allowed(field)}")
    if not found:
        typer.echo(f"No key of {fmt.title} applies to this route.", err=True)


def _allowed(field: Json) -> str:
    if "choices" in field:
        return (" + " if field["type"] == "choices" else " | ").join(field["choices"])
    if "minimum" in field:
        top = f"to {field['maximum']}" if "maximum" in field else "or more"
        return f"{field['minimum']} {top} {field.get('unit', '')}".strip()
    return "secret" if field["secret"] else str(field["type"])
