"""Valid HCL is read, and a slip is reported where it is."""

import subprocess
import sys

import pytest

from tests.sources.hcl.helpers import arguments, pasted, resource
from wizard.core.readers.opened import OpenError


@pytest.mark.parametrize(
    "other",
    [
        "locals {}\n",
        'variable name { default = "x" }\n',
        'locals {\n  名字 = provider::time::parse("x").unix\n}\n',
        'a "b" {\n  dynamic "c" {\n    for_each = d.*.e\n    content { f = c.value }\n  }\n}\n',
        '/* resource "acme_copy_job" "old" {\n} */\n# }\n// {\n',
        'locals {\n  a = "${b["}"]} ${ { c = "\\"" }.c }"\n}\n',
        'locals {\n  a = <<EOT\nresource "acme_copy_job" "text" {\nEOT\n}\n',
        "locals {\n  a = b(\n    [1,\n    ]...\n  )\n  c = d.0.1\n  e = 1e400\n}\n",
        "locals {\n  a = (\n    b\n    ? { c = 1 }\n    : null\n  )\n  true-ish = trueish\n}\n",
        "locals {\n  a = [\n    b\n      .c\n      [0]\n  ]\n  d = { if = 1, in = 2 }[e]\n}\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_valid_code_beside_a_resource_is_passed_over(other, line_end):
    text = other + resource("a = 1").rstrip()
    assert arguments(pasted(text.replace("\n", line_end))) == {"a": 1}


@pytest.mark.parametrize(
    ("body", "line", "column", "cause"),
    [
        ('a = "中文\nb = "x"', 2, 5, "not closed"),
        ('a = "中文\\d"', 2, 8, "no such escape"),
        ('a = "\\ud83d"', 2, 6, "no such escape"),
        ('a = "{"b": 1}"', 2, 8, "line should end"),
        ("a = 'x'", 2, 5, "double quotes"),
        ("a =", 2, 4, "value is expected"),
        ("a = { b = 1 c = 2 }", 2, 13, "a comma"),
        ("a = [1 2]", 2, 8, "a comma"),
        ("a = {\nb = 1", 1, 32, "never closed"),
        ("a = <<EOT\nx\nEOF", 2, 5, "never closed"),
        ("a = <<EOT x\nEOT", 2, 5, "heredoc starts"),
        ("a = 1 /* x", 2, 7, "comment is never closed"),
        ('a = "%{ if b }c"', 2, 6, "never ended"),
        ('a = "%{ if b }%{ endfor }"', 2, 15, "belongs to"),
        ('a = "%{ end }"', 2, 9, "endfor is expected"),
        ("a = 1\na = 2", 3, 1, "given twice"),
        ("a: 1", 2, 2, "needs ="),
    ],
)
def test_a_slip_has_its_place(body, line, column, cause):
    with pytest.raises(OpenError) as raised:
        pasted(resource(body))
    finding = raised.value.finding
    assert (finding.code, finding.line, finding.column) == ("bad-syntax", line, column)
    assert cause in finding.message


@pytest.mark.parametrize(
    "text",
    [
        'resource "other" "a" {\n  b = "\n',
        'resource "other" "a" {\n  options = "\n',
        'output "a" {\n  value = acme_copy_job.one.id\n',
        'data "acme_copy_jobs" "all" {}\n',
        '# resource "acme_copy_job" "one" {\n',
    ],
)
def test_a_file_without_a_task_gives_nothing_even_if_it_is_broken(text):
    assert pasted(text) == ([], ())


def test_a_file_without_a_sign_does_not_load_the_parser():
    code = (
        "import sys; from tests.sources.hcl.helpers import pasted; pasted('a = 1');"
        "sys.exit('wizard.sources.hcl.parsing' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
