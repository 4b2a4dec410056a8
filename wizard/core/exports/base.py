"""What an export is given and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.change import is_changed
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.undo import Undo, undo_of
from wizard.core.exports.launch import Launch
from wizard.core.findings import Finding
from wizard.core.messages import Message, PluralMessage, Sentences, Text
from wizard.core.paths import readable_path
from wizard.core.quoting import shortened
from wizard.core.task_evaluation import TaskEvaluation

if TYPE_CHECKING:
    from wizard.core.calls import Call

MAX_REASONS = 5


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    evaluation: TaskEvaluation
    format: Format  # the document to export
    secrets: Mapping[str, Json] = field(default_factory=dict)
    undo: bool = False
    keep_references: bool = False  # hand out `$secret` references for the receiver to fill

    @cached_property
    def result(self) -> Evaluation:
        return self.evaluation.of(self.format)

    @property
    def errors(self) -> list[Finding]:
        """The document's errors that stop this export. No team rule stops an undo."""
        return [error for error in self.result.errors if not (self.undo and error.rule)]

    @cached_property
    def undoing(self) -> Undo:
        return undo_of(self.result)

    @property
    def also_changed(self) -> list[Evaluation]:
        """The task's other documents that its change touches."""
        others = [each for each in self.evaluation.documents if each.format is not self.format]
        return [each for each in others if is_changed(each)]

    @property
    def outgoing(self) -> Json:
        """The document that is asked for, whether or not it is valid."""
        return self.undoing.document if self.undo else self.result.outgoing


class Pair(NamedTuple):
    """A value to type into a console, and where it goes."""

    label: str
    value: str
    group: str = ""
    copy_label: bool = False  # the label is typed too
    said: Text | str = ""  # what to show for a value that cannot be seen


class Output(NamedTuple):
    text: str
    notes: tuple[Text, ...] = ()
    pairs: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class DocumentExport:
    """An export that is the document itself, in some notation."""

    id: str
    title: Text
    suffix: str
    write: Callable[[ExportRequest, Json], Output]
    runnable: ClassVar[bool] = False


@dataclass(frozen=True)
class CommandExport:
    """An export that makes calls when it is run: in order, and none after one that fails."""

    id: str
    title: Text
    suffix: str
    write: Callable[[ExportRequest, list["Call"]], Output]
    # Says what the command buys, starts and bills. It returns None unless that creates a task.
    launch: Callable[[ExportRequest], Launch | None] = lambda request: None
    runnable: ClassVar[bool] = True


Export = DocumentExport | CommandExport


class ExportError(Exception):
    """Findings stand in the way of an export."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(Sentences(finding.text for finding in findings))
        self.findings = findings

    @property
    def summary(self) -> Text:
        reasons = []
        for finding in self.findings[:MAX_REASONS]:
            key = shortened(readable_path(finding.key), 120)
            with_key = Message("{key}: {reason}", key=key, reason=finding.text)
            reasons.append(with_key if key else finding.text)
        more = len(self.findings) - len(reasons)
        if more:
            reasons.append(
                PluralMessage(
                    "There is {count} more error.", "There are {count} more errors.", more
                )
            )
        return Sentences(reasons)


def refusal(code: str, text: Text, key: str = "") -> ExportError:
    return ExportError(Finding("error", code, key, text))
