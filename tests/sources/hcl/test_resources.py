"""Which blocks a resource gives."""

import pytest

from tests.sources.hcl.helpers import arguments, in_folder, pasted, places, plain, resource

X = 'variable "x" { default = 0 }\nvariable "unused" {}\n'


def by_name(found):
    return {block.name: plain(block.arguments) for block in found.blocks}


def test_only_the_arguments_of_sought_resources_are_given():
    body = "count = 0\ndepends_on = [a.b]\na = 1\nb = null\nlifecycle {\nc = 1\n}"
    found = pasted('resource "other" "a" {}\n' + resource(body))
    assert by_name(found) == {"acme_copy_job.one": {"a": 1}}
    assert (found.blocks[0].container, found.blocks[0].kind) == ("terraform", "acme_copy_job")


@pytest.mark.parametrize(
    ("collection", "expected"),
    [
        ('toset(["b", "a"])', {'["a"]': ["a", "a"], '["b"]': ["b", "b"]}),
        ('{ "中\\"" = 1 }', {'["中\\""]': ['中"', 1]}),
        ("{ a = var.y }", {'["a"]': ["a", "<unresolved var.y>"]}),
    ],
)
def test_a_known_for_each_gives_each_instance(collection, expected):
    found = pasted(resource(f"for_each = {collection}\na = [each.key, each.value]"))
    assert by_name(found) == {f"acme_copy_job.one{key}": {"a": a} for key, a in expected.items()}


@pytest.mark.parametrize(
    "collection", ["var.y", "{}", "{ (var.y) = 1 }", "{ for n in range(101) : n => n }"]
)
def test_any_other_for_each_gives_one_block(collection):
    found = pasted(resource(f"for_each = {collection}\na = each.key"))
    assert by_name(found) == {"acme_copy_job.one": {"a": "<unresolved each.key>"}}


def test_resources_with_a_document_get_the_room_first():
    many = "for_each = { for n in range(99) : n => n }\n"
    found = pasted(resource(many, "instance") + resource(many + "tables = 1", "job"))
    assert len(found.blocks) == 100
    assert found.blocks[0].name == "acme_copy_job.instance"


@pytest.mark.parametrize(
    ("line", "expected"),
    [("", {"region_id": "west"}), ("provider = acme.far", {"region_id": 0}), ("provider = b", {})],
)
def test_the_region_is_that_of_the_provider(tmp_path, line, expected):
    providers = 'provider "acme" {\nalias = "far"\nregion = var.x\n}\n'
    providers += 'provider "acme" { region = "west" }\nprovider "other" { region = "no" }\n'
    files = {"main.tf": resource(line), "providers.tf": providers + X}
    assert arguments(in_folder(tmp_path, files)) == expected


def test_another_variable_file_gives_another_block(tmp_path):
    files = {
        "main.tf": X + resource("a = local.a") + resource("a = 5", "two"),
        "locals.tf": "locals { a = var.x }",
        "terraform.tfvars": "x = 1",
        "prod.tfvars": "x = 2",
        "test.tfvars.json": '{"x": 3}',
        "other.tfvars": 'unused = "x"',
    }
    found = in_folder(tmp_path, files)
    assert by_name(found) == {
        "acme_copy_job.one": {"a": 1},
        "acme_copy_job.one (prod.tfvars)": {"a": 2},
        "acme_copy_job.one (test.tfvars.json)": {"a": 3},
        "acme_copy_job.two": {"a": 5},
    }
    assert [block.is_variant for block in found.blocks] == [False, True, True, False]


def test_another_variable_file_can_give_the_instances(tmp_path):
    main = X + resource("for_each = var.x\na = each.value")
    found = in_folder(tmp_path, {"main.tf": main, "prod.tfvars": "x = { k = 1 }"})
    assert by_name(found)['acme_copy_job.one["k"] (prod.tfvars)'] == {"a": 1}


def test_a_variable_file_that_is_left_out_is_named(tmp_path):
    main = resource("for_each = { for n in range(100) : n => n }\ntables = var.x") + X
    found = in_folder(tmp_path, {"main.tf": main, "bad.tfvars": "x =", "prod.tfvars": "x = 1"})
    assert len(found.blocks) == 100
    assert places(found.findings) == [
        ("error", "bad-syntax", 1, 4),
        ("warning", "not-checked", 1, 1),
    ]
    assert found.findings[0].file.endswith("bad.tfvars")
    assert "prod.tfvars" in found.findings[1].message


def test_an_argument_that_went_through_sensitive_is_marked():
    text = "locals { x = sensitive({ key = 1 }) }\n" + resource("a = 1\nb = jsonencode(local.x)")
    assert pasted(text).blocks[0].sensitive == ("b",)
