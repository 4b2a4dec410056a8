"""What an export is given and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.documents.draft import Evaluation
from wizard.core.findings import Finding


@dataclass(frozen=True)
class ExportRequest:
    result: Evaluation
    secrets: Mapping[str, Json] = field(default_factory=dict)
    details: Evaluation | None = None
    undo: bool = False
    keep_references: bool = False  # hand out `$secret` references for the receiver to fill


class Pair(NamedTuple):
    """A value to type into a console, and where it goes."""

    label: str
    value: str
    group: str = ""
    copy_label: bool = False  # the label is typed too
    said: str = ""  # what to show for a value that cannot be seen


class Output(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    details: tuple[str, ...] = ()  # those that this export has a place for
    pairs: tuple[Pair, ...] = ()


class Export(NamedTuple):
    id: str
    title: str
    suffix: str
    write: Callable[[ExportRequest, Json], Output]
    runnable: bool = False


class ExportError(Exception):
    def __init__(self, *findings: Finding) -> None:
        super().__init__(" ".join(finding.message for finding in findings))
        self.findings = findings

    @property
    def summary(self) -> str:
        return " ".join(
            f"{f.key[:120]}: {f.message}" if f.key else f.message for f in self.findings[:5]
        )


def refusal(code: str, message: str, key: str = "") -> ExportError:
    return ExportError(Finding("error", code, key, message))
