"""Terraform files that are as costly as 4 MiB can be."""

import json
from collections.abc import Callable

from wizard.core.limits import MAX_FILE_BYTES

ROOM = MAX_FILE_BYTES - 2000
JOB = 'resource "alicloud_dts_synchronization_job" "copy" {\n'
THOUSAND = "range(1000)"


def _filled(unit: str, room: int = ROOM) -> str:
    return unit * (room // len(unit.encode()))


def _numbered(unit: str, count: int) -> str:
    return "".join(unit.replace("@", str(number)) for number in range(count))


def _job(value: str, before: str = "") -> str:
    return f"{before}{JOB}db_list = {value}\n}}\n"


def _through_locals(first: str, following: str, count: int, *, in_order: bool = False) -> str:
    """Each local uses the one before, which is PREVIOUS in `following`."""
    lines = ["locals {", f"n0 = {first}"]
    for number in range(1, count + 1):
        lines.append(f"n{number} = " + following.replace("PREVIOUS", f"local.n{number - 1}"))
    value = f"local.n{count}"
    if in_order:  # so that working them out never goes deep
        value = f"[{_numbered('local.n@,', count + 1)}][{count}]"
    return _job(value, "\n".join(lines) + "\n}\n")


def _million_times(value: str, local: str = "0") -> str:
    before = f"locals {{\nx = {local}\n}}\n"
    return _job(f"[for a in {THOUSAND} : [for b in {THOUSAND} : {value}]]", before)


def _tables(count: int) -> str:
    tables = {f"t{number}": {"name": f"t{number}", "all": True} for number in range(count)}
    document = {"shop": {"name": "shop", "all": False, "Table": tables}}
    return json.dumps(document, separators=(",", ":"))


LONG_TEXT = '"' + "a " * 500_000 + '"'
FILES: dict[str, Callable[[], str]] = {
    "tables in jsonencode": lambda: _job(f"jsonencode({_tables(24_000)})"),
    "tables in a string": lambda: _job(json.dumps(_tables(26_000))),
    "tables in a heredoc": lambda: _job(f"<<-E\n  {_tables(26_000)}\n  E"),
    "tables decoded": lambda: _job(f"jsonencode(jsondecode(<<E\n{_tables(19_000)}\nE\n))"),
    "one string": lambda: _job(f'"{_filled("a")}"'),
    "one string with an emoji": lambda: _job(f'"😀\\n{_filled("a")}"'),
    "one name": lambda: _job(_filled("a")),
    "one number": lambda: _job(_filled("1")),
    "escapes": lambda: _job('"' + _filled("\\n") + '"'),
    "most escapes": lambda: _job('"' + "\\n" * 900_000 + '"'),
    "dollar signs": lambda: _job(f'"{_filled("$")}"'),
    "interpolations": lambda: _job(f'"{_filled("${a}")}"'),
    "many interpolations": lambda: _job('"' + "x${a}" * 25_000 + '"'),
    "directives": lambda: _job(f'"{_filled("%{if a}")}"'),
    "open quotes": lambda: _job(_filled('"${')),
    "open heredoc": lambda: _job("<<E\n" + _filled("\n")),
    "heredoc of words": lambda: _job("<<E\n" + _filled("a\n") + "E"),
    "indented heredoc": lambda: _job("<<-E\n" + " ,\n" * 200_000 + "E"),
    "heredocs": lambda: _job("[" + _filled("<<-E\n a\nE\n,") + "]"),
    "open comments": lambda: _job(_filled("/* ")),
    "comments": lambda: _job("1") + _filled("#\n"),
    "comments in a list": lambda: _job("[" + _filled("#\n") + "]"),
    "line ends": lambda: _job("?") + _filled("\n"),
    "brackets": lambda: _job(_filled("[")),
    "blocks in blocks": lambda: JOB + _filled("a {\n"),
    "blocks": lambda: _job("1") + _filled("a {}\n"),
    "resources": lambda: _filled(JOB + "}\n"),
    "arguments": lambda: JOB + _numbered("a@ = 1\n", 100_000) + "}\n",
    "numbers": lambda: _job(f"[{_filled('1,')}]"),
    "fractions": lambda: _job(f"[{_filled('1.5,')}]"),
    "strings": lambda: _job("[" + _filled('"ab",') + "]"),
    "names": lambda: _job(f"[{_filled('a,')}]"),
    "objects": lambda: _job(f"[{_filled('{},')}]"),
    "keys": lambda: _job("{" + _numbered("a@=1\n", 380_000) + "}"),
    "keys with strings": lambda: _job("{" + _numbered('a@="ab"\n', 300_000) + "}"),
    "one key again and again": lambda: _job("{" + "a=1\n" * 100_000 + "}"),
    "unknown keys": lambda: _job("{" + "(a)=1\n" * 30_000 + "}"),
    "operators": lambda: _job("1" + "+1" * 35_000),
    "signs": lambda: _job(_filled("-")),
    "conditionals": lambda: _job(_filled("a?b:")),
    "attributes": lambda: _job("a" + _filled(".a")),
    "splats": lambda: _job("[1]" + "[*]" * 50_000),
    "chain of locals": lambda: _through_locals("1", "PREVIOUS", 20_000),
    "deep value": lambda: _through_locals("1", "[PREVIOUS]", 5000, in_order=True),
    "rewritten text": lambda: _through_locals('"{"', "lower(PREVIOUS)", 5000, in_order=True),
    "doubled text": lambda: _through_locals('"😀"', '"${PREVIOUS}${PREVIOUS}"', 60),
    "doubled list": lambda: _through_locals("[1]", "[PREVIOUS, PREVIOUS]", 60),
    "doubled items": lambda: _through_locals("[1]", "concat(PREVIOUS, PREVIOUS)", 60),
    "doubled escapes": lambda: _through_locals('"a"', "jsonencode(PREVIOUS)", 30),
    "squared number": lambda: _through_locals("99", "PREVIOUS * PREVIOUS", 60),
    "loops": lambda: _million_times("b"),
    "loops of arithmetic": lambda: _million_times("a / 8 + b"),
    "loops of templates": lambda: _million_times('"${a}-${b}"'),
    "loops of formats": lambda: _million_times('format("%s%d", a, b)'),
    "loops of errors": lambda: _million_times("try(a.b, [][0], 1)"),
    "loops of unknowns": lambda: _million_times("upper(x.y)"),
    "loops of JSON": lambda: _million_times('jsondecode("[1]")'),
    "loops of broken JSON": lambda: _million_times('jsondecode("[1")'),
    "loops of YAML": lambda: _million_times('yamldecode("a: 1")'),
    "loops of encodings": lambda: _million_times('"x${jsonencode(local.x)}"', LONG_TEXT),
    "loops of replacements": lambda: _million_times('replace(local.x, " ", "😀")', LONG_TEXT),
    "loops of patterns": lambda: _million_times('replace(local.x, "/\\\\s/", "")', LONG_TEXT),
    "loops of splits": lambda: _million_times('split(" ", local.x)', '"' + "a " * 999 + '"'),
    "loops of merges": lambda: _million_times(
        "merge(local.x, {})", "{" + _numbered("a@=1\n", 1000) + "}"
    ),
    "loops of namesakes": lambda: _million_times("{ x = 1 }", f"[for c in {THOUSAND} : local.x]"),
    "wide indent": lambda: _job('indent(99999999999, "a\\nb")'),
    "template in itself": lambda: _job(
        "templatestring(local.t, { t = local.t })",
        'locals {\nt = "$${templatestring(t, { t = t })}"\n}\n',
    ),
    "deep YAML": lambda: _job(f'yamldecode("{_filled("[")}")'),
    "long YAML": lambda: _job(f'yamldecode("[{_filled("a,", 1_000_000)}]")'),
    "instances": lambda: (
        f"{JOB}for_each = {{ for n in range(100) : n => n }}\n"
        f"db_list = jsonencode({_tables(10_000)})\n}}\n"
    ),
    "assignments": lambda: 'db_list = "{}"\n' + _numbered("a@ = upper(b)\n", 30_000),
    "uses of locals": lambda: 'locals {\ndb_list = "{}"\n}\n#' + _filled("\n#local.db_list"),
}
