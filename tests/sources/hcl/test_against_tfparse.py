"""tfparse evaluates with the Go libraries that Terraform itself uses."""

import re

import pytest
import tfparse
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.hcl.helpers import SOUGHT, is_unresolved, plain, resource, write
from wizard.sources import hcl

FILES = {
    "list.json": '{"shop": {"all": true, "n": 1.0}}\n',
    "list.yaml": "a: yes\nb: [1, '1', 1.5, ~, 10.0.0.1]\nc: &c\n  d: |\n"
    "    x\n    y\ne: *c\nf: 中文\ng: {<<: *c, h: off}\n7: seven\n",
    "more.tf": """
locals {
  word   = "shop"
  tables = ["orders", "items"]
  rows   = [{ id = 1, tags = ["a", "b"] }, { id = 2, tags = ["c"] }]
  sizes  = { b = 2, a = 1 }
}
variable "text" {
  type    = string
  default = 5
}
variable "number" {
  type    = number
  default = "5.50"
}
variable "texts" {
  type    = map(string)
  default = { a = 1, b = true }
}
variable "anything" {
  type    = map(any)
  default = { a = 1, b = "x" }
}
variable "names" {
  type    = set(string)
  default = ["b", "a", "b", 10, 9]
}
variable "pair" {
  type    = tuple([string, bool])
  default = [1, "true"]
}
variable "job" {
  type = object({
    name  = string
    retry = optional(number, 600)
    note  = optional(string)
    inner = optional(object({ all = optional(bool, true) }), {})
  })
  default = { name = 7, dropped = 1 }
}
""",
}
ONE_LINE_CASES = r"""
"a\n\r\t\"\\ \u4e2d \U0001F600 文"
"$${a} %%{b} $ % $$ %% $a {} \u0024{c}"
"${local.word}"
"${local.tables}"
"${1}${2}"
" ${true} ${1.50} ${1e3}"
"a \n ${~ "b" ~} \n c"
"${""}"
"%{if true}a%{else}b%{endif}%{ if false }c%{ endif }"
"%{for i, t in local.tables~} ${i}=${t} %{~endfor}"
"${"a${"b"}"}c"
[1e3, 1E+2, 25e-2, 1.0, 007, -0.5]
[1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 8 / 2 / 2, 7 % 3, -7 % 3, 1 / 4, "2" * "3", - -1]
50 * 1024 * 1024
[1 < 2, 2 <= 2, "10" > "9", 1 == 1.0, 1 == "1", null == null, [] == null, "a" != "b", true == 1]
[true && false, true || false && false, !true, !"false", 1 < 2 == true]
[true ? 1 : "a", false ? 1 : 2, "true" ? null : 1, false ? 1 : true ? 2 : 3]
true ? { all = true, name = "a" } : {}
true ? { a = 1, b = 2 } : { a = "x", b = 3 }
true ? [1, "a"] : []
{ a = 1, "b c" : 2, (local.word) = 3, "${local.word}s" = 4, 5 = 6, true = 7, null = 8, a-b = 9 }
{ z = "<&>\u2028", a = {}, "é" = [] }
{ a = 1, a = 2 }
[for t in local.tables : upper(t) if t != "items"]
{ for k, v in local.sizes : "${k}${v}" => v * 2 }
{ for i, t in ["a", "b", "a"] : t => i... }
[for k, v in toset(["b", "a"]) : [k, v]]
[for local in [{ word = 1 }] : local.word]
[local.tables[1], local.tables["0"], local.tables.0, local.sizes["a"], local["word"], [1, 2][0]]
[local.rows[*].id, local.rows[*].tags[0], local.rows.*.tags[0], local.rows.*.tags.0]
[local.word[*], null[*], local.rows[*].tags[*]]
[var.text, var.number, var.texts, var.anything, var.names, var.pair, var.job]
jsonencode({ b = jsonencode([1, "<"]), a = "中" })
"x${jsonencode({ b = 1, a = null })}"
jsondecode("{\"a\": [1.0, 2.5, \"\\u4e2d$${x}\"]}")
jsondecode(jsonencode(local.rows))
file("${path.module}/list.json")
jsondecode(file("list.json")).shop
yamldecode(file("${path.module}/list.yaml"))
[merge(local.sizes, null, { a = 3 }), merge([{ a = 1 }, { b = 2 }]...), merge()]
[concat(local.tables, [1], []), flatten([1, [2, [3]], []]), reverse([1, 2]), slice([1, 2, 3], 1, 2)]
format("%s-%d-%03d %v %v %q %t %% %[1]s %.2[8]f", "a", 1, 2, true, [1], "b\"", false, 1.5)
formatlist("%s.%s", local.word, local.tables)
[join(",", local.tables, [1]), split(",", "a,,b"), split(",", ""), join("", [])]
[replace("a-b-c", "-", "--"), replace("a \n b", "/\\s+/", ""), replace("aaa", "aa", "b")]
[lower("AbÉ中"), upper("abé"), trimspace(" \n a b\t"), chomp("a\r\n\n"), trimspace(" ")]
[trim("xaxy", "xy"), trim("xx", "x"), trimprefix("aab", "a"), trimsuffix("abb", "b")]
[substr("hello", 1, 3), substr("hello", -3, -1), substr("中文", 1, 9), indent(2, "a\nb")]
[startswith("ab", "a"), endswith("ab", "a"), base64encode("中"), base64decode("5Lit")]
[tostring(1), tostring(true), tostring(null), tonumber("1e2"), tonumber("-1.50"), tobool("true")]
[toset([2, 10, 1, 2]), toset([2, "10"]), tolist([1, "a"]), tomap({ a = 1, b = "x" })]
[lookup(local.sizes, "a", 0), lookup(local.sizes, "c", 0), coalesce("", null, 1)]
[try(local.sizes.c, 5), try(local.tables[2], tonumber("x"), 6), try({ a = [][0] }, 7)]
[can(local.sizes.a), can(local.sizes.c), try(jsondecode(""), {})]
[keys(local.sizes), values(local.sizes), zipmap(local.tables, [1, 2])]
[length("中文a"), length(local.tables), length(local.sizes), contains([1], "1"), contains([1], 1)]
[compact(["a", "", null]), distinct([1, 2, 1]), sort(["b", "10", "9"]), element([1, 2], 3)]
[range(3), range(1, 6, 2), range(3, 1), coalescelist([], [1]), one([1]), one([])]
[min(2, 1), max([1, 3]...), abs(-1.5), ceil(1.5), floor(-1.5), sum([1, 2.5])]
[setunion(["b"], ["a", "b"]), setsubtract(["a", "b"], ["a"]), alltrue([]), anytrue([false, true])]
"""
CASES = [
    *ONE_LINE_CASES.strip().splitlines(),
    "<<EOT\nEOT\n",
    '<<EOT\n  a\\n "$${b}" ${local.word}\n  other\n EOT x\n  EOT\n',
    "<<-EOT\n    a\n\n  \n      b ${1} c\n    EOT\n",
    "<<-EOT\n  a\n${1}\n  EOT\n",
    "<<-EOT\n\t\ta\n\t${1}\n\tEOT\n",
    "<<-EOT\r\n  a\r\n\r\n   b\r\n  EOT\r\n",
    "<<-EOT\n  %{ for t in local.tables ~}\n  - ${t}\n  %{ endfor ~}\n  end\n  EOT\n",
    "<<-EOT\n  a\n  %{~ if true ~}\n    b\n  %{~ endif ~}\n  c\n  EOT\n",
    "<<EOT\na\n\n${~ 1 ~}\n\nb\nEOT\n",
    "<<EOT\n${<<INNER\nx\nINNER\n}\nEOT\n",
    "[\n1 # one\n+ 2, // two\n/* three\n*/ 3,\n]",
    "{\na = 1 # one\n\nb /* two */ = [\n2\n],\n/* c */ c = (\n1\n+ 2\n)\n}",
    "{\nfor k, v in local.sizes :\nk => v\nif v > 1\n}",
    '{ format = 1, for_each = 2, "for" = 3 }',
]


def both_ways(folder, expressions):
    """Return what we and tfparse make of each expression, as JSON text, or None if unknown."""
    lines = [f"a{n} = jsonencode({expression})" for n, expression in enumerate(expressions)]
    repository = write(folder, FILES | {"main.tf": resource("\n".join(lines))})
    (block,) = hcl.read(repository.read(folder / "main.tf"), SOUGHT).blocks
    (theirs,) = tfparse.load_from_path(str(folder), allow_downloads=False)["acme_copy_job"]
    pairs = []
    for name, member in block.arguments.members.items():
        ours = None if is_unresolved(member.value) else plain(member.value)
        pairs.append((ours, theirs[name] if isinstance(theirs[name], str) else None))
    return pairs


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return dict(zip(CASES, both_ways(tmp_path_factory.mktemp("table"), CASES), strict=True))


@pytest.mark.parametrize("expression", CASES)
def test_a_case_gives_the_same_text(table, expression):
    ours, theirs = table[expression]
    assert theirs is not None
    assert ours == theirs


def filled(pattern, *parts):
    return st.tuples(*parts).map(lambda values: pattern.format(*values))


def listed(items):
    return st.lists(items, max_size=3).map(", ".join)


PLAIN = ["a", "B", " ", "  ", "中", ",", "1", "$ ", "% ", "$${", "%%{", "{", "}", "<", "'", "#"]
ESCAPES = ["\\n", "\\t", '\\"', "\\\\", "\\u00e9"]
TILDE = st.sampled_from(["", "", "~"])


def templates(words, inner):
    text = st.lists(st.sampled_from(words), max_size=4).map("".join)
    interpolation = filled("${{{} {} {}}}", TILDE, inner, TILDE)
    choice = filled("%{{{} if true {}}}{}%{{{} endif {}}}", TILDE, TILDE, text, TILDE, TILDE)
    loop = filled("%{{ for t in [1, 2] {}}}{}${{t}}%{{{} endfor }}", TILDE, text, TILDE)
    return st.lists(text | interpolation | choice | loop, max_size=4).map("".join)


def expressions_of_depth(depth):
    """Return strategies for numbers, booleans, strings, lists and maps."""
    if depth == 0:
        return (
            st.sampled_from(["0", "1", "2", "7", "10", "0.5", "2.25", "1e2", "var.number"]),
            st.sampled_from(["true", "false"]),
            st.sampled_from(['""', '"a"', '"a,b"', '" 1 "', "local.word", "var.text"]),
            st.sampled_from(["[]", '["x"]', "local.tables"]),
            st.sampled_from(["{}", "local.sizes", "var.texts"]),
        )
    number, truth, string, items, members = expressions_of_depth(depth - 1)
    scalar = number | truth | string
    numbers = st.one_of(
        number,
        filled("{} {} {}", number, st.sampled_from("+-*"), number),
        filled("({}) {} 4", number, st.sampled_from("/%")),
        filled("-({})", number),
        filled("length({})", items | members),
        filled("({} ? {} : {})", truth, number, number),
    )
    truths = st.one_of(
        filled("{} {} {}", number, st.sampled_from(["<", ">=", "==", "!="]), number),
        filled("{} {} {}", truth, st.sampled_from(["&&", "||"]), truth),
        filled("!({})", truth),
        filled("({}) == ({})", scalar, scalar),
        filled("contains({}, {})", items, string),
    )
    strings = st.one_of(
        filled('"{}"', templates(PLAIN + ESCAPES, number | truth)).map("tostring({})".format),
        filled('"{}${{{}}} "', templates(PLAIN, number), string),
        filled("{}({})", st.sampled_from(["upper", "lower", "trimspace", "chomp"]), string),
        filled("join({}, {})", string, items),
        filled('replace({}, "a", {})', string, string),
        filled('format("%s:%s", {}, {})', scalar, scalar),
        filled("jsonencode({})", scalar | items | members),
        filled("({} ? {} : {})", truth, scalar, string),
    )
    lists = st.one_of(
        filled("[{}]", listed(string)),
        filled("concat({}, {})", items, items),
        filled('split(",", {})', string),
        filled("keys({})", members),
        filled('[for i, x in {} : "${{i}}${{x}}" if {}]', items, truth),
        filled("tolist(toset({}))", items),
    )
    maps = st.one_of(
        filled("{{ a = {}, ({}) = {} }}", scalar, string, scalar),
        filled("merge({}, {})", members, members),
        filled("{{ for x in {} : x => 1... }}", items),
        filled('({} ? {{ n = {}, s = "s" }} : {{}})', truth, number),
    )
    return numbers, truths, strings, lists, maps


HEREDOCS = filled(
    "<<{}EOT\n{}\n  EOT\n",
    st.sampled_from(["", "-", "-"]),
    templates([*PLAIN, "\\", '"', "\n", "\n  ", "\n    ", "\n\t"], st.just("1")),
)
MINUS_ZERO = re.compile(r"-0(?![.0-9])")  # which we write as 0
EXPRESSIONS = st.one_of(*expressions_of_depth(3), HEREDOCS, HEREDOCS)


@settings(max_examples=30)
@given(st.lists(EXPRESSIONS, min_size=15, max_size=15))
def test_generated_expressions_give_the_same_text(tmp_path_factory, expressions):
    pairs = both_ways(tmp_path_factory.mktemp("generated"), expressions)
    for expression, (ours, theirs) in zip(expressions, pairs, strict=True):
        assert ours is not None, expression
        if not MINUS_ZERO.search(theirs):
            assert ours == theirs, expression
