"""Workflow commands, which GitHub Actions shows as annotations.

Every line is a command. In a plain line, the runner would obey a `##[...]` in the user's text.
"""

import os
import sys

from wizard.cli.checking.results import FileResult, Summary
from wizard.cli.reports.repository_paths import path_in_repository
from wizard.cli.reports.text import is_routine, line_of
from wizard.core.findings import RANK
from wizard.core.messages import Message
from wizard.operations.check import TaskFinding

COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
DATA_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = DATA_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})
ROUTINE_NOTES = Message("Unresolved values, and files with no task")


def write(files: list[FileResult], summary: Summary) -> None:
    # A step shows only its first ten annotations of each kind, so the worst come first.
    findings = [(file, each) for file in files for each in file.findings]
    findings.sort(key=lambda pair: RANK[pair[1].finding.severity])
    paths = {file.path: _file_property(file) for file in files if file.findings}
    routine = []
    for file, each in findings:
        line = _annotation(file, each, paths[file.path])
        if is_routine(each):
            routine.append(line)
        else:
            sys.stdout.write(line)
    if routine:
        # The log shows a group folded.
        sys.stdout.writelines([command("group", str(ROUTINE_NOTES)), *routine, command("endgroup")])


def command(name: str, data: str = "", **properties: object) -> str:
    """Return one line, with its end. A property that is None is left out."""
    pairs = [
        f"{key}={str(value).translate(PROPERTY_ESCAPES)}"
        for key, value in properties.items()
        if value is not None
    ]
    head = f"{name} {','.join(pairs)}" if pairs else name
    return f"::{head}::{data.translate(DATA_ESCAPES)}\n"


def _annotation(file: FileResult, each: TaskFinding, path: str | None) -> str:
    finding = each.finding
    return command(
        COMMANDS[finding.severity],
        line_of(file, each),  # the log shows no property, so the text has the place too
        file=path,
        line=finding.line if path else None,
        col=finding.column if path else None,
        title=finding.code,
    )


def _file_property(file: FileResult) -> str | None:
    if file.is_folder or file.path == "-":
        return None
    path = path_in_repository(file.path).as_posix()
    return os.fsencode(path).decode(errors="replace")
