"""What a name can hold while a program is followed. Dicts and lists can change, as in Python."""

import ast
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from wizard.sources.python.parsing import Code
from wizard.sources.values import Encoded, Items, Map, Scalar, Spot, String, Unresolved

# The key of the entry which says that a store may have other entries too. Its value says why.
MORE = ...


class Doubt(IntEnum):
    """What the entry MORE says of its store. Each says all that the one before it does."""

    UNRESOLVED_KEY = auto()  # which is an entry of its own
    OTHER_ENTRIES = auto()
    SHARED = auto()  # an unresolved value may be this very store, so nothing put there is certain


class Entry(NamedTuple):
    key_spot: Spot
    value: "Object"
    doubt: Doubt = Doubt.OTHER_ENTRIES  # only MORE has a use for it


@dataclass(eq=False, slots=True)
class Store:
    """Anything that holds entries. Only `Memory` reads and writes them."""

    spot: Spot
    entries: dict[Hashable, Entry] = field(default_factory=dict)
    age: int = 0  # it counts up, so it tells whether a store was made inside a branch
    unopened: Map | Items | None = None  # what it holds, until an entry is needed
    held_in: str = ""  # the first variable that it is assigned to


@dataclass(eq=False, slots=True)
class Dict(Store):
    pass


@dataclass(eq=False, slots=True)
class List(Store):
    """A list or a tuple. Its keys are 0, 1 and so on."""

    is_tuple: bool = False


@dataclass(eq=False, slots=True)
class Scope(Store):
    """The variables of a module, or of one call of a function."""

    parent: "Scope | None" = None
    # The names that `global` or `nonlocal` has given to another scope.
    owners: dict[str, "Scope"] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Class(Scope):
    bases: tuple["Object", ...] = ()


@dataclass(eq=False, slots=True, kw_only=True)
class Instance(Store):
    of: Class


@dataclass(eq=False, slots=True)
class Request(Store):
    """A request object. Its keys are spelt as arguments.py says."""

    kind: str = ""
    function: str = ""  # that makes it
    variable: str | None = None  # the first that holds it; empty if its name tells nothing


FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(eq=False, frozen=True, slots=True)
class Function:
    node: FunctionNode
    code: Code
    scope: Scope  # in which it was defined
    name: str
    defaults: dict[str, "Object"]
    decorators: tuple[str, ...]
    spot: Spot


@dataclass(frozen=True, slots=True)
class Imported:
    """Something from a library, by its full name, such as `json.dumps`."""

    name: str
    spot: Spot = field(compare=False)


@dataclass(frozen=True, slots=True)
class FilePath:
    """A `Path`, a text such as `__file__`, or a file that is open for reading."""

    path: Path  # from the folder that the wizard runs in
    spot: Spot


Object: TypeAlias = Scalar | String | Unresolved | Encoded | Store | Function | Imported | FilePath


class Arguments(NamedTuple):
    """Those of one call."""

    positional: list[Object]
    keywords: dict[str, Entry]
    more: Unresolved | None = None  # a `*` or `**` that may bring others

    def get(self, index: int, name: str = "") -> Object | None:
        if index < len(self.positional):
            return self.positional[index]
        return self.keywords[name].value if name in self.keywords else None

    def values(self) -> list[Object]:
        return [*self.positional, *(entry.value for entry in self.keywords.values())]


def known_text(value: Object | None) -> str | None:
    return value.text if isinstance(value, String) and value.is_known else None


def known_int(value: Object | None) -> int | None:
    return value.value if isinstance(value, Scalar) and type(value.value) is int else None


def is_none(value: Object | None) -> bool:
    return isinstance(value, Scalar) and value.value is None
