"""HCL as it is written. An expression without names in it is parsed straight to its value."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from wizard.sources.values import Map, Spot, String, Value

REFERENCE_STARTS = ("var.", "local.", "each.")


class Name(NamedTuple):
    name: str
    spot: Spot


class Splat(NamedTuple):
    """`[*]` or `.*`, with the steps that it takes from each item."""

    steps: list["Step"]


class Traversal(NamedTuple):
    """Such as `local.tables[0].name`."""

    start: "Expression"
    steps: list["Step"]
    spot: Spot


class FunctionCall(NamedTuple):
    name: str
    arguments: list["Expression"]
    expands_last: bool  # with `...`
    spot: Spot


class Unary(NamedTuple):
    operator: str
    operand: "Expression"
    spot: Spot


class Operations(NamedTuple):
    """Operations that are done from left to right."""

    first: "Expression"
    rest: list[tuple[str, "Expression"]]  # each operator, and what stands on its right
    spot: Spot


class Conditional(NamedTuple):
    test: "Expression"
    if_true: "Expression"
    if_false: "Expression"
    spot: Spot


class Tuple(NamedTuple):
    items: list["Expression"]
    spot: Spot


class WithBareKeys(NamedTuple):
    """A value that has nothing to work out, but whose keys may have namesakes."""

    value: Value
    spot: Spot


class DottedKey(NamedTuple):
    """A key such as `a.b` with neither quotes nor parentheses, which Terraform refuses."""

    reference: Traversal
    spot: Spot


class Entry(NamedTuple):
    key: "str | Expression"  # text, if it is a bare word or a string without templates
    key_spot: Spot
    value: "Expression"


class Object(NamedTuple):
    entries: list[Entry]
    spot: Spot


class Loop(NamedTuple):
    """`for key_name, value_name in collection`."""

    key_name: str  # empty if there is none
    value_name: str
    collection: "Expression"


class For(NamedTuple):
    loop: Loop
    key: "Expression | None"  # only one that makes an object has it
    value: "Expression"
    test: "Expression | None"
    is_grouping: bool  # with `...`
    spot: Spot


class Template(NamedTuple):
    parts: list["Expression"]
    spot: Spot


class IfDirective(NamedTuple):
    test: "Expression"
    if_true: Template
    if_false: Template
    spot: Spot


class ForDirective(NamedTuple):
    loop: Loop
    body: Template
    spot: Spot


class JsonExpression(NamedTuple):
    """A value that is written as JSON. Its templates are only parsed when it is used."""

    value: Value
    spot: Spot
    has_templates: bool


Expression: TypeAlias = (
    Value
    | Name
    | Traversal
    | FunctionCall
    | Unary
    | Operations
    | Conditional
    | Tuple
    | WithBareKeys
    | DottedKey
    | Object
    | For
    | Template
    | IfDirective
    | ForDirective
    | JsonExpression
)
Step: TypeAlias = str | Splat | Expression  # an attribute's name, a splat or an index


class Attribute(NamedTuple):
    spot: Spot  # of its name
    expression: Expression


Attributes: TypeAlias = dict[str, Attribute]


class Section(NamedTuple):
    """What HCL calls a block, without the blocks inside it."""

    kind: str
    labels: Sequence[str]
    attributes: Attributes
    spot: Spot


class Body(NamedTuple):
    """The top level of a file."""

    attributes: Attributes
    sections: list[Section]
    steps: float = 0  # that it took to parse


def written_word(expression: Expression) -> str:
    """Return a string without templates, or names such as `alicloud.east`. Else return ""."""
    match expression:
        case JsonExpression(value=String() as string) | (String() as string):
            return string.text
        case Name():
            return expression.name
        case Traversal(start=Name(name=first), steps=[str(second), *_]):
            return f"{first}.{second}"
    return ""


def entries_of(expression: Expression) -> Attributes:
    """Return the entries of an object as they are written, but for those with a computed key."""
    if isinstance(expression, WithBareKeys | JsonExpression):
        expression = expression.value
    if isinstance(expression, Map):
        members = expression.members
        return {key: Attribute(each.key_spot, each.value) for key, each in members.items()}
    entries = {}
    for key, spot, value in expression.entries if isinstance(expression, Object) else []:
        name = written_word(key.reference) if isinstance(key, DottedKey) else key
        if isinstance(name, str):
            entries[name] = Attribute(spot, value)
    return entries
