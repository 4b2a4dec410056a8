"""Looks through the values that get into a request: for slips, and for the files they are from."""

import re
from itertools import islice

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.files import SourceFile
from wizard.sources.python.frames import Program
from wizard.sources.python.parsing import Code
from wizard.sources.values import Encoded, Items, Map, Scalar, Spot, String, Unresolved, Value

PLACEHOLDER = re.compile(r"(?<![$#{])\{([A-Za-z_]\w{1,79}+)\}")
MAX_SLIPS = 20
MAX_PLACEHOLDERS = 100
MAX_VALUES = 150_000


class Survey:
    """What one file's requests hold."""

    def __init__(self, program: Program, code: Code) -> None:
        self.program = program
        self.code = code
        self.files: set[SourceFile] = set()
        self.has_unresolved = False
        self._values_left = MAX_VALUES

    def slips_in(self, arguments: Map) -> tuple[Finding, ...]:
        findings: list[Finding] = []
        waiting: list[Value] = [arguments]
        seen = set()
        while waiting and self._values_left > 0:
            value = waiting.pop()
            self._values_left -= 1
            if id(value) in seen:
                continue
            seen.add(id(value))
            self.files.add(value.spot.file)
            findings += self._slips_of(value)
            waiting += _parts_of(value)
        unique = {(each.file, each.line, each.column): each for each in findings}
        return tuple(unique.values())[:MAX_SLIPS]

    def _slips_of(self, value: Value) -> list[Finding]:
        spots: list[Spot] = []
        if isinstance(value, String):
            return self._placeholders(value)
        if isinstance(value, Unresolved):
            self.has_unresolved = True
            spots = [value.spot]
        elif isinstance(value, Map | Items | Scalar):
            spots = [value.spot]
        if isinstance(value, Map) and _is_built_by_code(value):
            spots += [member.key_spot for member in value.members.values()]
        return [slip for spot in spots for slip in self.program.slips.get(spot, ())]

    def _placeholders(self, string: String) -> list[Finding]:
        self._values_left -= len(string.text) // 100
        if string.spot.file is not self.code.file or "{" not in string.text:
            return []
        for match in islice(PLACEHOLDER.finditer(string.text), MAX_PLACEHOLDERS):
            if self.code.assignments[match[1]]:
                text = Message(
                    "The variable {name} is not filled in here. The string may lack the f before "
                    "its quote.",
                    name=match[1],
                )
                finding = Finding("warning", "doubtful-value", "", text)
                return [string.spot_at(match.start()).finding(finding)]
        return []


def _parts_of(value: Value) -> list[Value]:
    if isinstance(value, Encoded):
        return [value.value]
    if isinstance(value, String):
        return [piece.unresolved for piece in value.pieces if piece.unresolved]
    if isinstance(value, Items):
        return list(value.items)
    if isinstance(value, Map) and _is_built_by_code(value):
        return [member.value for member in value.members.values()]
    return []


def _is_built_by_code(value: Map) -> bool:
    """Plain data has its slips at its own spot, so it need not be read here."""
    return isinstance(value.members, dict)
