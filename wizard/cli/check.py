"""`check`, `explain` and `diff`: the commands that read documents and change nothing."""

import sys

import click

from wizard.cli import options
from wizard.core.catalog.model import Format
from wizard.core.documents.difference import UNCOMPARED, differences
from wizard.core.documents.summary import risky_defaults, summary, unknown_key_lines
from wizard.core.jsontext import pretty
from wizard.core.quoting import shortened
from wizard.operations.check import as_it_stands, check_document
from wizard.operations.opening import Opened, OpenError, open_document
from wizard.operations.usage import Facts, UsageError, format_named


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.FILE, metavar="FILE...")
@options.format_option
@options.takes_route
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.json_option
def check(
    files: tuple[str, ...], format_name: str | None, facts: Facts, strict: bool, as_json: bool
) -> None:
    """Check documents as they stand. Rules that need a missing part of the route are skipped."""
    fmt = format_named(format_name) if format_name else None
    status, reports = 0, []
    for path in files:
        name = shortened(path, 4096)
        try:
            report = check_document(options.read_file(path), fmt, facts)
        except options.UnreadableError as error:
            click.echo(f"Error: {error}", err=True)
            status = 2
            continue
        status = max(status, int(not report.passes(strict)))
        if as_json:
            reports.append({"path": name, **report.as_json()})
            continue
        for placed in report.findings:
            sys.stdout.write(f"{name}:{placed.line}: {options.finding_line(placed.finding)}\n")
    if as_json:
        click.echo(pretty({"files": reports}))
    sys.exit(status)


def _opened(path: str, fmt: Format | None = None) -> Opened:
    try:
        return open_document(options.read_file(path), fmt)
    except OpenError as error:
        line = options.finding_line(error.finding)
        click.echo(f"{shortened(path, 4096)}:{error.line}: {line}", err=True)
        sys.exit(1)


@click.command()
@click.argument("file", type=options.FILE)
@options.format_option
@options.takes_route
def explain(file: str, format_name: str | None, facts: Facts) -> None:
    """Say what each key of a document does."""
    result = as_it_stands(_opened(file, format_named(format_name) if format_name else None), facts)
    click.echo(f"{result.format.title}: {result.route.headline}")
    for line in summary(result):
        default = f" (default: {line.default})" if line.default else ""
        click.echo(f"\n{line.label}: {line.value}{default}\n  {line.key}\n  {line.effect}")
        if line.risk:
            click.echo(f"  ! {line.risk}")
    for line in risky_defaults(result):
        click.echo(f"\n{line.label}: {line.value} by default\n  ! {line.risk}")
    for line in unknown_key_lines(result):
        click.echo(f"\n{line.label}: {line.value}\n  {line.effect}")
    sys.exit(int(bool(result.errors)))


@click.command()
@click.argument("first", type=options.FILE, metavar="FILE")
@click.argument("second", type=options.FILE, metavar="FILE")
@options.json_option
def diff(first: str, second: str, as_json: bool) -> None:
    """Compare what two documents mean. Quoting and order do not count; secrets are masked."""
    if first == second == "-":
        raise UsageError("Only one of the two can be standard input.")
    before = _opened(first)
    after = _opened(second, before.format)
    found = differences(before.format, before.document, after.document)
    if (before.facts, before.details) != (after.facts, after.details):
        click.echo(f"note: {UNCOMPARED}", err=True)
    if as_json:
        click.echo(
            pretty({"format": before.format.id, "differences": [d.as_json() for d in found]})
        )
    for each in () if as_json else found:
        sign = {"added": "+", "removed": "-", "changed": "~"}[each.change]
        click.echo(f"{sign} {shortened(each.key, 200)}: {' -> '.join(filter(None, each.texts))}")
    sys.exit(int(bool(found)))
