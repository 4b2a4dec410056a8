"""JSON's words in Python, the names of unresolved values, and arguments with their bracket."""

import json

import pytest

from tests.sources.python.helpers import place_of, plain, read, script
from wizard.core.stand_ins import names_in
from wizard.operations.opening import open_task


@pytest.mark.parametrize(("word", "meant"), [("true", True), ("false", False), ("null", None)])
def test_a_word_of_json_is_a_name_error(word, meant):
    text = script(f"REQUEST(x={{'a': {word}}})")
    (block,) = read(text).blocks
    (finding,) = block.findings
    assert (finding.severity, finding.line, finding.column) == ("error", *place_of(word, text))
    assert f"Write {meant}." in finding.message
    assert plain(block) == {"x": {"a": meant}}


@pytest.mark.parametrize(
    "before",
    ["true = True", "from words import *", "from words import true"],
)
def test_a_word_that_may_be_defined_is_no_error(before):
    (block,) = read(script(f"{before}\nREQUEST(x=true)")).blocks
    assert block.findings == ()


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("x = {}\nif other(): x['hunter2'] = 1", ["x[...]"]),
        ("x = {}\nfor t in other(): x[t] = {}", ["x", "t", "x[t]"]),
        ("c = other()\nx = c['a']['b']", ["c[...]"]),
        ("x = sys.argv[1]", ["sys.argv[1]"]),
    ],
)
def test_an_unresolved_entry_goes_by_its_variable(code, names):
    (block,) = read(script(f"{code}\nREQUEST(x=x)")).blocks
    assert sorted(names_in(json.dumps(plain(block)))) == sorted(names)


def test_a_loop_adds_its_unresolved_key_once():
    code = "x = {}\nfor t in other(): x[t] = {}\nREQUEST(db_list=json.dumps(x))"
    objects = open_task(script(code)).task.documents["db-list"]
    assert [key for key in objects if key.startswith("<unresolved t")] == ["<unresolved t>"]


@pytest.mark.parametrize("end", [",\n)\n", ")", ",\n))\n"])
def test_arguments_may_be_cut_out_with_their_closing_brackets(end):
    (block,) = read(f"    db_list='{{}}',\n    reserve='[]'{end}").blocks
    assert plain(block) == {"db_list": "{}", "reserve": "[]"}
