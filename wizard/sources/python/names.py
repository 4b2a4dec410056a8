"""Names an expression for a report. No literal text goes into a name, since it may be a secret."""

import ast

MAX_PARTS = 3
MAX_SHOWN_INDEX = 99


def name_of(node: ast.expr, parts: int = MAX_PARTS) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name() | ast.Attribute() as owner, attr=name) if parts > 1:
            return f"{name_of(owner, parts - 1)}.{name}"
        case ast.Attribute(attr=name):
            return name
        case ast.Subscript(value=owner, slice=index) if parts > 1:
            variable = name_of(owner, parts - 1).partition("[")[0]
            return f"{variable}[{_index_name(index)}]"
        case ast.Call(func=function) if parts > 1:
            return f"{name_of(function, parts - 1)}()"
        case ast.Starred(value=value):
            return name_of(value, parts)
    return "expression"


def _index_name(index: ast.expr) -> str:
    match index:
        case ast.Name(id=name):
            return name
        case ast.Constant(value=int(number)) if number <= MAX_SHOWN_INDEX:
            return str(number)
    return "..."
