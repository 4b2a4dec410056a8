"""Expands `$NAME`, `$1`, `"${NAME[@]}"` and `${NAME:-default}`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.sources.shell.expanded import Expanded, standing_for, unknown, unknown_items
from wizard.sources.shell.paths import PATH_NAMES, SCRIPT_FOLDER, SCRIPT_PATH, working_folder
from wizard.sources.shell.splitting import BETWEEN_ITEMS, Segment
from wizard.sources.shell.syntax import Parameter
from wizard.sources.shell.variables import ARGUMENTS, Binding, Items
from wizard.sources.values import Unresolved, made_at

if TYPE_CHECKING:
    from wizard.sources.shell.expansion import Expander

ALL_ITEMS = ("@", "*")
SCRIPT_NAMES = ("0", "BASH_SOURCE")
MAX_DIGITS = 6


def segments(
    expander: "Expander", parameter: Parameter, moment: int, *, stands_alone: bool
) -> list[Segment]:
    items, is_from_outside = _look_up(expander, parameter, moment)
    operator = parameter.operator.removeprefix(":")
    if parameter.name in SCRIPT_NAMES and _operand_text(expander, parameter) == "%/*":
        items = [unknown(SCRIPT_FOLDER, items[0].string.spot)]
    elif parameter.operator == ":":
        items = _from_offset(expander, parameter, items)
    elif operator not in ("", "?", "-", "=", "+"):
        return _as_segments(expander, parameter, [_changed(expander, parameter)])
    if operator not in ("-", "=", "+"):
        return _as_segments(expander, parameter, items)

    is_set = _is_set(items, parameter)
    if operator == "+":
        if is_set is None:
            return _if_set(expander, parameter, items, moment, stands_alone=stands_alone)
        if is_set:
            return _operand(expander, parameter, moment)
        return _as_segments(expander, parameter, [])
    # An empty default only keeps `set -u` quiet, and says nothing of the value.
    has_default = bool(parameter.operand and parameter.operand.parts)
    if is_set is False or (is_from_outside and has_default):
        default = _operand(expander, parameter, moment)
        if is_set is False or any(each.expanded.text for each in default):
            return default
    return _as_segments(expander, parameter, items)


def _look_up(expander: "Expander", parameter: Parameter, moment: int) -> tuple[Items, bool]:
    """Return the items that the name and the index choose, and whether they come from outside."""
    name = parameter.name
    index = parameter.index or "0"
    spot = expander.script.spot(parameter.start)
    if name in SCRIPT_NAMES:
        return [unknown(SCRIPT_PATH, spot)], False
    if name == "PWD":
        return [working_folder(expander, moment, spot)], False
    if name in ALL_ITEMS:
        name, index = ARGUMENTS, name
    elif name.isdigit():
        name, index = ARGUMENTS, str(int(name[:MAX_DIGITS]) - 1)

    binding = expander.variables.binding(name, moment)
    items = expander.items_of(binding) if binding else None
    if items is not None and index in ALL_ITEMS:
        expander.script.spend(len(items))
        return items, False
    if items is not None and _are_counted(expander, items[: int(index) + 1]):
        chosen = items[int(index) : int(index) + 1]
        return [_named(expander, each, parameter, binding) for each in chosen], False
    if index in ALL_ITEMS:
        return [unknown_items(f"${parameter.name}", spot)], binding is None
    shown = f"${parameter.name}[{index}]" if parameter.index else f"${parameter.name}"
    is_outside_variable = binding is None and name.isidentifier() and not parameter.index
    unresolved = Unresolved(shown, spot, variable=name if is_outside_variable else "")
    return [standing_for(expander.shared(binding, unresolved))], binding is None


def _are_counted(expander: "Expander", items: Items) -> bool:
    """Return whether each item is exactly one, so that those after it have a known index."""
    expander.script.spend(len(items))
    return not any(item.is_many or item.only_if for item in items)


def _named(
    expander: "Expander", item: Expanded, parameter: Parameter, binding: Binding | None
) -> Expanded:
    """`$JOB_ID` says more than `jq()`, and tells two results of one program apart."""
    unresolved = item.unresolved
    if unresolved is None or unresolved.variable or unresolved.name in PATH_NAMES:
        return item
    if not parameter.name.isidentifier() or parameter.index:
        return item
    named = expander.shared(binding, replace(unresolved, name=f"${parameter.name}"))
    return item.with_string(standing_for(named).string)


def _changed(expander: "Expander", parameter: Parameter) -> Expanded:
    spot = expander.script.spot(parameter.start)
    # It is not the variable itself, so a value that the user gives for that must not fill it.
    name = f"value-from-${parameter.name}"
    if "@" in (parameter.name, parameter.index):
        return unknown_items(name, spot)
    return unknown(name, spot)


def _from_offset(expander: "Expander", parameter: Parameter, items: Items) -> Items:
    """Return the items of `${@:2}`. Any other part of a value is not worked out."""
    offset = _operand_text(expander, parameter)
    if parameter.name == "@" and offset in set("123456789"):
        skipped = int(offset) - 1
        if _are_counted(expander, items[:skipped]):
            return items[skipped:]
    return [_changed(expander, parameter)]


def _operand_text(expander: "Expander", parameter: Parameter) -> str:
    operand = parameter.operand
    if operand is None:
        return ""
    expander.script.spend_on_text(operand.end - operand.start)
    return expander.script.text[operand.start : operand.end]


def _is_set(items: Items, parameter: Parameter) -> bool | None:
    """Return whether the test of `${NAME-...}` or `${NAME:-...}` passes, if that is known."""
    pieces = (piece for item in items for piece in item.string.pieces)
    if any(piece.text and not piece.unresolved for piece in pieces):
        return True
    if not all(item.string.is_known for item in items):
        return None
    return bool(items) and not parameter.operator.startswith(":")


def _if_set(
    expander: "Expander", parameter: Parameter, items: Items, moment: int, *, stands_alone: bool
) -> list[Segment]:
    """Return `${NAME:+...}` for a variable that may or may not be set."""
    condition = items[0].unresolved
    if condition is None or not stands_alone:
        return _as_segments(expander, parameter, [_changed(expander, parameter)])
    return [
        each
        if each is BETWEEN_ITEMS
        else each._replace(expanded=replace(each.expanded, only_if=condition))
        for each in _operand(expander, parameter, moment)
    ]


def _operand(expander: "Expander", parameter: Parameter, moment: int) -> list[Segment]:
    found = expander.segments(parameter.operand, moment) if parameter.operand else []
    return found or _as_segments(expander, parameter, [])


def _as_segments(expander: "Expander", parameter: Parameter, items: Items) -> list[Segment]:
    spot = expander.script.spot(parameter.start)
    is_split = not parameter.is_quoted
    keeps_items_apart = is_split or "@" in (parameter.name, parameter.index)
    if not items and not keeps_items_apart:
        return [Segment(Expanded(made_at("", spot)), spot, is_split)]
    found: list[Segment] = []
    for item in items:
        if found and keeps_items_apart:
            found.append(BETWEEN_ITEMS)
        elif found:
            found.append(Segment(_first_separator(expander, parameter), spot, is_split))
        found.append(Segment(item, spot, is_split))
    return found


def _first_separator(expander: "Expander", parameter: Parameter) -> Expanded:
    """Return what stands between the items of "$*"."""
    spot = expander.script.spot(parameter.start)
    if expander.variables.is_ever_set("IFS"):
        return unknown("$IFS", spot)
    return Expanded(made_at(" ", spot))
