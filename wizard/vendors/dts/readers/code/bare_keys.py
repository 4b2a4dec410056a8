"""Doubts a key in a DbList that is also the name of an HCL variable, or of a ROS parameter.

In `{ db_name = {...} }`, the key is the text "db_name". Only `(local.db_name)` is the variable.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.paths import escaped
from wizard.core.quoting import shown
from wizard.sources.blocks import Block
from wizard.sources.values import Encoded, Items, Map, Member, String, Unresolved, Value
from wizard.vendors.dts.readers.fields import folded

MAX_REPORTED = 10
IN_HCL = Message(
    "This key is the text {name}, and not the value of {variable}. If you mean the variable, "
    "write ({variable}). If not, put the key in quotes."
)
IN_QUOTES = Message("In quotes, this key is text. If you mean the variable, write ({variable}).")
IN_ROS = Message(
    "This key is the text {name}, and not the value of the parameter {variable}. If you mean the "
    "parameter, write the DbList as JSON text inside Fn::Sub."
)


def bare_keys(arguments: Map, block: Block) -> Iterator[Finding]:
    wording = IN_ROS if block.container == "ros" else IN_HCL
    for name, member in arguments.members.items():
        if folded(name) == "dblist":
            yield from islice(_among_names(member.value, (), wording), MAX_REPORTED)


def _among_names(value: Value, path: tuple[str, ...], wording: Message) -> Iterator[Finding]:
    """Look at one level of databases, tables or columns, and then at the levels below it."""
    for name, member in _members_of(value).items():
        if variable := _variable_meant(name, member):
            is_quoted = wording is IN_HCL and "." in name  # such as "var.db"
            own_wording = IN_QUOTES if is_quoted else wording
            text = own_wording.with_arguments(name=shown(name), variable=variable)
            finding = Finding("warning", "bare-key", _path_of(path, name), text, document="db-list")
            yield member.key_spot.finding(finding)
        for kind, children in _members_of(member.value).items():
            if isinstance(children.value, Map | Encoded):
                yield from _among_names(children.value, (*path, name, kind), wording)


def _path_of(path: tuple[str, ...], name: str) -> str:
    return "/".join(map(escaped, (*path, name)))


def _members_of(value: Value) -> Mapping[str, Member]:
    if isinstance(value, Encoded):
        value = value.value
    return value.members if isinstance(value, Map) else {}


def _variable_meant(key: str, member: Member) -> str:
    if member.namesake is None:
        return ""
    variable, held = member.namesake
    if isinstance(held, Map | Items | Encoded):
        return ""  # such as `orders = local.orders`, which holds that table's settings
    if isinstance(held, String) and held.text == key:
        return ""
    if isinstance(member.value, Unresolved) and member.value.name == variable:
        return ""
    return variable
