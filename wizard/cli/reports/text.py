"""One line for each finding. Scripts read these lines, so their frame is fixed."""

import sys

from wizard.cli.checking.results import FileResult, Summary
from wizard.cli.files import display_name
from wizard.cli.output import finding_line
from wizard.core.messages import Message, PluralMessage, Text
from wizard.operations.check import TaskFinding

# Code can have hundreds of these, and there is nothing to correct.
ROUTINE_CODES = ("unresolved", "no-task")


def write(files: list[FileResult], summary: Summary) -> None:
    # Routine notes come first, since the end is what a terminal and a CI log show.
    for wants_routine in (True, False):
        for file in files:
            for each in file.findings:
                if is_routine(each) == wants_routine:
                    sys.stdout.write(f"{line_of(file, each)}\n")


def is_routine(each: TaskFinding) -> bool:
    return each.finding.severity == "note" and each.finding.code in ROUTINE_CODES


def line_of(file: FileResult, each: TaskFinding) -> str:
    finding = each.finding
    is_in_code = each.is_in_code or bool(finding.file)
    place = display_name(file.path)
    if not file.is_folder:
        place += f":{finding.line}"
    if is_in_code:
        place += f":{finding.column or 1}"
    task = each.task if is_in_code or file.tasks > 1 else ""
    return f"{place}: {finding_line(finding, main_format=each.main_format, task=task)}"


def summary_line(summary: Summary) -> Text:
    files, tasks, findings, errors, warnings, notes, unresolved = summary
    return Message(
        "{files}, {tasks}, {findings} ({errors}, {warnings}, {notes}), {unresolved}.",
        files=PluralMessage("{n} file", "{n} files", files, n=files),
        tasks=PluralMessage("{n} task", "{n} tasks", tasks, n=tasks),
        findings=PluralMessage("{n} finding", "{n} findings", findings, n=findings),
        errors=PluralMessage("{n} error", "{n} errors", errors, n=errors),
        warnings=PluralMessage("{n} warning", "{n} warnings", warnings, n=warnings),
        notes=PluralMessage("{n} note", "{n} notes", notes, n=notes),
        unresolved=PluralMessage(
            "{n} unresolved value", "{n} unresolved values", unresolved, n=unresolved
        ),
    )
