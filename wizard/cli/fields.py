"""`fields` and `schema`: what applies to a route."""

import click

from wizard.cli import options
from wizard.core.catalog.model import Json
from wizard.core.documents.fields import list_fields
from wizard.core.jsontext import pretty
from wizard.operations.build import new_draft
from wizard.operations.usage import Facts, format_named, schema_for


@click.command()
@options.format_argument
@options.takes_route
@options.set_option
@options.json_option
def fields(format_name: str, facts: Facts, settings: tuple[str, ...], as_json: bool) -> None:
    """List the keys that apply to a route, given the values that are set."""
    fmt = format_named(format_name)
    result = new_draft(fmt, facts, options.pairs("--set", settings))
    options.report(f for f in result.findings if f.code != "missing")
    found = list_fields(result)
    if as_json:
        click.echo(pretty(found))
        return
    width = max((len(field["key"]) for field in found), default=0)
    for field in found:
        need = "required" if field["required"] else "optional"
        click.echo(f"{field['key']:{width}}  {need}  {field['label']}: {_allowed(field)}")
    if not found:
        click.echo(fmt.none_apply, err=True)


def _allowed(field: Json) -> str:
    if "choices" in field:
        return (" + " if field["type"] == "choices" else " | ").join(field["choices"])
    if "minimum" in field:
        top = f"to {field['maximum']}" if "maximum" in field else "or more"
        return f"{field['minimum']} {top} {field.get('unit', '')}".strip()
    return "secret" if field["secret"] else str(field["type"])


@click.command()
@options.format_argument
@options.takes_route
@click.option("--strict", is_flag=True, help="Also ask for required keys and refuse idle ones.")
def schema(format_name: str, facts: Facts, strict: bool) -> None:
    """Print a route's JSON Schema (2020-12)."""
    click.echo(pretty(schema_for(format_name, facts, strict)))
