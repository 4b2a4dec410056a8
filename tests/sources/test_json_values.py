"""JSON text as values, held against Python's own parser."""

import json
import random

import pytest

from wizard.core.readers.opened import OpenError
from wizard.sources.files import SourceFile
from wizard.sources.json_values import tree_of
from wizard.sources.plain import PlainWriter

SIGNS = 'a "\\\n[]{},:表😀'


def any_text(chance, longest=8):
    return "".join(chance.choices(SIGNS, k=chance.randrange(longest)))


def any_value(chance, depth=0):
    kind = chance.randrange(4 if depth < 4 else 2)
    if kind == 0:
        return chance.choice([None, True, False, 0, -12, 1.5e30])
    if kind == 1:
        return any_text(chance)
    items = [any_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    return items if kind == 2 else {any_text(chance): item for item in items}


def test_any_json_gives_the_values_that_python_reads():
    chance = random.Random(1)
    for _ in range(500):
        value = any_value(chance)
        text = json.dumps(
            value, indent=chance.choice([None, 1]), ensure_ascii=chance.random() < 0.5
        )
        assert PlainWriter().plain(tree_of(SourceFile(f" {text}\r\n"))) == value


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_each_character_of_a_string_is_found_through_its_escapes(ensure_ascii):
    value = "".join(random.Random(2).choices(SIGNS, k=400))
    string = tree_of(SourceFile(json.dumps(value, ensure_ascii=ensure_ascii)))
    for offset in range(len(value) + 1):
        written = json.dumps(value[:offset], ensure_ascii=ensure_ascii)
        assert string.spot_at(offset).offset == len(written) - 1


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('{\n"a": 1,\n}', "bad-syntax", 2),
        ("[" * 200 + "]" * 200, "too-large", 1),
        ("[" * 100_000, "too-large", 1),
        ("[" + "0," * 300_000 + "0]", "too-large", 1),
    ],
    ids=["comma", "deep", "deeper", "long"],
)
def test_what_cannot_be_read_is_refused_at_its_line(text, code, line):
    with pytest.raises(OpenError) as raised:
        tree_of(SourceFile(text))
    assert (raised.value.finding.code, raised.value.finding.line) == (code, line)
