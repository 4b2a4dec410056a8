"""Documents that stand outside a resource."""

import pytest

from tests.sources.hcl.helpers import arguments, in_folder, pasted, places, resource
from wizard.sources.blocks import NO_NAME

LOCALS = 'locals {\n  tables = jsonencode([var.x])\n}\nvariable "x" { default = 1 }\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('  options = "{}"\n  name = var.y', {"options": "{}", "name": "<unresolved var.y>"}),
        ("# cut out\njsonencode({\n  a = 1\n})\n", {NO_NAME: '{"a":1}'}),
        ("<<-EOT\n  {}\n  EOT", {NO_NAME: "{}\n"}),
        ("tables = <<EOT\n{}\nEOT", {"tables": "{}\n"}),
        (LOCALS, {"tables": "[1]"}),
        ("# options = local.tables\n" + LOCALS, {"tables": "[1]"}),
        ('locals { tables = "[]" }', {"tables": "[]"}),
    ],
)
def test_a_fragment_is_one_block(text, expected):
    found = pasted(text)
    assert arguments(found) == expected
    assert found.blocks[0].container == "fragment"


@pytest.mark.parametrize("text", ['name = "a"', "a = {\n  tables = 1\n}", "b {\n  tables = 1\n}"])
def test_other_assignments_are_no_fragment(text):
    assert pasted(text) == ([], ())


def test_a_slip_or_a_bomb_in_another_assignment_does_not_matter():
    bomb = "[for a in range(999) : [for b in range(999) : b]]"
    (block,) = pasted(f'options = "{{}}"\nslip = {{ a.b = 1 }}\nbomb = {bomb}').blocks
    assert block.findings == ()


@pytest.mark.parametrize(("use", "blocks"), [("local.tables", 0), ("local.tables_too", 1)])
def test_locals_are_a_fragment_only_if_nothing_uses_them(tmp_path, use, blocks):
    files = {"locals.tf": LOCALS, "main.tf": resource(f"tables = {use}")}
    assert len(in_folder(tmp_path, files, "locals.tf").blocks) == blocks


def test_a_variable_file_is_a_fragment_without_its_secrets(tmp_path):
    main = resource("tables = var.tables") + 'variable "options" { sensitive = true }\n'
    files = {"main.tf": main, "prod.tfvars": 'tables = "{}"\noptions = "hunter2"'}
    found = in_folder(tmp_path, files, "prod.tfvars")
    assert arguments(found) == {"tables": "{}", "options": "<unresolved var.options>"}


@pytest.mark.parametrize("heading", ['module "copy"', "inputs ="])
@pytest.mark.parametrize(
    ("value", "notes"), [("jsonencode({})", 1), ('"{}"', 1), ('["a"]', 0), ('"fast"', 0)]
)
def test_a_document_for_another_module_is_named(heading, value, notes):
    found = pasted(f"{heading} {{\n  tables = {value}\n}}")
    assert found.blocks == []
    assert places(found.findings) == [("note", "not-checked", 2, 3)] * notes
