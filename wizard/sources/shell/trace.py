"""What following a script has shown, before any value is worked out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wizard.sources.shell.script import Script
from wizard.sources.shell.syntax import Command, Substitution
from wizard.sources.shell.variables import Variables


class Run(NamedTuple):
    """A command, at one moment at which it runs."""

    command: Command
    moment: int
    piped: "Printed | None" = None  # what a pipe brings to it
    callers: tuple[Command, ...] = ()  # the calls of the functions that it is in


# The commands that write to one place, in order. None is for what only a real run can tell.
Printed = list[Run | None]


@dataclass
class Trace:
    script: Script
    variables: Variables
    runs: list[Run] = field(default_factory=list)  # of every program
    # By a substitution, and the moment of the command that it is in.
    printed: dict[tuple[Substitution, int], Printed] = field(default_factory=dict)
    functions_called: set[Command] = field(default_factory=set)
