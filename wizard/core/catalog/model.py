"""The shapes that catalog files are loaded into. `schema.json` describes each member."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from wizard.core.catalog.conditions import ALWAYS, NEVER, Condition, State

if TYPE_CHECKING:
    from wizard.core.values.base import ValueType
    from wizard.core.vendor import Paste, Vendor

Json: TypeAlias = Any
Severity = Literal["error", "warning", "note"]


class Case(NamedTuple):
    value: Any
    when: Condition = ALWAYS


def first_case(cases: Iterable[Case], state: State) -> Any:
    """The value of the first case that holds, or None."""
    for case in cases:
        if case.when.holds(state):
            return case.value
    return None


class Advice(NamedTuple):
    when: Condition
    message: str
    severity: Severity = "warning"
    code: str = "risky-value"


@dataclass(eq=False, slots=True)
class Choice:
    value: str
    label: str
    help: str = ""
    when: Condition = ALWAYS
    old: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    sets: Mapping[str, str] = field(default_factory=dict)
    implies: Mapping[str, str] = field(default_factory=dict)
    family: str = ""
    mark: str = ""


@dataclass(eq=False, slots=True)
class Parameter:
    key: str
    type: str
    label: str
    help: str = ""
    group: str = ""
    page: str = ""
    when: Condition = ALWAYS
    required: Condition = NEVER
    start: tuple[Case, ...] = ()
    default: str | None = None
    choices: tuple[Choice, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    too_low: str = ""
    unit: str = ""
    syntax: str = ""
    prefix: str = ""
    example: str = ""
    columns: tuple["Parameter", ...] = ()
    shape: Json = None
    secret: bool = False
    plain: bool = False
    placeholder: Condition | None = None
    quoted: bool = False
    unquoted: Severity | None = None
    any_case: bool = False
    requires: Mapping[str, str] = field(default_factory=dict)
    inferred: tuple[Case, ...] = ()
    lenient: bool = False
    scopes_inferred: bool = False
    advice: tuple[Advice, ...] = ()
    mixed: Severity | None = None
    partial: Severity | None = None
    # Filled in by the loader.
    vendor_type: "ValueType | None" = None  # if `type` names one of the vendor's own
    set_by: str = ""
    members: tuple[str, ...] = ()  # the keys that this parameter's choices set
    depends_on: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]

    @property
    def on_wire(self) -> bool:
        """A preset and rows of other keys stand for keys; a list of names is only for checks."""
        return self.type not in ("preset", "others", "names")

    def choice(self, value: str) -> Choice | None:
        for choice in self.choices:
            if choice.value == value:
                return choice
        return None


class Scope(NamedTuple):
    name: str
    label: str
    when: Condition


class Entries(NamedTuple):
    """An array of {scope, name, value} objects, whose keys are written `scope/name`."""

    members: tuple[str, str, str]
    scopes: Mapping[str, Scope]
    exclusive: tuple[str, ...] = ()


class Container(NamedTuple):
    """An object or an array of entries that holds parameters. The document's own key is ""."""

    key: str
    label: str = ""
    help: str = ""
    entries: Entries | None = None
    string_too: bool = False


class Group(NamedTuple):
    id: str
    title: str
    help: str = ""
    open: bool = False


class UnlistedKey(NamedTuple):
    """A key that is not offered, but is known to turn up in documents."""

    message: str
    severity: Severity = "warning"
    code: str = "unknown-key"
    successor: str = ""
    when: Condition = ALWAYS


@dataclass(eq=False, slots=True)
class Format:
    id: str
    title: str
    help: str
    product: "Product"
    groups: tuple[Group, ...]
    parameters: dict[str, Parameter]
    containers: dict[str, Container]
    unlisted: dict[str, UnlistedKey]
    cautions: tuple[str, ...] = ()
    carried_in: str = ""
    none_apply: str = ""
    sent_with: str = ""
    optional_tab: bool = False
    whole: Parameter | None = None  # the one parameter that is the whole document, if it has one
    unknown_key_fields: tuple[
        Parameter, ...
    ] = ()  # the fields of type "others", longest prefix first
    implying: tuple[str, ...] = ()  # the keys whose value can state a fact of the route

    @property
    def paste(self) -> "Paste | None":
        """The box for text in the vendor's own notation, if this format has one."""
        return self.product.vendor.pastes.get(self.id)

    def fits(self, document: Json) -> bool:
        """Whether `document` is the right kind of JSON at its top level."""
        if self.whole:
            return True  # the parameter says what is wrong with it
        return isinstance(document, list if self.containers[""].entries else dict)

    def field_key(self, key: str) -> str:
        """The key of the field that edits `key`."""
        parameter = self.parameters.get(key)
        if parameter:
            return parameter.set_by or key
        return next(
            (each.key for each in self.unknown_key_fields if key.startswith(each.prefix)), key
        )

    def unlisted_key(self, key: str, state: State) -> UnlistedKey | None:
        foreign = self.unlisted.get(key)
        return foreign if foreign and foreign.when.holds(state) is not False else None


@dataclass(eq=False, slots=True)
class Fact:
    name: str
    type: Literal["one", "many", "flag"]
    label: str
    phrase: str
    choices: tuple[Choice, ...]
    control: str = "cards"
    short: str = ""
    proper: bool = False
    when: Condition = ALWAYS
    default: tuple[Case, ...] = ()
    usual: tuple[Case, ...] = ()
    unlisted: str = ""

    def labels(self, values: Iterable[str]) -> list[str]:
        return [choice.label for choice in self.choices if choice.value in values]


class Example(NamedTuple):
    title: str
    help: str
    route: Mapping[str, str]


class Mirror(NamedTuple):
    """How a route and its values become those of the task that runs the other way."""

    when: Condition
    label: str
    help: str
    toggle: str
    swap: list[list[str]]


@dataclass(eq=False, slots=True)
class Product:
    """One vendor service: the facts of its routes and the formats that share them."""

    id: str
    vendor: "Vendor"
    title: str
    company: str
    help: str
    facts: dict[str, Fact]
    headline: tuple[Case, ...]
    listed: Condition = ALWAYS
    advice: tuple[Advice, ...] = ()
    examples: tuple[Example, ...] = ()
    mirror: Mirror | None = None
    changes: bool = True
    formats: dict[str, Format] = field(default_factory=dict)
    details: Format = field(init=False)  # what a call needs beside a document
    identity: Format = field(init=False)  # the details that name a task which exists

    @property
    def forms(self) -> dict[str, Format]:
        """Everything that a user fills in."""
        return {**self.formats, self.details.id: self.details, self.identity.id: self.identity}

    @property
    def main_format(self) -> Format:
        return next(iter(self.formats.values()))
