"""The report of `--json`."""

import click

from wizard.cli.checking.results import FileResult, Summary
from wizard.cli.files import display_name
from wizard.core.jsontext import pretty


def write(files: list[FileResult], summary: Summary) -> None:
    listed = [{"path": display_name(file.path), **file.report.as_json()} for file in files]
    click.echo(pretty({"files": listed, "summary": summary._asdict()}))
