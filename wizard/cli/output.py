"""How findings, notes and errors are printed. Scripts read these lines, so their frame is fixed."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from wizard.cli.files import display_name
from wizard.core.findings import Finding
from wizard.core.messages import Text
from wizard.core.paths import readable_path
from wizard.core.quoting import shortened
from wizard.core.readers.opened import OpenError
from wizard.operations.usage import UsageError


def finding_line(finding: Finding, *, main_format: str | None = None, task: str = "") -> str:
    subject = finding_subject(finding, main_format=main_format, task=task)
    return ": ".join([finding.severity, *subject, f"{finding.message} [{finding.code}]"])


def finding_subject(finding: Finding, *, main_format: str | None, task: str) -> list[str]:
    """Return the task and the key. A key outside the main document has its document in front."""
    key = finding.key
    if key and finding.document not in ("", key, main_format):
        key = f"{finding.document}/{key}"
    return [shortened(part, 120) for part in (task, readable_path(key)) if part]


def print_findings(findings: Iterable[Finding], main_format: str) -> None:
    for finding in findings:
        click.echo(finding_line(finding, main_format=main_format), err=True)


def print_finding_in_file(path: str, finding: Finding) -> None:
    place = display_name(finding.file or path)
    if finding.line is not None:
        place = f"{place}:{finding.line}"
    if finding.file and finding.column:
        place = f"{place}:{finding.column}"
    click.echo(f"{place}: {finding_line(finding)}", err=True)


def print_notes(notes: Iterable[Text]) -> None:
    for note in notes:
        click.echo(f"note: {note}", err=True)


def print_error(text: Text | str) -> None:
    click.echo(f"Error: {text}", err=True)


def print_usage_error(error: UsageError, path: str = "") -> None:
    print_error(usage_text(error, path))


def usage_text(error: UsageError, path: str) -> str:
    where = f"{display_name(path)}: " if path else ""
    return where + error.worded(lambda name: f"--{name}")


@contextmanager
def exit_if_unopenable(path: str) -> Iterator[None]:
    """Print why the file at `path` cannot be opened, and exit with 1."""
    try:
        yield
    except OpenError as error:
        print_finding_in_file(path, error.finding)
        sys.exit(1)
