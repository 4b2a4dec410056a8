"""A template's file as values, before any function in it is worked out."""

from dataclasses import dataclass, field

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.values import Map, Value

REPEATED_KEY = Finding(
    "warning",
    "duplicate",
    "",
    Message("This key is given twice in one map. ROS ignores the earlier value."),
)


@dataclass
class Parsed:
    roots: list[Value] = field(default_factory=list)  # one for each document in the file
    # By the offset of a key or a value. One is only reported if a sought resource uses that.
    slips: dict[int, Finding] = field(default_factory=dict)
    error: OpenError | None = None  # that ended the reading, after the documents in `roots`


def value_in(parent: Value | None, *keys: str) -> Value | None:
    """Return the value that the keys lead to through maps, if there is one."""
    for key in keys:
        if not isinstance(parent, Map) or key not in parent.members:
            return None
        parent = parent.members[key].value
    return parent
