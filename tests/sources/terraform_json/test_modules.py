"""Modules and variables that are written as JSON."""

import json

from tests.sources.terraform_json.plans import ARGUMENTS, SYNC
from wizard.operations.check import check_file
from wizard.sources.files import Location, Repository


def checked(folder, name, text):
    path = folder / name
    path.write_text(text)
    return check_file(text, None, {}, Location(path, Repository(folder)))


def errors_of(report):
    return [each.finding for each in report.findings if each.finding.severity == "error"]


def test_the_strings_of_a_module_are_templates(tmp_path):
    job = ARGUMENTS | {"reserve": '{"targetTableMode":"${local.mode}"}'}
    module = {"resource": {SYNC: {"a": job}}, "locals": {"mode": "9"}}
    text = json.dumps(module, indent=1)
    [error] = errors_of(checked(tmp_path, "main.tf.json", text))
    assert (error.key, error.code) == ("targetTableMode", "not-a-choice")
    assert '"mode": "9"' in text.splitlines()[error.line - 1]


def test_a_module_may_repeat_a_kind_of_block(tmp_path):
    first, second = (json.dumps({SYNC: {name: ARGUMENTS}}) for name in "ab")
    text = f'{{"resource": {first}, "resource": {second}}}'
    assert checked(tmp_path, "main.tf.json", text).tasks == 2


def test_the_strings_of_variables_are_no_templates(tmp_path):
    text = json.dumps({"other": 1, "reserve": '{"targetTableMode":"${x}"}'}, indent=1)
    [error] = errors_of(checked(tmp_path, "prod.tfvars.json", text))
    assert (error.line, error.code) == (3, "not-a-choice")


def test_variables_that_are_not_ours_hold_no_task(tmp_path):
    for text in ('{"region": ', '{"db_list": ["a", "b"]}'):
        [only] = checked(tmp_path, "prod.tfvars.json", text).findings
        assert only.finding.code == "no-task"
