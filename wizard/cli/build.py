"""`build`: a document from a route and values."""

import os
from typing import Annotated

import typer

from wizard.cli import options
from wizard.engine.draft import Draft
from wizard.engine.evaluate import evaluate
from wizard.engine.words import listed
from wizard.exports import ExportError, Order, export, exports_for


@options.takes_route
def build(
    format_name: options.FormatName,
    *,
    facts: options.Facts,
    settings: options.Settings = None,
    kind: Annotated[str, typer.Option("--as", metavar="EXPORT", help="json or string.")] = "json",
) -> None:
    """Print a document. Findings go to standard error; with an error, nothing is printed."""
    fmt = options.format_named(format_name)
    exports = exports_for(fmt)
    chosen = exports.get(kind.lower()) or options.wrong_usage(f"--as takes {listed(exports)}.")
    result = evaluate(Draft(fmt, options.route_for(fmt, facts), options.edits_for(fmt, settings)))
    options.check_route(result.route, whole=True)
    options.report(result.findings)
    try:
        output = export(chosen, Order(result, os.environ))
    except ExportError as error:
        options.report(f for f in error.findings if f not in result.findings)
        raise typer.Exit(1) from None
    typer.echo(output.text)
