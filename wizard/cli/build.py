"""`build`: a document, or a command that sends it."""

import os
import sys

import click

from wizard.cli import options
from wizard.core.exports.export import exports_for
from wizard.operations import build as operation
from wizard.operations.usage import Facts, format_named


def _complete_export(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    named = options.format_so_far(ctx)
    return [n for n in exports_for(format_named(named)) if n.startswith(typed)] if named else []


@click.command()
@options.format_argument
@options.takes_route
@click.option("--from", "base", type=options.FILE, metavar="FILE", help="Start from this document.")
@options.set_option
@click.option("--jdbc", metavar="STRING", help="A JDBC URL or parameter string, for datafusion.")
@click.option("--change", is_flag=True, help="Change a running task: only what differs.")
@click.option("--undo", is_flag=True, help="The change that undoes this one.")
@click.option(
    "--detail", "details", multiple=True, metavar="NAME=VALUE", help="Such as region=cn-hangzhou."
)
@click.option(
    "--as",
    "kind",
    default="json",
    metavar="EXPORT",
    shell_complete=_complete_export,
    help="json (default), string, aliyun, terraform, python, curl or text.",
)
def build(
    *,
    format_name: str,
    facts: Facts,
    base: str | None,
    settings: tuple[str, ...],
    jdbc: str | None,
    change: bool,
    undo: bool,
    details: tuple[str, ...],
    kind: str,
) -> None:
    """Print a document. Findings go to standard error; with an error, nothing is printed."""
    wish = operation.BuildRequest(
        format=format_named(format_name),
        facts=facts,
        values=options.pairs("--set", settings),
        source=None if base is None else options.read_file(base),
        pasted=jdbc,
        change=change,
        undo=undo,
        details=options.pairs("--detail", details),
        export=kind,
        secrets=os.environ,
    )
    output, findings = operation.build(wish)
    options.report(findings)
    if output is None:
        if findings[-1].code == "missing-secret":
            click.echo("note: Set each as an environment variable.", err=True)
        sys.exit(1)
    for note in output.notes:
        click.echo(f"note: {note}", err=True)
    # As bytes, so that the export is UTF-8 whatever the terminal's encoding.
    click.echo(output.text.encode(errors="surrogateescape"))
