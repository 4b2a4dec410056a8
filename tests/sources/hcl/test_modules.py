"""Locals, variables, overrides and files from the rest of a module's folder."""

import json

import pytest

from tests.sources.hcl.helpers import SOUGHT, arguments, in_folder, places, resource, write
from wizard.sources import hcl
from wizard.sources.hcl import module_files
from wizard.sources.json_values import tree_of

USES_X = resource("a = var.x")
X = 'variable "x" {\ndefault = "default"\n}\n'


def test_locals_and_variables_come_from_every_file_of_the_folder(tmp_path):
    in_json = {
        "locals": [{"//": "a comment", "c": {"${var.x}": "${1 + 1}"}}],
        "variable": {"x": {"default": "${kept}"}, "y": {"type": "list(string)", "default": [1]}},
    }
    files = {
        "main.tf": resource("a = [local.b, var.y, local.below]"),
        "one.tf": "locals { b = local.c }",
        "two.tf.json": json.dumps(in_json),
        "child/three.tf": "locals { below = 1 }",
    }
    expected = [{"${kept}": 2}, ["1"], "<unresolved local.below>"]
    assert arguments(in_folder(tmp_path, files)) == {"a": expected}


IN_ORDER = [
    "terraform.tfvars",
    "terraform.tfvars.json",
    "a.auto.tfvars",
    "b.auto.tfvars.json",
    "c.auto.tfvars",
]


@pytest.mark.parametrize("last", range(len(IN_ORDER)))
def test_the_last_variable_file_wins(tmp_path, last):
    files = {"main.tf": USES_X + X}
    for name in IN_ORDER[: last + 1]:
        files[name] = json.dumps({"x": name}) if name.endswith("json") else f'x = "{name}"'
    repository = write(tmp_path, files)
    found = hcl.read(repository.read(tmp_path / "main.tf"), SOUGHT)
    assert arguments(found) == {"a": IN_ORDER[last]}
    assert repository.drawn_on == {tmp_path / IN_ORDER[last]}


@pytest.mark.parametrize(
    ("settings", "given", "expected"),
    [
        ("type = string", "5", {"a": "5"}),
        ("type = number", '"five"', {"a": "<unresolved var.x>"}),
        ("sensitive = true", '"hunter2"', {"a": "<unresolved var.x>"}),
        ("sensitive = false", "5", {"a": 5}),
        ("default = 1", "null", {}),
        ("default = 1\nnullable = false", "null", {"a": 1}),
    ],
)
def test_a_given_value_follows_its_declaration(tmp_path, settings, given, expected):
    main = f'{USES_X}variable "x" {{\n{settings}\n}}'
    files = {"main.tf": main, "terraform.tfvars": f"x = {given}"}
    assert arguments(in_folder(tmp_path, files)) == expected


def test_of_two_declarations_only_the_own_one_counts(tmp_path):
    files = {"main.tf": USES_X, "one.tf": USES_X + X, "two.tf": X.replace('"default"', "2")}
    assert arguments(in_folder(tmp_path, files)) == {"a": "<unresolved var.x>"}
    assert arguments(in_folder(tmp_path, files, "one.tf")) == {"a": "default"}


def test_an_override_file_is_checked_with_what_it_overrides(tmp_path):
    files = {
        "main.tf": resource("a = var.x\nb = 1\nc = local.c") + X + "locals { c = 1 }",
        "my_override.tf": resource("b = 2") + 'variable "x" { default = 2 }',
        "override.tf.json": '{"locals": {"c": 2}}',
    }
    assert arguments(in_folder(tmp_path, files)) == {"a": 2, "b": 2, "c": 2}
    assert in_folder(tmp_path, files, "my_override.tf").blocks == []


@pytest.mark.parametrize(
    ("name", "text", "declared"),
    [
        ("variables.tf", 'variable "x" {', ""),
        ("variables.tf.json", '{"variable": {"x": ', ""),
        ("terraform.tfvars", 'x = "', X),
        ("override.tf", 'variable "x" {', X),
    ],
)
def test_a_broken_file_that_may_set_a_value_is_an_error(tmp_path, name, text, declared):
    found = in_folder(tmp_path, {"main.tf": USES_X + declared, name: text})
    assert arguments(found) == {"a": "<unresolved var.x>"}
    (finding,) = found.blocks[0].findings
    assert (finding.severity, finding.code, finding.line) == ("error", "bad-syntax", 1)
    assert finding.file == str(tmp_path / name)


def test_a_broken_override_of_the_resource_leaves_nothing_known(tmp_path):
    found = in_folder(tmp_path, {"main.tf": resource("a = 1"), "override.tf": resource("a =")})
    assert list(arguments(found)) == ["<unresolved acme_copy_job.one>"]
    assert found.blocks[0].findings[0].file.endswith("override.tf")


def test_a_broken_file_that_cannot_matter_is_not_named(tmp_path):
    files = {"main.tf": USES_X + X, "other.tf": 'variable "x" {', "terraform.tfvars": 'y = "'}
    found = in_folder(tmp_path, files)
    assert arguments(found) == {"a": "default"}
    assert found.blocks[0].findings == ()


def test_each_file_is_parsed_once_and_only_if_it_can_matter(tmp_path, monkeypatch):
    parsed = []
    parse_body = module_files.parse_body

    def counted(file):
        parsed.append(file.location.path.name)
        return parse_body(file)

    monkeypatch.setattr(module_files, "parse_body", counted)
    files = {"a.tf": USES_X, "b.tf": USES_X + X, "network.tf": 'resource "other" "a" {}'}
    repository = write(tmp_path, files)
    for name in files:
        hcl.read(repository.read(tmp_path / name), SOUGHT)
    assert parsed == ["a.tf", "b.tf"]


def test_a_file_is_read_from_the_module_and_counts_as_drawn_on(tmp_path):
    files = {
        "prod/main.tf": resource(
            'a = file("${path.module}/../list.json")\n'
            'b = templatefile("list.tftpl", { tables = ["x", "y"] })'
        )
        + "locals { hidden = 1 }",
        "list.json": "{}",
        "prod/list.tftpl": "%{ for t in tables ~}\n${t}\\n\n%{ endfor ~}\n$${a}${local.hidden}",
    }
    repository = write(tmp_path, files)
    found = hcl.read(repository.read(tmp_path / "prod/main.tf"), SOUGHT)
    assert arguments(found) == {"a": "{}", "b": "x\\n\ny\\n\n${a}<unresolved local.hidden>"}
    assert repository.drawn_on == {tmp_path / "list.json", tmp_path / "prod/list.tftpl"}


def test_a_slip_in_a_template_file_has_its_place_there(tmp_path):
    files = {"main.tf": resource('a = templatefile("t", {})'), "t": "{\n${a b}"}
    (finding,) = in_folder(tmp_path, files).blocks[0].findings
    assert (finding.code, finding.file, finding.line) == ("bad-syntax", str(tmp_path / "t"), 2)


def why_not_read(folder, name):
    found = in_folder(folder, {"main.tf": resource(f'a = file("{name}")')})
    assert arguments(found) == {"a": "<unresolved file()>"}
    (finding,) = found.blocks[0].findings
    assert places([finding]) == [("warning", "not-checked", 2, 5)]
    return finding.message


def test_a_missing_file_is_named(tmp_path):
    message = why_not_read(tmp_path, "${path.module}/lists/a.json")
    assert "lists/a.json is not checked: there is no such file" in message
    assert "hunter2" not in why_not_read(tmp_path, "{password: hunter2}")


def test_nothing_tells_whether_a_file_outside_exists(tmp_path):
    write(tmp_path, {"there": "{}", "module/main.tf": ""})
    folder = tmp_path / "module"
    (folder / "link").symlink_to(tmp_path / "there")
    names = ["../there", "../not-there", tmp_path / "there", "link", "~/there"]
    (message,) = {why_not_read(folder, name).partition(": ")[2] for name in names}
    assert "outside" in message
    main = resource('a = [fileexists("../there"), fileexists("../not-there")]')
    assert arguments(in_folder(folder, {"main.tf": main}))["a"] == ["<unresolved fileexists()>"] * 2


def test_a_module_in_json_is_read_like_one_in_hcl(tmp_path):
    job = {"a": "${var.x}-$${y}", "b": 1.0, "provider": "acme.east", "lifecycle": {}, "//": ""}
    module = {
        "resource": [{"acme_copy_job": {"one": [job]}}],
        "provider": {"acme": [{"region": "west"}, {"alias": "east", "region": "east"}]},
    }
    repository = write(tmp_path, {"main.tf.json": json.dumps(module), "variables.tf": X})
    file = repository.read(tmp_path / "main.tf.json")
    found = hcl.read_json_module(file, tree_of(file), SOUGHT)
    assert json.dumps(arguments(found)) == '{"a": "default-${y}", "b": 1, "region_id": "east"}'
