"""Lines and columns, in every form of string, and syntax that does not parse."""

import json

import pytest

from tests.sources.python.helpers import IMPORTS, REQUEST, place_of, plain, read
from wizard.core.readers.opened import OpenError

PADDING = "# " + "long enough to be counted " * 500 + "\n"


def reserve_in(text):
    (block,) = read(text).blocks
    return block.arguments.members["reserve"].value


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "expression",
    [
        "'中文 HERE'",
        r"'\n\x41\101\u4e2d\U0001f600\N{BULLET}\'\\\d HERE'",
        r"r'\n\' HERE'",
        "'''one\n  two \\\n  HERE'''",
        "('one'  # it's a comment\n  u\"two\" \n  'HERE')",
        "'one' \\\n 'HERE'",
        "f'{{中}} {n} {d[\"}\"]!r:>{n}} \\t HERE'",
        "f'''{n}\n{n}\n\\N{BULLET} HERE'''",
        "('{a}' rf'\\{n}{{' 'HERE')",
        "f'{word}'",
        "'a' + str(n) + ' HERE'",
        "'%s %% HERE' % n",
        "'{{ {n} }} HERE'.format(n=n)",
        "textwrap.dedent('''\n    a\n    HERE\n''').strip().replace('a', 'bbb')",
    ],
)
def test_each_character_is_where_it_is_written(expression, line_end):
    word = "word = 'HERE'\n" if "word" in expression else ""
    text = f"{IMPORTS}\f\nn = 1\n{word}名 = '\u2028😀'; {REQUEST}(reserve={expression})\n"
    text = text.replace("\n", line_end)
    string = reserve_in(text)
    assert string.spot_at(string.text.index("HERE")).offset == text.index("HERE")


def test_a_long_literal_has_the_same_values_and_places():
    tables = {f"表{n}": {"filter": "a = 'b'\n", "n": [-n, 1.5, None, True]} for n in range(50)}
    literal = repr(tables).replace("}, ", "},  # a comment\n")[:-1] + ",}"
    text = f"{IMPORTS}{PADDING}x = {literal}\nx['表1']['n'] = 0\n{REQUEST}(a=x, reserve='HERE')"
    (block,) = read(text).blocks
    tables["表1"]["n"] = 0
    assert plain(block)["a"] == tables
    members = block.arguments.members
    assert members["a"].value.members["表49"].key_spot.offset == text.index("'表49'")
    assert members["reserve"].value.spot_at(0).place[:2] == place_of("HERE", text)


@pytest.mark.parametrize("end", ["'z': name}", "'z': 'a' 'b'}", "'z': 1 + 1}", "**more}"])
def test_a_long_literal_that_is_not_plain_data_is_left_to_the_parser(end):
    literal = json.dumps({f"k{n}": n for n in range(200)})[:-1] + ", " + end
    (short,) = read(f"{IMPORTS}{REQUEST}(a={literal})").blocks
    (long,) = read(f"{IMPORTS}{PADDING}{REQUEST}(a={literal})").blocks
    assert plain(long) == plain(short)


@pytest.mark.parametrize("padding", ["", PADDING + f"x = {json.dumps([1] * 400, indent=1)}\n"])
@pytest.mark.parametrize(
    ("slip", "word"), [("名 = ['中'，1]", "，"), ("a = 1\0", "\0"), ("a = 'b", "'b")]
)
def test_a_syntax_error_is_at_its_place(padding, slip, word):
    text = f"{IMPORTS}{padding}{slip}\n{REQUEST}(a=1)\n"
    with pytest.raises(OpenError) as raised:
        read(text)
    finding = raised.value.finding
    assert (finding.code, finding.line, finding.column) == ("bad-syntax", *place_of(word, text))


NEWER = [
    "type Tables = list[str]",
    "type Pair[T] = tuple[T, T]",
    "def first[T: (int, list[str])](items: list[T]) -> T: ...",
    "class Box[T]: ...",
    'print(f"{job["name"]} {"\\n".join(names)}")',
    "print(f'{\n  a\n}')",
    "page = t'{name}'",
    "try: pass\nexcept OSError, ValueError: pass",
]


@pytest.mark.parametrize("code", NEWER)
def test_newer_syntax_is_read(code):
    text = f"{IMPORTS}{code}\n{REQUEST}(reserve='HERE')\n"
    assert reserve_in(text).spot_at(0).offset == text.index("HERE")


@pytest.mark.parametrize("code", NEWER)
def test_newer_syntax_in_a_long_file_is_no_error(code):
    blocks, findings = read(f"{IMPORTS}{PADDING * 50}{code}\n{REQUEST}(a=1)\n")
    assert blocks or [(each.severity, each.code) for each in findings] == [
        ("warning", "not-checked")
    ]


def test_python_2_is_not_checked_and_no_error():
    blocks, (warning,) = read(f"{IMPORTS}print 'done'\n{REQUEST}(a=1)\n")
    assert (blocks, warning.severity, warning.code, warning.line) == (
        [],
        "warning",
        "not-checked",
        3,
    )
