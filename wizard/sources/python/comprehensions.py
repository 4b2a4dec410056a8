"""Follows a comprehension, round by round where its lists and conditions are known."""

import ast
from collections.abc import Callable
from dataclasses import replace

from wizard.sources.python import containers
from wizard.sources.python.assignments import assign, assign_any_item
from wizard.sources.python.frames import Frame
from wizard.sources.python.names import name_of
from wizard.sources.python.objects import Dict, List, Object, Scope, Store
from wizard.sources.python.operators import truth_of
from wizard.sources.values import Unresolved

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


def comprehension(outer: Frame, node: Comprehension) -> Object:
    spot = outer.spot(node)
    frame = replace(outer, scope=outer.memory.new(Scope(spot, parent=outer.scope)))
    made = frame.memory.new(Dict(spot) if isinstance(node, ast.DictComp) else List(spot))

    def add(*, is_certain: bool) -> None:
        if isinstance(node, ast.DictComp) and isinstance(made, Dict):
            key = frame.evaluate(node.key)
            value = frame.evaluate(node.value)
            if not is_certain and containers.is_known_key(key):
                value = frame.lose([value], Unresolved("if", spot))
            containers.add_member(frame, made, key, value, key.spot)
        elif not isinstance(node, ast.DictComp) and isinstance(made, List):
            containers.append(frame, made, frame.evaluate(node.elt))

    _Rounds(frame, made, add).go(node.generators, is_certain=True)
    if isinstance(node, ast.SetComp):
        return containers.any_item_of(frame, made, Unresolved("set", spot))
    return made


class _Rounds:
    def __init__(self, frame: Frame, made: Store, add: Callable[..., None]) -> None:
        self.frame = frame
        self.made = made
        self.add = add

    def go(self, loops: list[ast.comprehension], *, is_certain: bool) -> None:
        if not loops:
            self.add(is_certain=is_certain)
            return
        frame = self.frame
        loop = loops[0]
        values = frame.evaluate(loop.iter)
        items = containers.known_items(frame, values)
        for item in items or []:
            if not frame.program.may_follow(self.made.spot):
                items = None
                break
            assign(frame, loop.target, item)
            self._round(loops, is_certain=is_certain)
        if items is None:
            assign_any_item(frame, loop.target, values)
            self._round(loops, is_certain=False)
            frame.memory.add_more(self.made, Unresolved(name_of(loop.iter), frame.spot(loop.iter)))

    def _round(self, loops: list[ast.comprehension], *, is_certain: bool) -> None:
        for condition in loops[0].ifs:
            truth = truth_of(self.frame, self.frame.evaluate(condition))
            if truth is False:
                return
            if truth is None:
                is_certain = False
                if isinstance(self.made, List):
                    self.frame.memory.add_more(self.made, Unresolved("if", self.made.spot))
        self.go(loops[1:], is_certain=is_certain)
