"""YAML's types, places and errors, as ROS has them."""

import json
import random

import pytest
import yaml

from tests.sources.ros.templates import (
    SYNC,
    only_block,
    place_of,
    placed,
    plain_of,
    read,
    template,
)
from wizard.core.readers.opened import OpenError
from wizard.sources.plain import PlainWriter


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("0", 0),
        ("'0'", "0"),
        ("!!str 0", "0"),
        ("!!int '5'", 5),
        ("010", 8),
        ("08", "08"),
        ("0x1F", 31),
        ("0x_", "0x_"),
        ("1_000", 1000),
        ("+8:00", 480),
        ("2.0", 2.0),
        ("1e3", "1e3"),
        (".inf", ".inf"),
        ("yes", True),
        ("Off", False),
        ("y", "y"),
        ("~", None),
        ("2015-09-01", "2015-09-01"),
        ("2024-01-02T03:04:05Z", "2024-01-02T03:04:05Z"),
        ("=", "="),
        ("{0: a, true: b, '01': c}", {"0": "a", "true": "b", "01": "c"}),
    ],
)
def test_scalars_follow_yaml_1_1(written, meant):
    assert json.dumps(plain_of(written)) == json.dumps(meant)


@pytest.mark.parametrize(
    ("written", "slip"),
    [
        ("{module: 07}", "07"),
        ("{time_zone: +8:00}", "+8"),
        ("{2024_01: x}", "2024"),
        ("{on: x}", "on:"),
    ],
)
def test_text_that_yaml_changes_gets_a_warning(written, slip):
    text = template(f"X: {written}")
    assert placed(only_block(text).findings) == [
        ("warning", "doubtful-value", *place_of(text, slip))
    ]


def test_plain_numbers_and_slips_in_other_resources_get_no_warning():
    text = template("X: {0: 0, a: '07', b: yes}", before="Outputs: {a: 07, a: 1}")
    assert only_block(text).findings == ()


@pytest.mark.parametrize(
    "text",
    [
        template("X:\n  a: 1\n  'a': 2"),
        '{"Type": "KIND",\n\t"Properties": {"X": {"a": 1,\n"\\u0061": 2}}}'.replace("KIND", SYNC),
    ],
)
def test_of_a_repeated_key_the_later_counts(text):
    block = only_block(text)
    assert PlainWriter().plain(block.arguments) == {"X": {"a": 2}}
    [finding] = block.findings
    assert (finding.code, finding.line) == ("duplicate", place_of(text, ": 2")[0])


def test_own_members_overrule_merged_ones_and_the_first_merged_map_wins():
    before = "Metadata: [&one {a: 1, b: 1}, &two {a: 2, b: 2, c: 2}]"
    written = "{b: 0, <<: [*one, *two], '<<': 3}"
    assert plain_of(written, before) == {"a": 1, "b": 0, "c": 2, "<<": 3}
    assert only_block(template(f"X: {written}", before)).findings == ()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize(
    "written",
    [
        "中文 😀 HERE",
        "one\n  two\n\n  HERE",
        "'it''s ''\n   HERE'",
        '"a\\"\\n\\x41\\u4e2d\\U0001F600\\ \\\n   \\tHERE"',
        "|\n  一\n    two  \n\n  HERE",
        ">- # the header's comment\n  one\n  two HERE",
        "|2+\n     one\n  HERE\n",
        "&name !Sub # a comment\n  |\n  ${!a} ${ALIYUN::Region}\n  HERE",
        "!Join [',', [a, 'b HERE']]",
        "!Replace [{a: longer}, a a HERE]",
        "!Select [1, !Split [',', 'a,b HERE']]",
        """!GetJsonValue [a, '{"b": "''", "a": "\\n HERE"}']""",
    ],
)
def test_each_character_keeps_its_place(written, start, line_end):
    text = start + template(f"X: {written}", "Description: 中文😀").replace("\n", line_end)
    string = only_block(text).arguments.members["X"].value
    place = string.spot_at(string.text.index("HERE")).place
    assert (place.line, place.column) == place_of(text, "HERE")


@pytest.mark.parametrize("style", [None, "'", '"', "|", ">"])
def test_places_in_whatever_pyyaml_writes(style):
    chance = random.Random(7)
    for _ in range(150):
        words = chance.choices([*"QZ  \n\t'\"\\#:中😀\x85\u2028é", "  ", "word "], k=40)
        value = "".join(words)
        dumped = yaml.dump(
            {"Type": SYNC, "Properties": {"X": value}},
            default_style=style,
            width=chance.choice([10, 80]),
            allow_unicode=chance.random() < 0.5,
        )
        string = only_block(dumped).arguments.members["X"].value
        assert string.text == yaml.load(dumped, yaml.CSafeLoader)["Properties"]["X"]
        found = [string.spot_at(at).offset for at, each in enumerate(string.text) if each in "QZ"]
        assert found == [at for at, each in enumerate(dumped) if each in "QZ"]


@pytest.mark.parametrize(
    ("properties", "at", "words"),
    [
        ("A: 1\n  B: 2", ": 2", "check the indentation"),
        ("A: 'hunter2\nB: 2", "'hunter2", "never closed"),
        ("A: 1\nhunter2\nB: 2", "hunter2", "no colon"),
        ("A: @hunter2", "@", "use quotes"),
        ("A:\n\tB: 2", "\t", "not with tabs"),
        ('A: "hunter2\\d"', "\\d", "escape"),
        ("A: 中文\x07", "\x07", "not allowed"),
        ("A: 中文\ud800", "\ud800", "not allowed"),
        ("A: *hunter2", "*", "no anchor"),
        ("A: {<<: hunter2}", "<<", "only maps"),
    ],
)
def test_a_syntax_error_has_its_place_and_quotes_nothing(properties, at, words):
    text = template(properties, "ROSTemplateFormatVersion: '2015-09-01'")
    with pytest.raises(OpenError) as raised:
        read(text)
    finding = raised.value.finding
    assert placed([finding]) == [("error", "bad-syntax", *place_of(text, at))]
    assert words in finding.message
    assert "hunter2" not in finding.message
