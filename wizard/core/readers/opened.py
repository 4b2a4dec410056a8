"""What a reader gives back: tasks, with the place of each value, or a refusal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.findings import Finding, Place
from wizard.core.messages import Text
from wizard.core.paths import JsonPath, unescaped
from wizard.core.readers.positions import Places
from wizard.core.route import make_route
from wizard.core.task import Task

# Starts a script that undoes a change. Shell, Python and HCL all read it as a comment.
UNDO_MARK = "# UNDO: this is not the change."
# These findings are about a key itself. Any other is about its value.
ABOUT_THE_KEY = (
    "unknown-key",
    "misplaced-key",
    "not-applicable",
    "added-by-service",
    "unchecked",
    "set-by-plugin",
    "wrong-scope",
)


class OpenError(Exception):
    """A file cannot be opened. Nothing is ever repaired by guessing."""

    def __init__(
        self, code: str, text: Text, line: int = 1, column: int | None = None, file: str = ""
    ) -> None:
        super().__init__(text)
        self.finding = Finding("error", code, "", text, line=line, column=column, file=file)


class UnrecognisedError(OpenError):
    """A file is not ours. The text says what it seems to be, and what to do."""

    def __init__(self, text: Text) -> None:
        super().__init__("unrecognised", text)


class OpenFact(NamedTuple):
    """What code says of a fact of the route that it settles only at run time."""

    names: list[str]  # of the stand-ins that it waits for
    known_choices: Mapping[str, bool]  # of a fact with several answers: whether each is on


@dataclass(frozen=True, kw_only=True)
class OpenedTask:
    task: Task  # its intent is what the file most likely means, if it tells
    format: Format  # the document that the file is mainly about
    positions: Places
    # Where things stand in the file: "" is the task, FORMAT a document, and FORM/KEY a detail.
    places: Mapping[str, JsonPath] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()  # about the reading itself
    is_lone_document: bool = False  # the file says nothing about the rest of the task
    is_in_code: bool = False  # in Terraform, a template or a script, which itself sends it
    is_fragment: bool = False  # it is cut from code, which may give the task more
    is_partial: bool = False  # it cannot or need not give every key, so none is missing
    is_variant: bool = False  # an earlier task's code, with other variables
    is_sensitive: bool = False  # any of its values may be a secret, so no report quotes one
    is_change: bool = False  # a call that sets a part of a running task, and leaves the rest
    is_undo: bool = False  # such a call, in a script that the wizard wrote to take a change back
    is_running: bool = False  # the vendor itself describes the task, as it is now
    is_default: bool = False  # the file is about this task, and its others only come along
    # How such a task runs, in the vendor's own terms. It is never compared or saved.
    state: Mapping[str, Json] = field(default_factory=dict)
    unread: tuple[str, ...] = ()  # formats that the task has, and that its file says it lacks
    progress: tuple[str, ...] = ()  # details that move by themselves as the task runs
    more_arguments: tuple[str, ...] = ()  # stand-ins for code such as `**options`
    # The files such as prod.tfvars with which Terraform would make just this task.
    variable_files: tuple[str, ...] = ()
    open_facts: Mapping[str, OpenFact] = field(default_factory=dict)
    name: str = ""
    id: str = ""  # the vendor's, which tells apart tasks of the same name
    other_names: tuple[str, ...] = ()  # that it can also be asked for by

    @property
    def document(self) -> Json:
        return self.task.documents.get(self.format.id)

    @property
    def files(self) -> set[str]:
        """The files on the disk in which code writes the task's call and its documents."""
        if not self.is_in_code:
            return set()
        documents = [self.places[name] for name in self.task.documents if name in self.places]
        places = [self.positions.place_at(path, is_about_value=True) for path in documents]
        places.append(self.positions.place_at(()))
        return {place.file for place in places if place.file}

    def goes_by(self, name: str | None) -> bool:
        """Return whether `name` is one of the task's names, or its ID."""
        return bool(name) and name in (self.name, self.id, *self.other_names)

    def place_of(self, finding: Finding, paths: Mapping[str, JsonPath]) -> Place:
        is_about_value = finding.code not in ABOUT_THE_KEY
        path = self.path_of(finding, paths)
        return self.positions.place_at(path, finding.offset, is_about_value=is_about_value)

    def path_of(self, finding: Finding, paths: Mapping[str, JsonPath]) -> JsonPath:
        """Return the path of a finding's key or, if it has none of its own, of what holds it.

        `paths` gives the place of each key within the finding's document.
        """
        path = self.places.get(f"{finding.document}/{finding.key}")
        if path is None and finding.key and finding.document in self.places:
            path = (*self.places[finding.document], *self._place_in_document(finding, paths))
        return self.places.get("", ()) if path is None else path

    def _place_in_document(self, finding: Finding, paths: Mapping[str, JsonPath]) -> JsonPath:
        if finding.key in paths:
            return paths[finding.key]
        levels = finding.key.split("/")
        # In a document that is one value, a finding's path follows the JSON as it is written.
        if self.task.product.forms[finding.document].whole:
            return tuple(map(unescaped, levels))
        return (levels[0],)


class OpenedFile(NamedTuple):
    tasks: list[OpenedTask]  # only code can have none
    findings: tuple[Finding, ...] = ()  # that belong to none of them, each with its line


def lone_document(
    fmt: Format, document: Json, positions: Places, findings: tuple[Finding, ...] = ()
) -> OpenedTask:
    """Return the task of a file that is one document and no more."""
    return OpenedTask(
        task=Task(route=make_route(fmt.product, {}), intent=None, documents={fmt.id: document}),
        format=fmt,
        positions=positions,
        places={fmt.id: ()},
        findings=findings,
        is_lone_document=True,
    )
