"""What `pull` prints: its progress, what went wrong, and a summary."""

import sys
from collections.abc import Hashable
from dataclasses import dataclass, field

import click

from wizard.cli.checking.progress import Progress
from wizard.cli.files import display_name
from wizard.core.catalog.model import Severity
from wizard.core.messages import Message, PluralMessage, Sentences, Text
from wizard.core.quoting import shortened
from wizard.vendors.dts.live.failures import CloudError

TASKS_BETWEEN_LINES = 20  # of progress, in a log
ORDER = ("note", "warning", "error")  # the gravest comes last, where it is seen


@dataclass
class _Problem:
    severity: Severity
    text: Text
    subjects: list[str] = field(default_factory=list)


class Report:
    def __init__(self) -> None:
        self.listed = 0
        self.read = 0
        self.not_read = 0
        self.whole = 0
        self.partial = 0
        self._problems: dict[Hashable, _Problem] = {}
        self._progress = Progress()

    @property
    def has_errors(self) -> bool:
        return any(problem.severity == "error" for problem in self._problems.values())

    def add(self, severity: Severity, subject: str, text: Text, kind: Hashable = None) -> None:
        """Note a problem. Those of one `kind`, or with one text, share a line."""
        problem = self._problems.setdefault((severity, kind or text), _Problem(severity, text))
        if subject and subject not in problem.subjects:
            problem.subjects.append(subject)

    def add_failure(self, severity: Severity, subject: str, lead: Text, error: CloudError) -> None:
        # Two refusals with one code differ in their request IDs, and one of those is enough.
        kind = (lead, error.code) if error.code else None
        self.add(severity, subject, Sentences([lead, error.text]), kind)

    def show_progress(self) -> None:
        done = self.read + self.not_read
        text = Message("Tasks read: {done} of {listed}", done=done, listed=self.listed)
        self._progress.show(text)
        if not sys.stderr.isatty() and done % TASKS_BETWEEN_LINES == 0:
            click.echo(str(text), err=True)

    def print_problems(self) -> None:
        self._progress.close()
        lines = []
        for problem in self._problems.values():
            subjects = ", ".join(shortened(subject, 120) for subject in sorted(problem.subjects))
            line = ": ".join(filter(None, [problem.severity, subjects, str(problem.text)]))
            lines.append((ORDER.index(problem.severity), line))
        for _, line in sorted(lines):
            click.echo(line, err=True)

    def summary(self, folder: str) -> Text:
        written = self.whole + self.partial
        sentences = [
            PluralMessage(
                "Pulled {count} task into {folder}.",
                "Pulled {count} tasks into {folder}.",
                written,
                folder=display_name(folder),
            )
        ]
        if self.partial:
            partial = PluralMessage(
                "{count} file lacks a part.", "{count} files lack a part.", self.partial
            )
            sentences.append(partial)
        if missing := self.listed - written:
            not_written = PluralMessage(
                "{count} task was not written.", "{count} tasks were not written.", missing
            )
            sentences.append(not_written)
        return Sentences(sentences)
