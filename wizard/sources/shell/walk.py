"""Follows a script from top to bottom, into each branch and each function that it calls."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from wizard.core.messages import Message
from wizard.sources.shell import slips
from wizard.sources.shell.assignments import Assigner
from wizard.sources.shell.expansion import Expander
from wizard.sources.shell.limits import ITEMS_IN_STEP, MAX_CALL_NESTING
from wizard.sources.shell.script import Script
from wizard.sources.shell.signs import Signs
from wizard.sources.shell.syntax import (
    Assignment,
    Branches,
    Command,
    Computed,
    Effect,
    Function,
    Group,
    Loop,
    Parameter,
    Pipeline,
    Statement,
    Substitution,
    Word,
)
from wizard.sources.shell.trace import Printed, Run, Trace
from wizard.sources.shell.variables import ANY_VARIABLE, ARGUMENTS, FILE_PREFIX, Variables

# They print nothing, and run nothing else.
SILENT = (":", "[", "test", "true", "false", "exit", "return", "break", "continue", "shopt")
RETURN = re.compile(r"\breturn\b")
# A function that is called often, such as one that logs, is only followed this many times, unless
# it has to do with what is sought.
TIMES_FOLLOWED = 4
TIMES_FOLLOWED_IF_SHORT = 100
SHORT_FUNCTION = 300  # characters
TOO_DEEP = Message(
    "Functions and blocks are nested deeper than {limit} levels here.", limit=MAX_CALL_NESTING
)


def trace_of(script: Script, statements: list[Statement], signs: Signs) -> Trace:
    walker = Walker(script, signs)
    walker.follow_all(statements, [])
    walker.follow_uncalled_functions()
    return walker.trace


class Walker:
    def __init__(self, script: Script, signs: Signs) -> None:
        self.script = script
        self.signs = signs
        self.variables = Variables(script)
        self.trace = Trace(script, self.variables)
        self.expander = Expander(self.trace)
        self.assigner = Assigner(self.expander)
        self._functions: dict[str, Function] = {}
        self._times_called: dict[Function, int] = {}  # of every function that is defined
        self._changed_by: dict[Function, set[str]] = {}
        self._leading_to_program: set[Function] = set()
        self._calls: dict[Function, Command] = {}  # those that are running, the outermost first
        self._depth = 0

    def follow_all(self, statements: list[Statement], printed: Printed) -> None:
        for statement in statements:
            self._follow(statement, printed)

    def follow_uncalled_functions(self) -> None:
        """Follow those that may be called from another file, or by a name in a variable."""
        for name in self.variables.set_more_than_once():
            self.variables.forget(name)
        self.variables.forget(ARGUMENTS)
        for function in list(self._times_called):
            is_called = self._times_called[function] > 0
            if not is_called and self.signs.are_between(function.start, function.end):
                with self._subshell():
                    self._follow_body(function, Command(function.start), [])

    def _follow(self, statement: Statement, printed: Printed, piped: Printed | None = None) -> None:
        self.script.spend()
        match statement:
            case Command():
                self._command(statement, printed, piped)
            case Function():
                self._functions[statement.name] = statement
                self._times_called.setdefault(statement, 0)
            case Pipeline():
                self._pipeline(statement, printed)
            case Group():
                self._group(statement, printed)
            case Branches():
                self._branches(statement, printed)
            case Loop():
                self._loop(statement, printed)

    def _nested(self, statements: list[Statement], printed: Printed) -> None:
        if self._depth >= MAX_CALL_NESTING:
            calls = list(self._calls.values())
            raise self.script.spot(calls[-1].start if calls else 0).error("too-large", TOO_DEEP)
        self._depth += 1
        self.follow_all(statements, printed)
        self._depth -= 1

    @contextmanager
    def _subshell(self) -> Iterator[None]:
        start = self.variables.now
        yield
        changed = self.variables.changed_since(start)
        self.variables.restore([name for name in changed if name[0] != FILE_PREFIX], start)

    def _pipeline(self, pipeline: Pipeline, printed: Printed) -> None:
        piped = None
        for stage in pipeline.stages:
            output: Printed = []
            with self._subshell():
                self._follow(stage, output, piped)
            piped = output
        printed += piped or []

    def _group(self, group: Group, printed: Printed) -> None:
        moment = self.variables.now
        if group.redirects:
            self._effects(group.redirects.effects, moment)
        output: Printed = []
        if group.is_subshell:
            with self._subshell():
                self._nested(group.body, output)
        else:
            self._nested(group.body, output)
        self._send(output, printed, group.redirects, moment)

    def _branches(self, branches: Branches, printed: Printed) -> None:
        start = self.variables.now
        output: Printed = []
        changed: list[str] = []
        for arm in branches.arms:
            self._nested(arm.condition, output)
            before_body = self.variables.now
            self._nested(arm.body, output)
            changed_in_body = self.variables.changed_since(before_body)
            self.variables.restore(changed_in_body, before_body)
            changed += changed_in_body
        changed += self.variables.changed_since(start)
        self.assigner.blur(list(dict.fromkeys(changed)), start)
        if output:
            printed.append(None)

    def _loop(self, loop: Loop, printed: Printed) -> None:
        # This change also gives the loop a moment of its own, apart from the command before it.
        self.variables.forget(loop.variable or "_")
        start = self.variables.now
        output: Printed = []
        self.variables.loop_starts.append(start)
        self._nested(loop.body, output)
        self.variables.loop_starts.pop()
        changed = self.variables.changed_since(start)
        self.assigner.blur(changed, start - 1)
        for name in changed:
            self.variables.forget_from(name, start)
        if output:
            printed.append(None)

    def _command(self, command: Command, printed: Printed, piped: Printed | None) -> None:
        self.script.spend(len(command.words) // ITEMS_IN_STEP)
        moment = self.variables.now
        self._effects(command.effects, moment)
        run = Run(command, moment, piped, tuple(self._calls.values()))
        output: Printed = []
        if command.words:
            for assignment in (*command.assignments, *command.declared):
                self._effects(assignment.effects, moment)
            self._run(run, output)
        elif any(redirect.is_input for redirect in command.redirects):
            output.append(run)  # $(<file)
        for assignment in command.assignments:
            if not command.words or self._was_meant_to_stay(assignment):
                self._assign_in_turn(assignment)
        self._send(output, printed, command, moment)

    def _was_meant_to_stay(self, assignment: Assignment) -> bool:
        """In `A={"a": 1}`, the shell takes the rest of the JSON for a command."""
        word = assignment.value
        if not isinstance(word, Word):
            return False
        return slips.spoilt_word(self.script, word, is_argument=False) is not None

    def _assign_in_turn(self, assignment: Assignment) -> None:
        """In `A=1 B=$A`, the second sees the first."""
        moment = self.variables.now
        self._effects(assignment.effects, moment)
        self.assigner.assign(assignment, moment)

    def _send(
        self, output: Printed, printed: Printed, command: Command | None, moment: int
    ) -> None:
        """Pass on what a command or a block prints, unless its redirects take it."""
        self.script.spend(len(output) // ITEMS_IN_STEP + (len(command.redirects) if command else 0))
        if command and any(redirect.is_output for redirect in command.redirects):
            self.assigner.write_files(command, output, moment)
        else:
            printed += output

    def _effects(self, effects: list[Effect], moment: int) -> None:
        for effect in effects:
            self.script.spend()
            match effect:
                case Substitution():
                    output: Printed = []
                    with self._subshell():
                        self._nested(effect.body, output)
                    self.trace.printed[effect, moment] = output
                case Parameter() if effect.name.isidentifier():
                    self.assigner.assign_default(effect, moment)
                case Computed():
                    for name in effect.assigned:
                        self.variables.forget(name)

    def _run(self, run: Run, printed: Printed) -> None:
        name = self._name_of(run)
        if self._calls and self._may_lead_to_program(run.command, name):
            self._leading_to_program.update(self._calls)
        if name in self._functions:
            self._call(self._functions[name], run, printed)
            return
        if name in SILENT:
            return
        self.trace.runs.append(run)
        if not self.assigner.run_builtin(name, run):
            self.assigner.forget_files(name, run)
            printed.append(run)

    def _may_lead_to_program(self, command: Command, name: str) -> bool:
        if command.words[0].plain and not self.signs.is_launcher(name):
            return self.signs.is_program(name)
        # As in `"$PROGRAM" product ...`, or in `sudo "$@"`.
        self.script.spend_on_text(command.end - command.start)
        text = self.script.text[command.start : command.end]
        return self.signs.is_program(name) or self.signs.product in text or "@" in text

    def _name_of(self, run: Run) -> str:
        first = run.command.words[0]
        if first.plain:
            return first.plain
        arguments = self.expander.arguments_of(first, run.moment)
        return arguments[0].text if arguments else ""

    def _call(self, function: Function, run: Run, printed: Printed) -> None:
        command = run.command
        self.trace.functions_called.add(command)
        if function in self._calls or self._has_seen_enough(function, command):
            for name in sorted(self._changed_by.get(function, {ANY_VARIABLE})):
                self.variables.forget(name)
            printed.append(None)
            return
        self._times_called[function] += 1
        start = self.variables.now
        for assignment in command.assignments:
            self.assigner.assign(assignment, run.moment)
        self.variables.set(ARGUMENTS, lambda each: each.arguments(command.words, run.moment)[1:])
        self._follow_body(function, command, printed)
        self.variables.restore([ARGUMENTS, *(each.name for each in command.assignments)], start)
        changed = self.variables.changed_since(start)
        self._changed_by.setdefault(function, set()).update(changed)
        self.script.spend_on_text(function.end - function.start)
        if RETURN.search(self.script.text, function.start, function.end):
            # It may have returned before it changed those, or printed all.
            self.assigner.blur(changed, start)
            if printed:
                printed.append(None)

    def _has_seen_enough(self, function: Function, call: Command) -> bool:
        self.script.spend_on_text(call.end - call.start)
        if function in self._leading_to_program or self.signs.names_action(call.start, call.end):
            self._leading_to_program.update(self._calls)
            return False
        is_short = function.end - function.start <= SHORT_FUNCTION
        limit = TIMES_FOLLOWED_IF_SHORT if is_short else TIMES_FOLLOWED
        return self._times_called[function] >= limit

    def _follow_body(self, function: Function, call: Command, printed: Printed) -> None:
        self._calls[function] = call
        self.assigner.locals.append({})
        self._nested([function.body], printed)
        for name, moment in self.assigner.locals.pop().items():
            self.variables.restore([name], moment)
        del self._calls[function]
