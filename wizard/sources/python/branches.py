"""Follows the statements that may run, or not, or many times."""

import ast
from collections.abc import Callable
from functools import partial

from wizard.sources.python.assignments import assign, assign_any_item
from wizard.sources.python.containers import known_items
from wizard.sources.python.frames import Frame
from wizard.sources.python.functions import own_statements
from wizard.sources.python.memory import Changes
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Function, Imported, Scope
from wizard.sources.python.operators import truth_of
from wizard.sources.values import Spot, Unresolved

EXITS = ("sys.exit", "exit", "quit", "os._exit")
JUMPS = (ast.Break, ast.Continue, ast.Return)


def run_if(frame: Frame, node: ast.If) -> None:
    truth = truth_of(frame, frame.evaluate(node.test))
    if truth is None:
        bodies = (node.body, node.orelse)
        ways = [frame.memory.try_out(partial(frame.execute, body)) for body in bodies]
        frame.memory.merge(ways, frame.spot(node))
        return
    taken, skipped = (node.body, node.orelse) if truth else (node.orelse, node.body)
    if skipped:
        frame.memory.try_out(partial(_run_switched_off, frame, node.test, skipped))
    frame.execute(taken)


def _run_switched_off(frame: Frame, test: ast.expr, body: list[ast.stmt]) -> None:
    """Look for requests in a branch that only runs if the test's variables have other values."""
    inner = Frame(frame.program, frame.code, frame.scope, frame.function_name, frame.instance)
    for node in ast.walk(test):
        frame.memory.steps.take(1, frame.scope.spot)
        if not isinstance(node, ast.Name):
            continue
        if not isinstance(frame.look_up(node.id), Imported | Function | Scope | None):
            spot = frame.spot(node)
            frame.bind(node.id, Unresolved(node.id, spot), spot)
    was_switched_off = frame.program.is_switched_off
    frame.program.is_switched_off = True
    inner.execute(body)
    frame.program.is_switched_off = was_switched_off


def run_match(frame: Frame, node: ast.Match) -> None:
    spot = frame.spot(node)
    frame.memory.forget(frame.evaluate(node.subject), Unresolved("match", spot))

    def run_case(case: ast.match_case) -> None:
        for pattern in ast.walk(case.pattern):
            if name := getattr(pattern, "name", None) or getattr(pattern, "rest", None):
                frame.bind(name, Unresolved(name, spot), spot)
        if case.guard:
            frame.evaluate(case.guard)
        frame.execute(case.body)

    ways = [frame.memory.try_out(partial(run_case, case)) for case in node.cases]
    frame.memory.merge([{}, *ways], spot)


def run_for(frame: Frame, node: ast.For | ast.AsyncFor) -> None:
    spot = frame.spot(node)
    values = frame.evaluate(node.iter)
    statements = list(own_statements(node.body))
    frame.memory.steps.take(len(statements) // 2, spot)
    has_jump = any(isinstance(statement, JUMPS) for statement in statements)
    items = None if has_jump or frame.program.is_scouting else known_items(frame, values)
    for item in items or []:
        if not frame.program.may_follow(spot):
            items = None
            break
        assign(frame, node.target, item)
        frame.execute(node.body)

    def any_round() -> None:
        assign_any_item(frame, node.target, values)
        frame.execute(node.body)

    if items is None:
        _repeat(frame, any_round, spot)
        _maybe(frame, node.orelse, spot)
    elif items:
        frame.execute(node.orelse)
    else:
        frame.memory.try_out(any_round)  # for the requests, if the list is yet to be filled in
        frame.execute(node.orelse)


def run_while(frame: Frame, node: ast.While) -> None:
    def any_round() -> None:
        frame.evaluate(node.test)
        frame.execute(node.body)

    _repeat(frame, any_round, frame.spot(node))
    _maybe(frame, node.orelse, frame.spot(node))


def _repeat(frame: Frame, any_round: Callable[[], None], spot: Spot) -> None:
    """Follow a round in which all that an earlier round may have changed is unresolved."""
    program = frame.program
    if not program.is_scouting:
        program.is_scouting = True
        changes = frame.memory.try_out(any_round)
        program.is_scouting = False
        frame.memory.blur(changes, spot)
    frame.memory.blur(frame.memory.try_out(any_round), spot)


def _maybe(frame: Frame, body: list[ast.stmt], spot: Spot) -> None:
    if body:
        frame.memory.merge([{}, frame.memory.try_out(partial(frame.execute, body))], spot)


def run_try(frame: Frame, node: ast.Try | ast.TryStar) -> None:
    memory = frame.memory
    spot = frame.spot(node)
    without_error = memory.try_out(partial(frame.execute, [*node.body, *node.orelse]))

    def run_handler(handler: ast.ExceptHandler) -> None:
        memory.blur(without_error, spot)
        if handler.name:
            frame.bind(handler.name, Unresolved(handler.name, spot), spot)
        frame.execute(handler.body)

    ways: list[Changes] = [without_error]
    for handler in node.handlers:
        changes = memory.try_out(partial(run_handler, handler))
        if not _leaves(handler.body[-1]):
            ways.append(changes)
    memory.merge(ways, spot)
    frame.execute(node.finalbody)


def _leaves(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return name_of(statement.value.func) in EXITS
    return isinstance(statement, ast.Raise | ast.Return)
