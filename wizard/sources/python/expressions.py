"""Works out what an expression comes to."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.python import containers, disk, library, literals, operators
from wizard.sources.python.assignments import assign
from wizard.sources.python.attributes import attribute_of
from wizard.sources.python.calls import call
from wizard.sources.python.comprehensions import comprehension
from wizard.sources.python.formatting import f_string
from wizard.sources.python.frames import Frame
from wizard.sources.python.functions import define_function
from wizard.sources.python.json_calls import repeated_key
from wizard.sources.python.memory import NO_CHANGES
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Arguments, Dict, Imported, List, Object
from wizard.sources.values import Scalar, Spot, Unresolved, made_at

# A fragment has lost its imports.
USUAL_IMPORTS = {"Path": "pathlib.Path", "dedent": "textwrap.dedent", "dumps": "json.dumps"}
JSON_WORDS = {"true": True, "false": False, "null": None}


def evaluate(frame: Frame, node: ast.expr) -> Object:
    frame.program.memory.steps.take(1, frame.scope.spot)
    return EVALUATORS.get(type(node), _other)(frame, node)


def _constant(frame: Frame, node: ast.Constant) -> Object:
    value = node.value
    if isinstance(value, str) and frame.field_spot:
        return made_at(value, frame.field_spot)
    if isinstance(value, str):
        return literals.string_of(frame.code, node, value)
    if value is None:
        return Scalar(None, frame.spot(node))
    if isinstance(value, int | float):
        return operators.number(value, frame.spot(node))
    return Unresolved(type(value).__name__, frame.spot(node))


def _name(frame: Frame, node: ast.Name) -> Object:
    value = frame.look_up(node.id)
    if isinstance(value, Imported):
        return Imported(value.name, frame.spot(node))
    if value is not None:
        return value
    if node.id == "__file__":
        return disk.own_path(frame, frame.spot(node))
    if node.id in JSON_WORDS and not frame.code.may_define(node.id):
        return _json_word(frame, node)
    return Imported(USUAL_IMPORTS.get(node.id, node.id), frame.spot(node))


def _json_word(frame: Frame, node: ast.Name) -> Scalar:
    """Return the value that was meant, so that it is checked too."""
    meant = Scalar(JSON_WORDS[node.id], frame.spot(node))
    text = Message(
        "Python does not know {word}, and stops with a NameError. Write {meant}.",
        word=node.id,
        meant=str(meant.value),
    )
    frame.program.slips[meant.spot] = [meant.spot.finding(Finding("error", "bad-syntax", "", text))]
    return meant


def _attribute(frame: Frame, node: ast.Attribute) -> Object:
    why = Unresolved(name_of(node), frame.spot(node))
    return attribute_of(frame, frame.evaluate(node.value), node.attr, why)


def _subscript(frame: Frame, node: ast.Subscript) -> Object:
    owner = frame.evaluate(node.value)
    key = frame.evaluate(node.slice)
    why = Unresolved(name_of(node), frame.spot(node))
    if isinstance(owner, Imported) and owner.name == "os.environ":
        return library.environment_variable(frame, Arguments([key], {}), why)
    if isinstance(owner, Dict | List):
        return containers.item_of(frame, owner, key, why) or why
    return frame.lose([owner], why)


def _long_data(frame: Frame, spot: Spot) -> Object | None:
    data = None if frame.field_spot else frame.code.data.get(spot.offset)
    if data is None:
        return None
    frame.program.slips[spot] = [repeated_key(key) for key in data.repeated_keys]
    return frame.memory.thawed(data.value)


def _dict(frame: Frame, node: ast.Dict) -> Object:
    spot = frame.spot(node)
    if not node.keys and (data := _long_data(frame, spot)):
        return data
    made = frame.memory.new(Dict(spot))
    written = set()
    for key_node, value_node in zip(node.keys, node.values, strict=True):
        if key_node is None:
            containers.update(frame, made, frame.evaluate(value_node))
            continue
        key = frame.evaluate(key_node)
        key_spot = key.spot if isinstance(key_node, ast.Constant) else frame.spot(key_node)
        containers.add_member(frame, made, key, frame.evaluate(value_node), key_spot)
        if isinstance(key_node, ast.Constant):
            if key_node.value in written:
                frame.program.slips[key_spot] = [repeated_key(key_spot)]
            written.add(key_node.value)
    return made


def _list(frame: Frame, node: ast.List | ast.Tuple) -> Object:
    spot = frame.spot(node)
    if not node.elts and (data := _long_data(frame, spot)):
        return data
    made = frame.memory.new(List(spot, is_tuple=isinstance(node, ast.Tuple)))
    for item in node.elts:
        if isinstance(item, ast.Starred):
            containers.extend(frame, made, frame.evaluate(item.value))
        else:
            containers.append(frame, made, frame.evaluate(item))
    return made


def _binary(frame: Frame, node: ast.BinOp) -> Object:
    # A long sum leans to the left, too deeply for recursion.
    chain = [node]
    while isinstance(chain[-1].left, ast.BinOp):
        chain.append(chain[-1].left)
    result = frame.evaluate(chain[-1].left)
    for each in reversed(chain):
        right = frame.evaluate(each.right)
        result = operators.combined(frame, result, each.op, right, frame.spot(each))
    return result


def _unary(frame: Frame, node: ast.UnaryOp) -> Object:
    value = frame.evaluate(node.operand)
    spot = frame.spot(node)
    if isinstance(node.op, ast.Not) and (truth := operators.truth_of(frame, value)) is not None:
        return Scalar(not truth, spot)
    if isinstance(node.op, ast.USub) and isinstance(value, Scalar) and value.value is not None:
        return Scalar(-value.value, spot)
    return operators.result_of([value], spot)


def _comparison(frame: Frame, node: ast.Compare) -> Object:
    operands = [frame.evaluate(each) for each in (node.left, *node.comparators)]
    spot = frame.spot(node)
    if len(operands) == 2:
        result = operators.compared(frame, operands[0], node.ops[0], operands[1])
        if result is not None:
            return Scalar(result, spot)
    return operators.result_of(operands, spot)


def _either(frame: Frame, nodes: list[ast.expr], spot: Spot) -> list[Object]:
    """Return the values of expressions, each of which may not be run at all."""
    values: list[Object] = []

    def add_value(node: ast.expr) -> None:
        values.append(frame.evaluate(node))

    for node in nodes:
        changes = frame.memory.try_out(partial(add_value, node))
        frame.memory.merge([NO_CHANGES, changes], spot)
    return values


def _and_or(frame: Frame, node: ast.BoolOp) -> Object:
    is_or = isinstance(node.op, ast.Or)
    spot = frame.spot(node)
    value = frame.evaluate(node.values[0])
    for index, following in enumerate(node.values[1:], 1):
        truth = operators.truth_of(frame, value)
        if truth is is_or:
            break
        if truth is not None:
            value = frame.evaluate(following)
            continue
        others = _either(frame, node.values[index:], spot)
        if is_or and isinstance(value, Unresolved) and value.variable and len(others) == 1:
            return library.with_default(value, others[0])
        return frame.lose([value, *others], operators.result_of([value], spot))
    return value


def _conditional(frame: Frame, node: ast.IfExp) -> Object:
    test = frame.evaluate(node.test)
    truth = operators.truth_of(frame, test)
    if truth is not None:
        return frame.evaluate(node.body if truth else node.orelse)
    spot = frame.spot(node)
    values = _either(frame, [node.body, node.orelse], spot)
    return frame.lose(values, Unresolved(operators.result_of([test], spot).name, spot))


def _named(frame: Frame, node: ast.NamedExpr) -> Object:
    value = frame.evaluate(node.value)
    assign(frame, node.target, value)
    return value


def _other(frame: Frame, node: ast.expr) -> Object:
    """Return a set, a slice or a `yield` as unresolved. A request may be made inside it."""
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    why = Unresolved(type(node).__name__.lower(), frame.spot(node))
    return frame.lose([frame.evaluate(part) for part in parts], why)


EVALUATORS: dict[type[ast.expr], Callable[[Frame, Any], Object]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.Dict: _dict,
    ast.List: _list,
    ast.Tuple: _list,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.Compare: _comparison,
    ast.BoolOp: _and_or,
    ast.IfExp: _conditional,
    ast.NamedExpr: _named,
    ast.JoinedStr: f_string,
    ast.Call: call,
    ast.Lambda: define_function,
    ast.Await: lambda frame, node: frame.evaluate(node.value),
    ast.ListComp: comprehension,
    ast.SetComp: comprehension,
    ast.DictComp: comprehension,
    ast.GeneratorExp: comprehension,
}
