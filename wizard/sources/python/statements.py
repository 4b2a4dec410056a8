"""Follows statements in the order in which they run."""

import ast
from collections.abc import Callable
from typing import Any

from wizard.sources.python import branches, containers, imports, operators
from wizard.sources.python.assignments import assign, delete
from wizard.sources.python.calls import module_scope
from wizard.sources.python.frames import Frame
from wizard.sources.python.functions import define_class, define_function
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Dict, FilePath, List
from wizard.sources.values import Scalar, Unresolved


def execute(frame: Frame, body: list[ast.stmt]) -> None:
    for statement in body:
        frame.program.memory.steps.take(1, frame.scope.spot)
        RUNNERS.get(type(statement), _other)(frame, statement)


def _assign(frame: Frame, node: ast.Assign) -> None:
    value = frame.evaluate(node.value)
    for target in node.targets:
        assign(frame, target, value)


def _assign_with_type(frame: Frame, node: ast.AnnAssign) -> None:
    if node.value:
        assign(frame, node.target, frame.evaluate(node.value))


def _assign_in_place(frame: Frame, node: ast.AugAssign) -> None:
    left = frame.evaluate(node.target)
    right = frame.evaluate(node.value)
    if isinstance(left, Dict) and isinstance(node.op, ast.BitOr):
        containers.update(frame, left, right)
    elif isinstance(left, List) and isinstance(node.op, ast.Add) and not left.is_tuple:
        containers.extend(frame, left, right)
    else:
        result = operators.combined(frame, left, node.op, right, frame.spot(node))
        assign(frame, node.target, result)


def _delete(frame: Frame, node: ast.Delete) -> None:
    for target in node.targets:
        delete(frame, target)


def _define_function(frame: Frame, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    frame.bind(node.name, define_function(frame, node), frame.spot(node))


def _define_class(frame: Frame, node: ast.ClassDef) -> None:
    frame.bind(node.name, define_class(frame, node), frame.spot(node))


def _return(frame: Frame, node: ast.Return) -> None:
    value = frame.evaluate(node.value) if node.value else Scalar(None, frame.spot(node))
    frame.returned.append(value)


def _global(frame: Frame, node: ast.Global) -> None:
    for name in node.names:
        frame.scope.owners[name] = module_scope(frame.scope)


def _nonlocal(frame: Frame, node: ast.Nonlocal) -> None:
    for name in node.names:
        owner = frame.scope.parent
        while owner and name not in owner.entries:
            owner = owner.parent
        if owner:
            frame.scope.owners[name] = owner


def _with(frame: Frame, node: ast.With | ast.AsyncWith) -> None:
    for item in node.items:
        value = frame.evaluate(item.context_expr)
        if not isinstance(value, FilePath | Unresolved):
            why = Unresolved(name_of(item.context_expr), frame.spot(item.context_expr))
            value = frame.lose([value], why)
        if item.optional_vars:
            assign(frame, item.optional_vars, value)
    frame.execute(node.body)


def _other(frame: Frame, node: ast.stmt) -> None:
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.expr):
            frame.evaluate(part)


RUNNERS: dict[type[ast.stmt], Callable[[Frame, Any], object]] = {
    ast.Expr: lambda frame, node: frame.evaluate(node.value),
    ast.Assign: _assign,
    ast.AnnAssign: _assign_with_type,
    ast.AugAssign: _assign_in_place,
    ast.Delete: _delete,
    ast.FunctionDef: _define_function,
    ast.AsyncFunctionDef: _define_function,
    ast.ClassDef: _define_class,
    ast.Return: _return,
    ast.Global: _global,
    ast.Nonlocal: _nonlocal,
    ast.With: _with,
    ast.AsyncWith: _with,
    ast.Import: imports.run_import,
    ast.ImportFrom: imports.run_import_from,
    ast.If: branches.run_if,
    ast.Match: branches.run_match,
    ast.For: branches.run_for,
    ast.AsyncFor: branches.run_for,
    ast.While: branches.run_while,
    ast.Try: branches.run_try,
    ast.TryStar: branches.run_try,
}
