"""What is only known at run time is never guessed, and spoils no more than it must."""

import pytest

from tests.sources.hcl.helpers import plain, value_of
from wizard.sources.values import Unresolved


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("var.x", "var.x"),
        ("acme_db.main.0.id", "acme_db.main[0].id"),
        ('data.a.b["hunter2"].c[*].d', "data.a.b[...].c[*].d"),
        ("count.index", "count.index"),
        ("each.value.name", "each.value.name"),
        ("terraform.workspace", "terraform.workspace"),
        ('md5("hunter2")', "md5()"),
        ('file("list.json")', "file()"),
        ("lower(upper(var.x))", "lower(var.x)"),
        ("var.x ? 1 : 1", "if(var.x)"),
        ("var.x + 1 > 2", "(var.x)"),
        ("var.x == null", "(var.x)"),
        ("[for a in var.x : a]", "for(var.x)"),
        ("try(var.x.y, 1)", "var.x.y"),
        ("can(var.x.y)", "can(var.x.y)"),
        ('coalesce(var.x, "a")', "coalesce(var.x)"),
        ("length(concat([1], var.x))", "length(var.x[*])"),
        ("concat(var.x, [1])[0]", "value[0]"),
        ('lookup(merge({ a = 1 }, var.x), "b", 2)', "lookup(var.x)"),
        ("keys({ (var.x) = 1 })", "keys(var.x)"),
        ('split(",", "a,${var.x}")', "split(var.x)"),
        ('replace("a${var.x}", "ab", "")', "replace(var.x)"),
        ('replace("aaa", "/(a+)+b/", "")', "replace()"),
        ('"{%{ if var.x }\\"a\\": 1%{ endif }}"', "(var.x)"),
        ("1 / 3", "number"),
        ("tolist([1]) == [1]", "(comparison)"),
        ('length("e\\u0301")', "length()"),
        ('yamldecode("010")', "yamldecode()"),
        ("{ a = 1 }.b", "value.b"),
        ('1 + "a"', "expression"),
    ],
)
def test_an_unknown_value_is_named_and_quotes_no_literal(expression, name):
    value = value_of(expression)
    assert isinstance(value, Unresolved)
    assert value.name == name


X = "<unresolved var.x>"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('"a-${var.x}"', f"a-{X}"),
        ('trimspace(format(" %s-%s", "a", var.x))', f"a-{X}"),
        ('"a%{ if var.x }b%{ endif }"', "a<unresolved if(var.x)>"),
        ("jsonencode({ a = var.x, b = 1 })", f'{{"a":"{X}","b":1}}'),
        ('" ${jsonencode([var.x])}"', f' ["{X}"]'),
        ("{ a = [][0], b = 1 }", {"a": "<unresolved value[0]>", "b": 1}),
        ("merge({ a = 1 }, var.x)", {"a": 1, X: X}),
        ("{ (var.x) = 1, (var.x) = 2 }", {X: 1, "<unresolved var.x#2>": 2}),
        ("flatten([1, var.x])", [1, "<unresolved var.x[*]>"]),
        ("[for a in [1] : a if var.x]", ["<unresolved if(var.x)[*]>"]),
        ("true ? 1 : var.x", 1),
        ("[var.x && false, true || var.x]", [False, True]),
        ("length([var.x, 1])", 2),
        ('"a${var.x}" == null', False),
    ],
)
def test_the_rest_of_a_value_is_still_known(expression, expected):
    assert plain(value_of(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "variable"),
    [("var.x", "x"), ('"${var.x}"', "x"), ("var.x.y", ""), ("upper(var.x)", "")],
)
@pytest.mark.parametrize("mark", ["sensitive = true", 'sensitive = "true"', "ephemeral = true"])
def test_a_sensitive_variable_is_never_read(expression, variable, mark):
    value = value_of(expression, f'variable "x" {{\n{mark}\ndefault = "hunter2"\n}}\n')
    assert (value.variable, value.is_secret) == (variable, True)


def test_a_sensitive_document_is_read_but_a_sensitive_word_is_not():
    assert plain(value_of("sensitive(jsonencode({ a = 1 }))")) == '{"a":1}'
    assert plain(value_of('sensitive("{}")')) == "{}"
    assert value_of('sensitive("hunter2")').is_secret


def test_a_cycle_of_locals_is_unresolved():
    value = value_of("local.a", "locals {\na = [local.b]\nb = try(local.a, 1)\n}\n")
    assert value.name == "local.a"
