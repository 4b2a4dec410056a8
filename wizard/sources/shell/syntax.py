"""The tree of a script. It keeps only what decides which words a command gets."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Quoting = Literal[
    "bare",
    "single",  # '...', or a heredoc whose delimiter is quoted
    "double",
    "dollar",  # $'...'
    "heredoc",
    "operand",  # the bare text in ${NAME:-...}
    "quoted operand",  # the same, inside double quotes
]


@dataclass(eq=False, slots=True)
class Literally:
    """Text without its quotes, and with its backslashes still in it."""

    start: int
    end: int
    quoting: Quoting


@dataclass(eq=False, slots=True)
class Parameter:
    """`$NAME`, or `${NAME[index]<operator><operand>}`."""

    start: int
    name: str
    is_quoted: bool
    index: str = ""
    operator: str = ""  # OTHER_OPERATOR for one that is never evaluated
    operand: "Word | None" = None


OTHER_OPERATOR = "other"


@dataclass(eq=False, slots=True)
class Substitution:
    start: int
    end: int
    opening: str  # "$(", "`", "<(" or ">("
    is_quoted: bool
    body: "list[Statement]"


@dataclass(eq=False, slots=True)
class Computed:
    """Arithmetic, or anything else whose result is never worked out."""

    start: int
    name: str
    assigned: tuple[str, ...] = ()  # the variables that it may change


Part: TypeAlias = Literally | Parameter | Substitution | Computed
# The parts that do something besides giving text.
Effect: TypeAlias = Parameter | Substitution | Computed


@dataclass(eq=False, slots=True)
class Word:
    start: int
    end: int
    parts: list[Part]
    plain: str = ""  # its text, if it has no quote, backslash or expansion


@dataclass(eq=False, slots=True)
class Assignment:
    start: int
    name: str
    value: Word | list[Word] | None  # a list is an array; None is for one item of an array
    appends: bool
    effects: list[Effect]  # of its value


@dataclass(eq=False, slots=True)
class Redirect:
    descriptor: str  # as written, so mostly empty
    operator: str
    word: Word  # of a heredoc, its body

    @property
    def is_input(self) -> bool:
        return self.operator.startswith("<") and self.descriptor in ("", "0")

    @property
    def is_output(self) -> bool:
        return not self.operator.startswith("<") and self.descriptor in ("", "1")


class Cut(NamedTuple):
    """A command ends by mistake, since more of its options follow."""

    offset: int
    cause: Literal["space", "comment", "no backslash", "sign"]


@dataclass(eq=False, slots=True)
class Command:
    start: int
    end: int = 0
    assignments: list[Assignment] = field(default_factory=list)  # in front of it
    words: list[Word] = field(default_factory=list)  # with those after a cut
    declared: list[Assignment] = field(default_factory=list)  # after `export`, `local` and so on
    redirects: list[Redirect] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Pipeline:
    stages: "list[Statement]"


@dataclass(eq=False, slots=True)
class Group:
    body: "list[Statement]"
    is_subshell: bool = False
    redirects: Command | None = None  # a command of nothing else


class Arm(NamedTuple):
    condition: "list[Statement]"
    body: "list[Statement]"


@dataclass(eq=False, slots=True)
class Branches:
    """At most one of the bodies runs: `if`, `case`, or what follows `&&` or `||`."""

    arms: list[Arm]


@dataclass(eq=False, slots=True)
class Loop:
    variable: str
    body: "list[Statement]"


@dataclass(eq=False, slots=True)
class Function:
    start: int
    end: int
    name: str
    body: "Statement"


Statement: TypeAlias = Command | Pipeline | Group | Branches | Loop | Function
