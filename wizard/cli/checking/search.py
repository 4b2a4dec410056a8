"""Checks the files that nobody named: those in a folder, and those in a named file's module."""

from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from wizard.cli.checking.candidates import ENDINGS, Sieve, Sign, has_wanted_name, read_candidate
from wizard.cli.checking.one_file import report_on
from wizard.cli.checking.run import TERRAFORM_ENDINGS, Run
from wizard.cli.checking.walk import Skipped, Walked, walk
from wizard.core.catalog.model import Severity
from wizard.core.findings import Finding
from wizard.core.limits import MAX_FILE_BYTES
from wizard.core.messages import Message
from wizard.operations.check import Report, report_of
from wizard.sources.files import Location, Repository, UnreadableError

NO_TASK_IN_FOLDER = Message("This folder holds no task that the wizard checks.")
COMMAND_ELSEWHERE = Message(
    "Commands are not checked in this kind of file. Move this one to a shell script."
)


class Checked(NamedTuple):
    path: str
    report: Report
    sign: Sign


class Search:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.sieve = Sieve()
        self.checked: list[Checked] = []
        self.tasks_by_file = dict(run.named)  # of each file that was looked into
        self.repositories = set(run.repositories.values())
        self.files_seen = 0

    def check(self) -> None:
        empty = [folder for folder in self.run.folders if not self._check_folder(folder)]
        drawn_on = {str(path) for each in self.repositories for path in each.drawn_on}
        for path, report, sign in self.checked:
            # Such a file was checked as a part of its task, whose route is known.
            if sign is not Sign.CODE and realpath(path) in drawn_on:
                continue
            self.run.results.add(path, report)
        if self.run.choices.task_name is None:
            for folder in empty:
                finding = Finding("error", "no-task", "", NO_TASK_IN_FOLDER, line=1)
                self.run.results.add_unchecked(str(folder.folder), finding, is_folder=True)
        self._check_modules_of_named_files()

    def _check_folder(self, repository: Repository) -> bool:
        """Check a folder, and return whether it has a task, or a file that may hold one."""
        holds_task = False
        for found in walk(repository, has_wanted_name):
            self.files_seen += 1
            self.run.progress.show(Message("Files searched: {count}", count=self.files_seen))
            if isinstance(found, Skipped):
                self._name_as_unread(found, "warning" if found.is_folder else "note")
            else:
                holds_task |= self._check_if_candidate(found)
        return holds_task

    def _check_if_candidate(self, found: Walked) -> bool:
        path, repository = found
        try:
            data = read_candidate(path)
        except OSError as error:
            cause = Message("{cause}", cause=error.strerror or "")
            self._name_as_unread(Skipped(path, cause, is_folder=False), "warning")
            return False
        sign = self.sieve.sign_in(path.rpartition("/")[2], data)
        if sign is None:
            self._name_command(path, data)
            return False
        identity = self.run.identity_of(path)
        if identity in self.tasks_by_file:
            return self.tasks_by_file[identity] > 0
        self.repositories.add(repository)
        report = self._report_on(Location(Path(path), repository), data, sign)
        self.tasks_by_file[identity] = report.tasks
        if report.tasks or report.findings:
            self.checked.append(Checked(path, report, sign))
        return report.tasks > 0 or not report.passes(strict=False)

    def _report_on(self, location: Location, data: bytes, sign: Sign) -> Report:
        report = report_on(data[: MAX_FILE_BYTES + 1], location, self.run.choices, is_named=False)
        kept = []
        for each in report.findings:
            finding = each.finding
            # A reader that gives a finding its file has taken the file for one of ours.
            is_claimed = report.tasks or finding.file or finding.code == "not-checked"
            if finding.code == "no-task" or (sign is Sign.WEAK and not is_claimed):
                continue
            if finding.code == "unrecognised":  # such as a request of an older API
                finding = finding._replace(severity="note", code="not-checked")
            kept.append(each._replace(finding=finding))
        return report._replace(findings=kept)

    def _name_command(self, path: str, data: bytes) -> None:
        if line := self.sieve.line_with_command(path.rpartition("/")[2], data):
            finding = Finding("note", "not-checked", "", COMMAND_ELSEWHERE, line=line, file=path)
            self.run.results.add(path, report_of(finding))

    def _name_as_unread(self, skipped: Skipped, severity: Severity) -> None:
        if skipped.is_folder or skipped.path.lower().endswith(ENDINGS):
            text = Message("This was not read: {cause}.", cause=skipped.cause)
            finding = Finding(severity, "not-checked", "", text, line=1)
            self.run.results.add_unchecked(skipped.path, finding, is_folder=skipped.is_folder)

    def _check_modules_of_named_files(self) -> None:
        """Add the findings that stand in a named file, of the tasks that draw on it."""
        named = {realpath(location.path) for location in self.run.named_with_values}
        modules = {each.path.parent: each.repository for each in self.run.named_with_values}
        for module, repository in modules.items():
            for name in repository.names_in(module):
                if name.lower().endswith(TERRAFORM_ENDINGS):
                    report = self._report_on_neighbour(Location(module / name, repository))
                    for each in report.findings:
                        if each.finding.file and realpath(each.finding.file) in named:
                            self.run.results.add(each.finding.file, Report(None, 0, [each]))

    def _report_on_neighbour(self, location: Location) -> Report:
        nothing = Report(None, 0, [])
        if self.run.identity_of(str(location.path)) in self.tasks_by_file:
            return nothing
        try:
            data = location.repository.read(location.path).text.encode()
        except UnreadableError:
            return nothing
        if self.sieve.sign_in(location.path.name, data) is not Sign.CODE:
            return nothing
        return self._report_on(location, data, Sign.CODE)
