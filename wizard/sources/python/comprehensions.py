"""Follows a comprehension, round by round where its lists and conditions are known."""

import ast
from dataclasses import replace
from typing import NamedTuple

from wizard.sources.python import containers
from wizard.sources.python.assignments import assign, assign_any_item
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import as_unresolved
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Dict, List, Object, Scope
from wizard.sources.python.operators import truth_of
from wizard.sources.values import Unresolved

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


def comprehension(outer: Frame, node: Comprehension) -> Object:
    spot = outer.spot(node)
    frame = replace(outer, scope=outer.memory.new(Scope(spot, parent=outer.scope)))
    made: Dict | List = Dict(spot) if isinstance(node, ast.DictComp) else List(spot)
    _Builder(frame, node, frame.memory.new(made)).loop(0, is_filtered=False)
    if isinstance(node, ast.SetComp):
        return containers.any_item_of(frame, made, Unresolved("set", spot))
    return made


class _Builder(NamedTuple):
    """`is_filtered` says that a condition which is not known may leave the item out."""

    frame: Frame
    node: Comprehension
    made: Dict | List

    def loop(self, level: int, *, is_filtered: bool) -> None:
        frame = self.frame
        loop = self.node.generators[level]
        values = frame.evaluate(loop.iter)
        items = containers.known_items(frame, values)
        for item in items or []:
            if not frame.program.may_follow(self.made.spot):
                items = None
                break
            assign(frame, loop.target, item)
            self._round(level, is_filtered=is_filtered)
        if items is None:
            assign_any_item(frame, loop.target, values)
            self._round(level, is_filtered=is_filtered)
            frame.memory.add_more(self.made, Unresolved(name_of(loop.iter), frame.spot(loop.iter)))

    def _round(self, level: int, *, is_filtered: bool) -> None:
        for condition in self.node.generators[level].ifs:
            truth = truth_of(self.frame, self.frame.evaluate(condition))
            if truth is False:
                return
            is_filtered = is_filtered or truth is None
        if level + 1 < len(self.node.generators):
            self.loop(level + 1, is_filtered=is_filtered)
        else:
            self._add(is_filtered=is_filtered)

    def _add(self, *, is_filtered: bool) -> None:
        frame = self.frame
        node = self.node
        key = frame.evaluate(node.key) if isinstance(node, ast.DictComp) else None
        value = frame.evaluate(node.value if isinstance(node, ast.DictComp) else node.elt)
        if is_filtered:
            value = frame.lose([value], Unresolved("if", self.made.spot))
        if isinstance(self.made, Dict) and key:
            containers.add_member(frame, self.made, key, value, key.spot)
        elif isinstance(self.made, List) and is_filtered:
            frame.memory.add_more(self.made, as_unresolved(value))
        elif isinstance(self.made, List):
            containers.append(frame, self.made, value)
