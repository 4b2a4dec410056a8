"""Calls of local modules. The expected values follow Terraform's rules for modules."""

import pytest

from tests.sources.hcl.helpers import SOUGHT, arguments, in_folder, places, plain, resource, write
from wizard.sources import hcl
from wizard.sources.hcl import module_files

X = 'variable "x" {\ndefault = "default"\n}\n'
MODULE = resource("a = var.x") + X


def call(body="", source="./m", name="m"):
    return f'module "{name}" {{\nsource = "{source}"\n{body}\n}}\n'


def by_name(found):
    return {block.name: plain(block.arguments) for block in found.blocks}


@pytest.mark.parametrize(
    ("given", "settings", "expected"),
    [
        ("x = local.y", "default = 0", {"a": 7}),
        ("", "default = 0", {"a": 0}),
        ("x = 7", "type = string", {"a": "7"}),
        ("x = null", "default = 0", {}),
        ("x = null", "default = 0\nnullable = false", {"a": 0}),
        ("x = other.thing.id", "default = 0", {"a": "<unresolved other.thing.id>"}),
        ('x = "hunter2"', "sensitive = true", {"a": "<unresolved var.x>"}),
    ],
)
def test_a_variable_gets_its_callers_value(tmp_path, given, settings, expected):
    files = {
        "main.tf": call(given) + "locals { y = 7 }",
        "m/main.tf": resource("a = var.x") + "locals { y = 8 }",
        "m/variables.tf": f'variable "x" {{\n{settings}\n}}',
        "m/terraform.tfvars": "x = 9",  # only a root module's counts
    }
    assert by_name(in_folder(tmp_path, files)) == {"module.m.acme_copy_job.one": expected}


def test_nested_calls_loops_and_variants_are_named_as_terraform_names_them(tmp_path):
    files = {
        "main.tf": call("for_each = { p = 1, q = var.x }\nx = each.value") + X,
        "envs/prod.tfvars": "x = 2",
        "m/main.tf": call("x = [var.x]", "../leaf", "inner") + X,
        "leaf/main.tf": MODULE,
    }
    assert by_name(in_folder(tmp_path, files)) == {
        'module.m["p"].module.inner.acme_copy_job.one': {"a": [1]},
        'module.m["q"].module.inner.acme_copy_job.one': {"a": ["default"]},
        'module.m["p"].module.inner.acme_copy_job.one (envs/prod.tfvars)': {"a": [1]},
        'module.m["q"].module.inner.acme_copy_job.one (envs/prod.tfvars)': {"a": [2]},
    }


def test_a_path_starts_at_the_root_module(tmp_path):
    files = {
        "main.tf": call(),
        "a": "root",
        "m/a": "module",
        "m/main.tf": resource('a = [file("a"), file("${path.root}/a"), file("${path.module}/a")]'),
    }
    assert arguments(in_folder(tmp_path, files)) == {"a": ["root", "root", "module"]}


@pytest.mark.parametrize(
    ("given", "own", "region"),
    [
        ("", "", "west"),
        ("providers = { acme = acme.east }", "", "east"),
        ("providers = { acme.src = acme.east }", "provider = acme.src", "east"),
    ],
)
def test_the_region_is_that_of_the_inherited_provider(tmp_path, given, own, region):
    providers = 'provider "acme" { region = "west" }\n'
    providers += 'provider "acme" {\nalias = "east"\nregion = "east"\n}'
    files = {"main.tf": call(given), "providers.tf": providers, "m/main.tf": resource(own)}
    assert arguments(in_folder(tmp_path, files)) == {"region_id": region}


@pytest.mark.parametrize("switch", ["count = var.x ? 1 : 0", "for_each = var.x ? { a = 1 } : {}"])
def test_a_resource_that_its_caller_switches_off_is_no_task(tmp_path, switch):
    main = call("x = false", name="off") + call("x = true", name="on")
    found = in_folder(tmp_path, {"main.tf": main, "m/main.tf": resource(switch) + X})
    assert [block.name.split(".")[1] for block in found.blocks] == ["on"]


def test_only_a_module_that_is_not_followed_gets_the_note(tmp_path):
    main = call('options = "{}"') + call('options = "{}"', "acme/copy/cloud", "remote")
    inner = MODULE + call('options = "{}"', "acme/copy/cloud", "deep")
    found = in_folder(tmp_path, {"main.tf": main, "m/main.tf": inner})
    assert [each.text.arguments["module"] for each in found.findings] == [
        "module.remote",
        "module.deep",
    ]


def test_a_module_outside_the_repository_is_not_read(tmp_path):
    write(tmp_path, {"m/main.tf": MODULE})
    assert in_folder(tmp_path / "root", {"main.tf": call(source="../m")}).blocks == []


def chain(length, calls):
    files = {f"m{length}/main.tf": MODULE, "main.tf": call(source="./m0")}
    for level in range(length):
        each = [call(source=f"../m{level + 1}", name=f"m{number}") for number in range(calls)]
        files[f"m{level}/main.tf"] = "".join(each)
    return files


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"main.tf": call(), "m/main.tf": MODULE + call(source="../")}, "calls itself"),
        ({"main.tf": call(), "m/main.tf": MODULE + "{"}, "cannot be read"),
        (chain(12, calls=1), "10 modules deep"),
        (chain(8, calls=20), "at most 100 tasks"),
    ],
)
def test_a_call_that_cannot_be_followed_is_named(tmp_path, files, why):
    (finding,) = in_folder(tmp_path, files).findings
    assert places([finding])[0][:2] == ("warning", "not-checked")
    assert why in finding.message


def test_a_call_of_an_unrelated_module_parses_nothing(tmp_path, monkeypatch):
    monkeypatch.delattr(module_files, "parse_body")
    repository = write(tmp_path, {"main.tf": call(), "m/main.tf": call(source="../") + X})
    assert hcl.read(repository.read(tmp_path / "main.tf"), SOUGHT).blocks == []


def test_variables_in_a_subfolder_are_a_variant_unless_it_is_another_module(tmp_path):
    names = ["a/x.tfvars", "a/b/terraform.tfvars", "a/b/c/x.tfvars", "m/x.tfvars", "m/n/x.tfvars"]
    files = {"main.tf": MODULE, "m/main.tf": ""} | dict.fromkeys(names, "x = 1")
    variants = [block.name.partition(" ")[2] for block in in_folder(tmp_path, files).blocks]
    assert variants == ["", "(a/x.tfvars)", "(a/b/terraform.tfvars)"]
