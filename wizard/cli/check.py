"""`check`: the findings of every task in some files."""

import sys

import click

from wizard.cli import options, output
from wizard.cli.files import display_name, location_of, read_file
from wizard.cli.vendor_options import RouteCommand
from wizard.core.catalog.model import Format
from wizard.core.jsontext import pretty
from wizard.operations.check import Report, check_file, refuse_unknown_facts
from wizard.operations.usage import Facts, UsageError


@click.command(cls=RouteCommand)
@click.argument("files", nargs=-1, required=True, type=options.FILE, metavar="FILE...")
@options.format_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.json_option
def check(
    *, files: tuple[str, ...], fmt: Format | None, facts: Facts, strict: bool, as_json: bool
) -> None:
    """Check files as they stand. Rules that need a missing part of the route are skipped."""
    refuse_unknown_facts(facts, fmt)
    status = 0
    reports = []
    for path in files:
        report = _report_on(path, fmt, facts)
        if report is None:
            status = 2
            continue
        if not report.passes(strict=strict):
            status = max(status, 1)
        if as_json:
            reports.append({"path": display_name(path), **report.as_json()})
        else:
            _print_report(display_name(path), report)
    if as_json:
        click.echo(pretty({"files": reports}))
    sys.exit(status)


def _report_on(path: str, fmt: Format | None, facts: Facts) -> Report | None:
    """Return the file's report, or say why there is none. One file never stops the others."""
    try:
        data = read_file(path)
    except UsageError as error:
        output.print_usage_error(error)
        return None
    try:
        return check_file(data, fmt, facts, location_of(path))
    except UsageError as error:
        output.print_usage_error(error, path)
        return None


def _print_report(name: str, report: Report) -> None:
    for task, finding in report.findings:
        shown_task = task if report.tasks > 1 else ""
        line = output.finding_line(finding, main_format=report.format, task=shown_task)
        sys.stdout.write(f"{name}:{finding.line}: {line}\n")
