"""Reads a template that is written in JSON."""

import re

from wizard.core.jsontext import STRING, count_keys, key_of
from wizard.sources.files import SourceFile
from wizard.sources.json_values import tree_of
from wizard.sources.ros.limits import MAX_VALUES, TOO_MANY_VALUES
from wizard.sources.ros.parsed import REPEATED_KEY, Parsed
from wizard.sources.values import Spot

STRING_OR_BRACE = re.compile(rf"(?P<string>{STRING})(?P<colon>\s*+:)?|[{{}}]", re.DOTALL)


def parse_json(file: SourceFile) -> Parsed:
    """Return the file as values, or raise OpenError."""
    if count_keys(file.text) > MAX_VALUES:
        raise Spot(file, 0).error("too-large", TOO_MANY_VALUES)
    root = tree_of(file)
    return Parsed([root], dict.fromkeys(_repeated_keys(file.text), REPEATED_KEY))


def _repeated_keys(valid_json: str) -> list[int]:
    """Return the offset of each key that its object has had before."""
    offsets = []
    open_objects: list[set[str]] = []
    for match in STRING_OR_BRACE.finditer(valid_json):
        if match.group() == "{":
            open_objects.append(set())
        elif match.group() == "}":
            open_objects.pop()
        elif match["colon"]:
            key = key_of(match["string"])
            if key in open_objects[-1]:
                offsets.append(match.start())
            open_objects[-1].add(key)
    return offsets
