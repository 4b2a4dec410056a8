"""`check` on Terraform code whose values come from other files, and the slips in such code."""

import json
from pathlib import Path

import pytest

from tests.cli.code_files import RESOURCE, TERRAFORM, put

TASK = TERRAFORM.replace('"0"\n', '"0"\n    triggerMode = "manual"\n')
PLACEHOLDER = 'variable "retry" { default = 0 }\n'
TEMPLATE = '{"targetTableMode": "0", "triggerMode": "manual",\n"maxRetryTime": ${retry}}'


def with_argument(name, value):
    before = TASK.partition("  db_list =")[0]
    return f"{before}  {name} = {value}\n}}\n"


def caller(retry):
    return f'module "sync" {{\n  source = "../../sync"\n  retry = {retry}\n}}\n'


def findings(done):
    """Each as its path, line and code."""
    lines = done.stdout.splitlines()
    return [(*line.split(":")[:2], line.rpartition("[")[2].rstrip("]")) for line in lines]


@pytest.fixture
def repository(run):
    Path(".git").mkdir()
    put("sync/main.tf", TASK, retry="var.retry")
    put("sync/variables.tf", PLACEHOLDER)
    put("envs/dev/main.tf", caller(7200))
    put("envs/prod/main.tf", caller(3600))


PATHS = [".", "sync", "sync/main.tf", "sync/variables.tf", "sync/main.tf envs/dev/main.tf"]


@pytest.mark.usefixtures("repository")
class TestLocalModule:
    @pytest.mark.parametrize("paths", PATHS)
    def test_defaults_that_every_caller_overrides_are_not_judged(self, run, paths):
        done = run(f"check --quiet --strict {paths}")
        assert (done.exit_code, done.stdout) == (0, "")

    @pytest.mark.parametrize("paths", [".", "sync", "sync/main.tf", "sync/variables.tf"])
    def test_a_default_that_a_caller_uses_is_judged(self, run, paths):
        put("envs/prod/main.tf", caller(0).replace("retry = 0", ""))
        assert findings(run(f"check {paths}")) == [("sync/variables.tf", "1", "out-of-range")]

    @pytest.mark.parametrize("paths", [".", "envs/dev/main.tf"])
    def test_a_callers_slip_stands_in_the_caller(self, run, paths):
        put("envs/dev/main.tf", caller(90000))
        done = run(f"check {paths}")
        assert done.stdout.startswith(f"envs/dev/main.tf:3:11: error: module.sync.{RESOURCE}: ")
        assert len(findings(done)) == 1

    @pytest.mark.parametrize("paths", [".", "sync/main.tf"])
    def test_its_own_slip_is_reported_once(self, run, paths):
        put("sync/main.tf", TASK.replace('"0"', '"7"'), retry="var.retry")
        put("envs/dev/main.tf", caller(7200).replace('"sync"', '"other"'))
        assert findings(run(f"check {paths}")) == [("sync/main.tf", "15", "not-a-choice")]

    def test_it_is_judged_alone_if_nobody_calls_it(self, run):
        put("other/main.tf", TASK + PLACEHOLDER, retry="var.retry")
        assert findings(run("check .")) == [("other/main.tf", "20", "out-of-range")]

    def test_it_is_also_judged_with_variable_files_of_its_own(self, run):
        put("sync/terraform.tfvars", "retry = 1")
        assert findings(run("check .")) == [("sync/terraform.tfvars", "1", "out-of-range")]

    def test_a_caller_in_json_is_followed(self, run):
        call = {"module": {"sync": {"source": "./sync", "retry": 90000}}}
        put("main.tf.json", json.dumps(call))
        assert findings(run("check .")) == [("main.tf.json", "1", "out-of-range")]

    def test_explain_sees_its_task(self, run):
        assert "3600" in run("explain envs/prod/main.tf").stdout


@pytest.mark.parametrize("paths", [".", "envs/eu/prod.tfvars"])
def test_variables_in_a_subfolder_are_checked(run, paths):
    put("main.tf", TASK + 'variable "retry" { default = 7200 }', retry="var.retry")
    put("envs/eu/prod.tfvars", "retry = 90000")
    assert findings(run(f"check {paths}")) == [("envs/eu/prod.tfvars", "1", "out-of-range")]


RENDERERS = [
    with_argument("reserve", 'templatefile("t/reserve.json", { retry = 7200 })'),
    with_argument("reserve", "data.template_file.r.rendered")
    + 'data "template_file" "r" {\ntemplate = file("t/reserve.json")\nvars = { retry = 7200 }\n}',
]


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize("paths", [".", "t/reserve.json", "t/reserve.json main.tf"])
def test_a_template_is_checked_as_it_is_rendered(run, renderer, paths):
    Path(".git").mkdir()
    put("main.tf", renderer)
    put("t/reserve.json", TEMPLATE)
    assert findings(run(f"check {paths}")) == []
    put("t/reserve.json", TEMPLATE.replace('"0"', '"7"'))
    assert findings(run(f"check {paths}")) == [("t/reserve.json", "1", "not-a-choice")]


def test_a_template_that_nothing_renders_is_no_json(run):
    put("reserve.json", TEMPLATE)
    assert findings(run("check reserve.json")) == [("reserve.json", "2", "bad-syntax")]


@pytest.mark.parametrize(
    ("value", "rest", "code", "words"),
    [
        ("local.reserv", "locals { reserve = 1 }", "undeclared", "Did you mean local.reserve?"),
        ("local.db", 'variable "db" {}', "undeclared", "Did you mean var.db?"),
        ("var.absent.id", 'variable "db" {}', "undeclared", "var.absent: The module does not"),
        ("var.absent", "", "unresolved", "var.absent is only known"),
        ('templatefile("t", { retri = 1 })', "", "undeclared", "Did you mean retri?"),
        ('var.x ? "{}" : ""', "", "unresolved", ": var.x is only known"),
        ("local.c[var.x]", "locals { c = {} }", "unresolved", "local.c[var.x] is only known"),
        ("hunter2", "", "unresolved", ": unquoted-word is only known"),
        ('file("marked")', "", "bad-syntax", "marked:1:1: warning: "),
    ],
)
def test_a_value_that_is_not_known_gets_one_telling_finding(run, value, rest, code, words):
    put("main.tf", with_argument("reserve", value) + rest)
    put("t", TEMPLATE)
    put("marked", "\ufeff" + TEMPLATE.replace("${retry}", "7200"))
    done = run("check main.tf")
    assert [each[2] for each in findings(done)] == [code]
    assert words in done.stdout


def test_pasted_code_may_lack_its_locals(run):
    done = run("check -", input=with_argument("reserve", "local.reserv"))
    assert [each[2] for each in findings(done)] == ["unresolved"]


@pytest.mark.parametrize(
    ("value", "code", "words"),
    [
        ('{ "var.db" = { "name" = "a", "all" = true } }', "bare-key", "write (var.db)"),
        ('{ var.db = { name = "a", all = true } }', "bad-syntax", "ambiguous"),
        ("var.list", "wrong-type", "Terraform converts this value to a string"),
    ],
)
def test_a_slip_in_a_list_names_its_cause(run, value, code, words):
    variables = 'variable "db" { default = "a" }\nvariable "list" {\ntype = map(map(string))\n'
    variables += 'default = { a = { name = "a", all = true } }\n}'
    put("main.tf", with_argument("db_list", f"jsonencode({value})") + variables)
    done = run("check .")
    assert [each[2] for each in findings(done)] == [code]
    assert words in done.stdout


def test_a_file_with_a_part_of_a_task_is_not_said_to_hold_none(run):
    put("main.tf", TASK, retry="local.retry")
    put("locals.tf", "locals { retry = 1 }")
    assert findings(run("check locals.tf")) == [("locals.tf", "1", "out-of-range")]


def test_modules_that_call_each_other_are_still_checked(run):
    put("a/main.tf", TASK + 'module "b" { source = "../b" }', retry="1")
    put("b/main.tf", 'module "a" { source = "../a" }')
    assert ("a/main.tf", "17", "out-of-range") in findings(run("check ."))


@pytest.mark.parametrize(
    ("kind", "codes"),
    [("synchronisation_job", ["not-checked"]), ("synchronization_instance", [])],
)
def test_a_misspelt_type_is_named(run, kind, codes):
    put("main.tf", f'{TASK}resource "alicloud_dts_{kind}" "other" {{}}')
    done = run("check .")
    assert [each[2] for each in findings(done)] == codes
    assert ("Did you mean alicloud_dts_synchronization_job?" in done.stdout) == bool(codes)
