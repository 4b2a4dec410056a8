"""Defines the program's own functions and classes, and follows a call of one."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wizard.sources.python import containers
from wizard.sources.python.attributes import of_class
from wizard.sources.python.frames import Frame, Program
from wizard.sources.python.limits import MAX_CALL_DEPTH
from wizard.sources.python.objects import (
    Arguments,
    Class,
    Dict,
    Entry,
    Function,
    FunctionNode,
    Imported,
    Instance,
    Object,
    Scope,
)
from wizard.sources.values import Scalar, Unresolved

PLAIN_DECORATORS = {"staticmethod", "classmethod"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def own_statements(body: list[ast.stmt]) -> Iterator[ast.AST]:
    """Yield the statements at any depth, without those of an inner function or class."""
    waiting: list[ast.AST] = list(body)
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, DEFINITIONS):
            for part in ("body", "orelse", "handlers", "finalbody", "cases"):
                waiting += getattr(node, part, ())


def define_function(frame: Frame, node: FunctionNode) -> Function:
    parameters = node.args
    positional = [*parameters.posonlyargs, *parameters.args]
    with_defaults = [
        *zip(reversed(positional), reversed(parameters.defaults), strict=False),
        *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
    ]
    defaults = {each.arg: frame.evaluate(default) for each, default in with_defaults if default}
    decorators = getattr(node, "decorator_list", [])
    function = Function(
        node=node,
        code=frame.code,
        scope=frame.scope,
        name=getattr(node, "name", frame.function_name),
        defaults=defaults,
        decorators=tuple(getattr(decorator, "id", "") for decorator in decorators),
        spot=frame.spot(node),
    )
    if not frame.program.is_scouting:
        frame.program.functions[node] = function
    return function


def define_class(frame: Frame, node: ast.ClassDef) -> Class:
    spot = frame.spot(node)
    bases = tuple(
        frame.evaluate(base) for base in node.bases if getattr(base, "id", "") != "object"
    )
    for base in bases:
        note_lost_class(frame, base)
    defined = frame.memory.new(Class(spot, parent=frame.scope, bases=bases))
    frame.program.classes.append(defined)
    replace(frame, scope=defined).execute(node.body)
    # In a dataclass or a model of settings, a field's value is only its default.
    if node.decorator_list or bases:
        for statement in node.body:
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                name = statement.target.id
                frame.memory.put(defined, name, Entry(spot, Unresolved(name, spot)))
    return defined


def note_lost_class(frame: Frame, value: Object) -> None:
    sdk = frame.program.sdk
    if not isinstance(value, Imported) or sdk.service not in value.name.lower():
        return
    if value.name.rpartition(".")[2] in sdk.classes:
        frame.program.lost_classes.append(value.spot)


def new_instance(frame: Frame, of: Class, arguments: Arguments, why: Unresolved) -> Instance:
    instance = frame.memory.new(Instance(why.spot, of=of))
    initializer = of_class(frame, of, "__init__")
    if isinstance(initializer, Function):
        call_function(frame, initializer, bound(initializer, instance, arguments), why)
    elif arguments.values() or of.bases:
        frame.lose([instance, *arguments.values()], why)
    return instance


def bound(function: Function, owner: Object, arguments: Arguments) -> Arguments:
    """Return the arguments with the `self` or `cls` that a method gets."""
    if "staticmethod" in function.decorators or not isinstance(function.scope, Class):
        return arguments
    if "classmethod" in function.decorators:
        owner = owner.of if isinstance(owner, Instance) else owner
    elif not isinstance(owner, Instance):
        return arguments
    return arguments._replace(positional=[owner, *arguments.positional])


def call_function(
    frame: Frame, function: Function, arguments: Arguments, why: Unresolved
) -> Object:
    program = frame.program
    shape = _shape_of(program, function)
    is_followed = (
        PLAIN_DECORATORS.issuperset(function.decorators)
        and not shape.is_generator
        and function not in program.call_stack
        and len(program.call_stack) < MAX_CALL_DEPTH
        and program.may_follow(why.spot)
    )
    if not is_followed:
        return frame.hand_over([function, *arguments.values()], why)
    if not program.is_scouting:
        program.followed.add(function.node)
    returned: list[Object] = []

    def run() -> None:
        returned.extend(_run(program, function, arguments))

    if shape.returns_early:
        frame.memory.blur(frame.memory.try_out(run), why.spot)
    else:
        run()
    if len(returned) > 1:
        return frame.lose(returned, why)
    return returned[0] if returned else Scalar(None, why.spot)


def run_uncalled(program: Program, function: Function) -> None:
    """Follow a function as if it were called from elsewhere, with any arguments."""
    anything = Unresolved(f"{function.name}()", function.spot)
    arguments = Arguments([], {}, more=anything)
    if isinstance(function.scope, Class):
        instance = program.memory.new(Instance(function.spot, of=function.scope))
        program.memory.add_more(instance, anything)
        arguments = bound(function, instance, arguments)
    for value in _run(program, function, arguments):
        program.memory.forget(value, anything)


def _run(program: Program, function: Function, arguments: Arguments) -> list[Object]:
    """Return the value of each `return` that was met."""
    outer = function.scope
    while isinstance(outer, Class) and outer.parent:  # a method does not see its class's names
        outer = outer.parent
    scope = program.memory.new(Scope(function.spot, parent=outer))
    frame = Frame(program, function.code, scope, function_name=function.name)
    first = arguments.get(0)
    frame.instance = first if isinstance(first, Instance) else None
    _bind_parameters(frame, function, arguments)
    was_switched_off = program.is_switched_off
    program.call_stack.append(function)
    if isinstance(function.node, ast.Lambda):
        frame.returned.append(frame.evaluate(function.node.body))
    else:
        frame.execute(function.node.body)
    program.call_stack.pop()
    program.is_switched_off = was_switched_off
    return frame.returned


def _bind_parameters(frame: Frame, function: Function, arguments: Arguments) -> None:
    parameters = function.node.args
    positional = [*parameters.posonlyargs, *parameters.args]
    given = dict(zip([each.arg for each in positional], arguments.positional, strict=False))
    keywords = dict(arguments.keywords)
    for parameter in [*positional, *parameters.kwonlyargs]:
        name = parameter.arg
        spot = frame.spot(parameter)
        value = keywords.pop(name).value if name in keywords else given.get(name)
        if value is None and not arguments.more:
            value = function.defaults.get(name)
        frame.bind(name, value or Unresolved(name, spot), spot)
    if parameters.vararg:
        spot = frame.spot(parameters.vararg)
        rest = frame.memory.new_list(arguments.positional[len(positional) :], spot, is_tuple=True)
        if arguments.more:
            frame.memory.add_more(rest, Unresolved(parameters.vararg.arg, spot))
        frame.bind(parameters.vararg.arg, rest, spot)
    if parameters.kwarg:
        spot = frame.spot(parameters.kwarg)
        more = Unresolved(parameters.kwarg.arg, spot) if arguments.more else None
        others = frame.memory.new(Dict(spot))
        containers.update_with_arguments(frame, others, Arguments([], keywords, more))
        frame.bind(parameters.kwarg.arg, others, spot)


class _Shape(NamedTuple):
    is_generator: bool
    returns_early: bool


def _shape_of(program: Program, function: Function) -> _Shape:
    node = function.node
    if isinstance(node, ast.Lambda):
        return _Shape(is_generator=False, returns_early=False)
    statements = list(own_statements(node.body))
    program.memory.steps.take(len(statements) // 2, function.spot)
    values = [getattr(statement, "value", None) for statement in statements]
    returns = [statement for statement in statements if isinstance(statement, ast.Return)]
    return _Shape(
        is_generator=any(isinstance(value, ast.Yield | ast.YieldFrom) for value in values),
        returns_early=returns not in ([], node.body[-1:]),
    )
