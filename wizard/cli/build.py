"""`build`: a document, or a command that sends it."""

import os
from typing import Annotated

import typer

from wizard.cli import options
from wizard.operations import build as operation
from wizard.operations.usage import Facts, format_named


@options.takes_route
def build(
    format_name: options.FormatName,
    *,
    facts: Facts,
    base: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Start from this document.")
    ] = None,
    settings: options.Settings = None,
    change: Annotated[
        bool, typer.Option("--change", help="Change a running task: only what differs.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="The change that undoes this one.")] = False,
    details: Annotated[
        list[str] | None,
        typer.Option("--detail", metavar="NAME=VALUE", help="Such as region=cn-hangzhou."),
    ] = None,
    kind: Annotated[
        str,
        typer.Option("--as", metavar="EXPORT", help="json, string, aliyun, terraform or python."),
    ] = "json",
) -> None:
    """Print a document. Findings go to standard error; with an error, nothing is printed."""
    wish = operation.Wish(
        format=format_named(format_name),
        facts=facts,
        values=options.pairs("--set", settings),
        source=None if base is None else options.read_file(base),
        change=change,
        undo=undo,
        details=options.pairs("--detail", details),
        export=kind,
        secrets=os.environ,
    )
    output, findings = operation.build(wish)
    options.report(findings)
    if output is None:
        raise typer.Exit(1)
    for note in output.notes:
        typer.echo(f"note: {note}", err=True)
    # As bytes, so that the export is UTF-8 whatever the terminal's encoding.
    typer.echo(output.text.encode(errors="surrogateescape"))
