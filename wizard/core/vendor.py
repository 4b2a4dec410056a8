"""All that the rest of the program knows about a vendor: one object."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wizard.core.calls import Call
from wizard.core.catalog import loader
from wizard.core.catalog.model import Fact, Format, Json, Product
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.hooks import Rules
from wizard.core.exports.base import Export, ExportRequest
from wizard.core.findable import Findable
from wizard.core.findings import Finding
from wizard.core.messages import Text
from wizard.core.readers.opened import OpenedFile, OpenedTask
from wizard.core.readers.unquote import Source
from wizard.core.route import Route
from wizard.core.task import Task
from wizard.core.task_evaluation import TaskEvaluation
from wizard.core.values.base import ValueType

if TYPE_CHECKING:
    from wizard.core.list_building import ListBuilder
    from wizard.core.object_lists import ListDescriber
    from wizard.core.rule_settings import ListSettings
    from wizard.sources.blocks import Block
    from wizard.sources.languages import Sought


class Pasted(NamedTuple):
    edits: dict[str, Json]  # empty if a finding is an error
    findings: list[Finding]


class Paste(NamedTuple):
    """Text in the vendor's own notation: a box on the page, and an option of `build`."""

    option: str
    label: Text
    help: Text
    example: str
    read: Callable[[Format, Route, str], Pasted]


class OwnPage(NamedTuple):
    """A page of the vendor's own for one document, in place of the catalog's fields."""

    title: Text  # of its tab
    editor: str  # the dotted name of a class that fits wizard.builder.editors.Editor


class Guide(NamedTuple):
    """Pages of the vendor's own that help with a running task. Start leads to them."""

    help: Text  # what the first topic's page does
    topics: Mapping[str, Text]  # the title of each page, by its name in addresses
    view: str  # the dotted name of a function that takes the request and a topic's name


class Readers:
    """A vendor's readers of files. Each returns the tasks of a file that it claims, or else None.

    A reader raises UnrecognisedError for a file that it can name and does not read. A lone JSON
    document needs no reader, since the catalog's keys claim it.
    """

    def read_json(self, vendor: "Vendor", source: Source) -> list[OpenedTask] | None:
        """Read a request, a reply, or a document that is known by its shape."""
        return None

    def read_text(self, vendor: "Vendor", text: str) -> list[OpenedTask] | None:
        """Read a text that is not JSON."""
        return None

    def read_text_as(self, fmt: Format, text: str) -> list[OpenedTask] | None:
        """Read such a text as the format that the user has named, whatever its keys are."""
        return None

    def sought_in_code(self) -> "Sought | None":
        """Say what to look for in Terraform, templates and scripts, if its tasks stand there."""
        return None

    def read_blocks(self, vendor: "Vendor", blocks: list["Block"]) -> OpenedFile:
        """Read what was found of that in one file."""
        return OpenedFile([])


@dataclass(frozen=True, kw_only=True, eq=False)
class Vendor:
    id: str  # in addresses and in what is stored, so it never changes
    catalog: Path  # the folder of its TOML files
    formats: tuple[str, ...]  # the main one first; each is a folder in the catalog
    exports: Mapping[str, tuple[Export, ...]]  # by format
    # By format: builds the calls that send a valid document, for the exports that are commands.
    calls: Mapping[str, Callable[[ExportRequest, Json], list[Call]]] = field(default_factory=dict)
    readers: Readers = field(default_factory=Readers)
    # The dotted name of the class that tells its files in a folder. Only a folder needs it.
    signs: str = "wizard.core.readers.task_signs.TaskSigns"
    # The dotted name of its examples of team rules, which only one page needs.
    rule_examples: str = ""
    # The dotted name of its Guide, if it has one. Only the pages need it.
    guide: str = ""
    # Returns the findings that concern several documents at once, each with its `document`.
    # In a live check, the evaluation has only the document that is being typed.
    check_task: Callable[[TaskEvaluation], Iterable[Finding]] = lambda evaluation: ()
    # Returns the keys of the details that no longer hold once these facts of the route change.
    outdated_details: Callable[[Task, Set[str]], list[str]] = lambda task, changed_facts: []
    # Takes a task on its new route, the route before, and whether its two ends have traded places.
    # Returns the task with its documents made to fit, and a notice of each thing done.
    documents_on_new_route: Callable[[Task, Route, bool], tuple[Task, list[Text]]] = (
        lambda task, before, is_mirrored: (task, [])
    )
    value_types: Mapping[str, ValueType] = field(default_factory=dict)
    rules: Mapping[str, Rules] = field(default_factory=dict)  # by format
    # By format, for a list of objects: makes its describer from a route and a source's list.
    list_describers: Mapping[str, Callable[[Route, str], "ListDescriber"]] = field(
        default_factory=dict
    )
    # By format, for a list of objects: loads what edits it by patterns and paths.
    list_builders: Mapping[str, Callable[[], "ListBuilder"]] = field(default_factory=dict)
    # By format, for a list of objects: makes what reads it for team rules. It takes a list that
    # is an object, the source's list, and for a change its baseline, or else None.
    list_settings: Mapping[str, Callable[[Evaluation, str, Json], "ListSettings"]] = field(
        default_factory=dict
    )
    # By format: the container of the main format that has the same settings. A rule on either
    # place holds in both. A format with `carried_in` needs no entry.
    repeated_in: Mapping[str, str] = field(default_factory=dict)
    # By a fact of the route: the key of the identity that keeps what the vendor's reply said of it.
    reported_facts: Mapping[str, str] = field(default_factory=dict)
    findable: Findable = field(default_factory=Findable)
    pastes: Mapping[str, Paste] = field(default_factory=dict)  # by format
    pages: Mapping[str, OwnPage] = field(default_factory=dict)  # by format
    # By name, its own commands: the module that has a click command of that name.
    commands: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def facts(self) -> dict[str, Fact]:
        """The facts of its routes, which are quick to load."""
        return loader.load_facts(self.catalog)

    @cached_property
    def product(self) -> Product:
        """Its whole catalog, loaded on first use."""
        return loader.load_product(self)

    @cached_property
    def rules_version(self) -> str:
        return loader.rules_version(self.catalog)
