"""`check`, `explain` and `diff`: the commands that read documents and change nothing."""

import sys
from typing import Annotated

import typer

from wizard.catalog.model import Format
from wizard.cli import options
from wizard.engine.diff import differences
from wizard.engine.jsontext import pretty
from wizard.engine.summary import other_lines, risky_defaults, summary
from wizard.engine.words import shortened
from wizard.opening import Opened, OpenError, open_document
from wizard.operations.check import as_it_stands, check_document
from wizard.operations.usage import Facts, UsageError, format_named

FormatOption = Annotated[
    str | None, typer.Option("--format", metavar="FORMAT", help="Default: told from the content.")
]
File = Annotated[str, typer.Argument(metavar="FILE", help="- is standard input.")]


@options.takes_route
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="- is standard input.")],
    *,
    format_name: FormatOption = None,
    facts: Facts,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Check documents as they stand. Rules that need a missing part of the route are skipped."""
    fmt = format_named(format_name) if format_name else None
    status, reports = 0, []
    for path in files:
        name = shortened(path, 4096)
        try:
            report = check_document(options.read_file(path), fmt, facts)
        except options.UnreadableError as error:
            typer.echo(f"Error: {error}", err=True)
            status = 2
            continue
        status = max(status, int(not report.passes(strict)))
        if as_json:
            reports.append({"path": name, **report.as_json()})
            continue
        for placed in report.findings:
            sys.stdout.write(f"{name}:{placed.line}: {options.finding_line(placed.finding)}\n")
    if as_json:
        typer.echo(pretty({"files": reports}))
    raise typer.Exit(status)


def _opened(path: str, fmt: Format | None = None) -> Opened:
    try:
        return open_document(options.read_file(path), fmt)
    except OpenError as error:
        line = options.finding_line(error.finding)
        typer.echo(f"{shortened(path, 4096)}:{error.line}: {line}", err=True)
        raise typer.Exit(1) from None


@options.takes_route
def explain(file: File, *, format_name: FormatOption = None, facts: Facts) -> None:
    """Say what each key of a document does."""
    result = as_it_stands(_opened(file, format_named(format_name) if format_name else None), facts)
    typer.echo(f"{result.format.title}: {result.route.headline}")
    for line in summary(result):
        default = f" (default: {line.default})" if line.default else ""
        typer.echo(f"\n{line.label}: {line.value}{default}\n  {line.key}\n  {line.effect}")
        if line.risk:
            typer.echo(f"  ! {line.risk}")
    for line in risky_defaults(result):
        typer.echo(f"\n{line.label}: {line.value} by default\n  ! {line.risk}")
    for line in other_lines(result):
        typer.echo(f"\n{line.label}: {line.value}\n  {line.effect}")
    raise typer.Exit(int(bool(result.errors)))


def diff(first: File, second: File, as_json: options.AsJson = False) -> None:
    """Compare what two documents mean. Quoting and order do not count; secrets are masked."""
    if first == second == "-":
        raise UsageError("Only one of the two can be standard input.")
    before = _opened(first)
    found = differences(before.format, before.document, _opened(second, before.format).document)
    if as_json:
        typer.echo(
            pretty({"format": before.format.id, "differences": [d.as_json() for d in found]})
        )
    for each in () if as_json else found:
        sign = {"added": "+", "removed": "-", "changed": "~"}[each.change]
        typer.echo(f"{sign} {shortened(each.key, 200)}: {' -> '.join(filter(None, each.texts))}")
    raise typer.Exit(int(bool(found)))
