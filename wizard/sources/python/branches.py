"""Follows the statements that may run, or not, or many times."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wizard.core.stand_ins import is_unresolved
from wizard.sources.numbering import numbered_stand_ins
from wizard.sources.python.assignments import assign, assign_any_item
from wizard.sources.python.containers import known_items
from wizard.sources.python.frames import Frame
from wizard.sources.python.functions import own_statements
from wizard.sources.python.memory import NO_CHANGES, Changes
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Function, Imported, Object, Scope
from wizard.sources.python.operators import truth_of
from wizard.sources.values import Spot, Unresolved

EXITS = ("sys.exit", "exit", "quit", "os._exit")
JUMPS = (ast.Break, ast.Continue, ast.Return)


def run_if(frame: Frame, node: ast.If) -> None:
    truth = truth_of(frame, frame.evaluate(node.test))
    if truth is None:
        ways = [_try_out(frame, partial(frame.execute, body)) for body in (node.body, node.orelse)]
        frame.memory.merge(ways, frame.spot(node))
        return
    taken, skipped = (node.body, node.orelse) if truth else (node.orelse, node.body)

    def run_skipped() -> None:
        _switch_off(frame, node.test)
        replace(frame, returned=[]).execute(skipped)

    if skipped:
        _try_out(frame, run_skipped)
    frame.execute(taken)
    if taken and (_leaves(taken[-1]) or isinstance(taken[-1], JUMPS)):
        frame.lose(_switch_off(frame, node.test), Unresolved("if", frame.spot(node)))


def _try_out(frame: Frame, action: Callable[[], None]) -> Changes:
    was_switched_off = frame.program.is_switched_off
    changes = frame.memory.try_out(action)
    frame.program.is_switched_off = was_switched_off
    return changes


def _switch_off(frame: Frame, test: ast.expr) -> list[Object]:
    """Go on into code that only runs if the test's variables have other values.

    They become unresolved, so that a request there is checked without them. Return what they held.
    """
    frame.program.is_switched_off = True
    held: list[Object] = []
    for node in ast.walk(test):
        frame.memory.steps.take(1, frame.scope.spot)
        if not isinstance(node, ast.Name):
            continue
        value = frame.look_up(node.id)
        if value and not isinstance(value, Imported | Function | Scope):
            spot = frame.spot(node)
            frame.bind(node.id, Unresolved(node.id, spot), spot)
            held.append(value)
    return held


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

    ways = [_try_out(frame, partial(run_case, case)) for case in node.cases]
    frame.memory.merge([NO_CHANGES, *ways], spot)


def run_for(frame: Frame, node: ast.For | ast.AsyncFor) -> None:
    spot = frame.spot(node)
    values = frame.evaluate(node.iter)
    items = None if frame.program.is_scouting else known_items(frame, values)

    def any_round() -> None:
        assign_any_item(frame, node.target, values)
        frame.execute(node.body)

    if items == []:
        _try_out(frame, any_round)  # for the requests, if the list is yet to be filled in
    elif items is None or not _run_rounds(frame, node, values, items):
        _repeat(frame, any_round, spot)
    _maybe(frame, node.orelse, spot)


def _run_rounds(
    frame: Frame, node: ast.For | ast.AsyncFor, values: Object, items: list[Object]
) -> bool:
    """Follow a round for each item. Return whether there were steps left for all of them."""
    spot = frame.spot(node)
    kinds = [type(statement) for statement in own_statements(node.body)]
    frame.memory.steps.take(len(kinds) // 2, spot)
    has_jump = any(kind in JUMPS for kind in kinds)
    run_body = partial(frame.execute, node.body)
    for item in items:
        if not frame.program.may_follow(spot):
            return False
        assign(frame, node.target, item)
        if has_jump:  # so a round may stop anywhere, or not run at all
            frame.memory.blur(_try_out(frame, run_body), spot)
        else:
            run_body()
    if ast.Break in kinds:
        assign_any_item(frame, node.target, values)
    return True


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
        with numbered_stand_ins():  # apart, so that the real round has `t`, and not `t#2`
            changes = _try_out(frame, any_round)
        program.is_scouting = False
        frame.memory.blur(_without_unresolved_keys(changes), spot)
    frame.memory.blur(_try_out(frame, any_round), spot)


def _without_unresolved_keys(changes: Changes) -> Changes:
    """The next round adds each of them again, under a stand-in of its own."""
    at_end = {slot: entry for slot, entry in changes.at_end.items() if not is_unresolved(slot[1])}
    return changes._replace(at_end=at_end)


def _maybe(frame: Frame, body: list[ast.stmt], spot: Spot) -> None:
    if body:
        frame.memory.merge([NO_CHANGES, _try_out(frame, partial(frame.execute, body))], spot)


def run_try(frame: Frame, node: ast.Try | ast.TryStar) -> None:
    memory = frame.memory
    spot = frame.spot(node)
    without_error = _try_out(frame, partial(frame.execute, [*node.body, *node.orelse]))

    def run_handler(handler: ast.ExceptHandler) -> None:
        memory.blur(without_error, spot)
        if handler.name:
            frame.bind(handler.name, Unresolved(handler.name, spot), spot)
        frame.execute(handler.body)

    ways: list[Changes] = [without_error]
    for handler in node.handlers:
        changes = _try_out(frame, partial(run_handler, handler))
        if not _leaves(handler.body[-1]):
            ways.append(changes)
    memory.merge(ways, spot)
    frame.execute(node.finalbody)


def _leaves(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return name_of(statement.value.func) in EXITS
    return isinstance(statement, ast.Raise | ast.Return)
