"""The state of following one file, and of one place in it."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from wizard.core.findings import Finding
from wizard.sources.python.data import DataReader
from wizard.sources.python.limits import MAX_FOLLOWED_STEPS, MAX_IMPORTED_CHARACTERS
from wizard.sources.python.memory import Memory
from wizard.sources.python.objects import Class, Entry, Function, Instance, Object, Scope
from wizard.sources.python.parsing import Code, Located
from wizard.sources.python.sending import Outbox
from wizard.sources.python.signs import SdkNames
from wizard.sources.values import Spot, Unresolved


@dataclass(kw_only=True)
class Program:
    memory: Memory
    outbox: Outbox
    json_reader: DataReader
    sdk: SdkNames
    # Expressions call functions, which hold statements, which hold expressions.
    evaluate: Callable[["Frame", ast.expr], Object]
    execute: Callable[["Frame", list[ast.stmt]], None]
    secret_variables: frozenset[str] = frozenset()

    functions: dict[ast.AST, Function] = field(default_factory=dict)
    followed: set[ast.AST] = field(default_factory=set)  # the functions with a call that was
    called_unseen: set[ast.AST] = field(default_factory=set)  # and those with one that was not
    call_stack: list[Function] = field(default_factory=list)
    started_in: Function | None = None
    classes: list[Class] = field(default_factory=list)
    # A loop's body is gone through once beforehand, only to learn what it changes.
    is_scouting: bool = False
    is_switched_off: bool = False  # inside a branch that does not run with the values as they are
    gave_up_at: Spot | None = None

    modules: dict[Path, Scope | None] = field(default_factory=dict)
    characters_to_import: int = MAX_IMPORTED_CHARACTERS
    variables_set: set[str] = field(default_factory=set)  # in the environment, by the program
    files_read: int = 0
    files_written: set[Path] = field(default_factory=set)

    # Each is reported if the key or the value at that spot gets into a request.
    slips: dict[Spot, list[Finding]] = field(default_factory=dict)
    class_calls: set[Spot] = field(default_factory=set)  # of classes with a request's name
    lost_classes: list[Spot] = field(default_factory=list)  # of requests that are made unseen

    def may_follow(self, spot: Spot) -> bool:
        """Return whether there are steps left for one more call, or round of a loop."""
        if self.memory.steps.taken <= MAX_FOLLOWED_STEPS:
            return True
        self.gave_up_at = self.gave_up_at or spot
        return False


@dataclass(slots=True)
class Frame:
    program: Program
    code: Code
    scope: Scope
    function_name: str = ""
    instance: Instance | None = None  # `self`
    returned: list[Object] = field(default_factory=list)
    field_spot: Spot | None = None  # inside a field of an f-string, where all of it stands

    @property
    def memory(self) -> Memory:
        return self.program.memory

    def spot(self, node: Located) -> Spot:
        return self.field_spot or self.code.spot(node)

    def evaluate(self, node: ast.expr) -> Object:
        return self.program.evaluate(self, node)

    def execute(self, body: list[ast.stmt]) -> None:
        self.program.execute(self, body)

    def look_up(self, name: str) -> Object | None:
        scope: Scope | None = self.scope.owners.get(name, self.scope)
        while scope:
            if name in scope.entries:
                return scope.entries[name].value
            scope = scope.parent
        return None

    def bind(self, name: str, value: Object, spot: Spot) -> None:
        self.memory.put(self.scope.owners.get(name, self.scope), name, Entry(spot, value))

    def lose(self, values: list[Object], why: Unresolved) -> Unresolved:
        """Forget what the values hold, since `why` may be any of them, or hold them."""
        for value in values:
            self.memory.share(value, why)
        return why

    def hand_over(self, values: list[Object], why: Unresolved) -> Unresolved:
        """Forget what the values hold now, since the call `why` is not followed."""
        for value in values:
            self.memory.forget(value, why)
        return why
