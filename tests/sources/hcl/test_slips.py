"""Slips that belong to HCL itself."""

import pytest

from tests.sources.hcl.helpers import pasted, places, plain, resource, value_of

DECLARED = 'locals {\ndb = "shop"\n}\nvariable "table" {}\n'


def namesakes(value):
    return {
        key: (member.namesake[0], plain(member.namesake[1]))
        for key, member in value.members.items()
        if member.namesake
    }


@pytest.mark.parametrize("item", ["1", "upper(1)"])
def test_a_bare_key_has_the_variable_of_its_name(item):
    value = value_of(f"[{{ a = {{ db = {item}, table = 2, other = 3 }} }}]", DECLARED)
    assert namesakes(value.items[0].members["a"].value) == {
        "db": ("local.db", "shop"),
        "table": ("var.table", "<unresolved var.table>"),
    }


def test_a_quoted_or_computed_key_has_none():
    assert namesakes(value_of('{ "db" = 1, ("table") = 2, a = 3 }', DECLARED)) == {}


def test_a_loop_gives_a_namesake():
    value = value_of('[for db in ["crm"] : { db = 1 }][0]', DECLARED)
    assert namesakes(value) == {"db": ("db", "crm")}


def test_a_namesake_costs_little_and_reports_nothing():
    before = """locals {
      bomb = [for a in range(999) : [for b in range(999) : [for c in range(999) : c]]]
      slip = { a.b = 1 }
    }\n"""
    (block,) = pasted(before + resource("a = { bomb = 1, slip = 2 }")).blocks
    assert plain(block.arguments) == {"a": {"bomb": 1, "slip": 2}}
    assert block.findings == ()


def test_a_namesake_that_uses_its_own_object_is_not_spoilt():
    before = "locals {\nfirst = { second = 1 }\nsecond = local.first.second\n}\n"
    assert plain(value_of("[local.first, local.second]", before)) == [{"second": 1}, 1]


@pytest.mark.parametrize("key", ["retry.blind.seconds", "var.db", "names[0]"])
def test_a_dotted_key_is_an_error(key):
    (block,) = pasted(resource(f"a = {{\n  {key} = 600\n}}")).blocks
    assert places(block.findings) == [("error", "bad-syntax", 3, 3)]
    assert "quotes" in block.findings[0].message
    assert "parentheses" in block.findings[0].message


@pytest.mark.parametrize(
    "key", ['"a.b"', "(var.db)", '"${var.db}"', "upper(var.db)", "a[b]", "1.5"]
)
def test_other_keys_are_fine(key):
    assert pasted(resource(f"a = {{ {key} = 1 }}")).blocks[0].findings == ()


def test_a_repeated_key_is_one_warning_for_each_block_that_uses_it():
    text = 'locals {\nx = [for n in [1, 2] : { a = 1, "a" = 2 }]\n}\n'
    text += resource("a = local.x") + resource("a = 1", "two") + resource("a = local.x", "three")
    warning = ("warning", "duplicate", 2, 33)
    assert [places(each.findings) for each in pasted(text).blocks] == [[warning], [], [warning]]


@pytest.mark.parametrize(
    ("expression", "column"), [('jsondecode("[1,]")', 19), ('yamldecode("a: b: c")', 21)]
)
def test_text_that_cannot_be_decoded_is_named(expression, column):
    (block,) = pasted(resource(f"a = {expression}")).blocks
    assert places(block.findings) == [("warning", "not-checked", 2, column)]
    assert pasted(resource(f"a = try({expression}, 1)")).blocks[0].findings == ()
