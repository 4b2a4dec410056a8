"""A plan and a state hold their secrets in plain text. No report may."""

import json

import pytest

from tests.sources.terraform_json.plans import findings_in, job, one_line, plan, state
from wizard.operations.opening import open_task

SECRET = 'hun"ter<2>\\表'


def as_terraform_encodes(value):
    return one_line(value).replace("<", "\\u003c").replace(">", "\\u003e")


def sensitive_job(**reserve):
    return job(reserve=as_terraform_encodes(reserve), sensitive=["reserve"])


def task_as_text(whole):
    task = open_task(one_line(whole)).task
    return json.dumps([task.documents, task.details])


def test_a_sensitive_variable_is_taken_out_and_the_rest_is_checked():
    whole = plan(sensitive_job(srcSSL=SECRET, targetTableMode="9"), secrets={"s": SECRET})
    assert "hun" not in task_as_text(whole)
    findings = {each.key: each for each in findings_in(whole)}
    assert findings["srcSSL"].code == "unresolved"
    assert "var.s" in findings["srcSSL"].message
    assert findings["targetTableMode"].code == "not-a-choice"
    assert findings["targetTableMode"].column == one_line(whole).rindex('\\"targetTableMode') + 1


def test_a_secret_is_found_in_json_inside_the_json():
    inner = as_terraform_encodes({"x": SECRET})
    whole = plan(sensitive_job(more=inner), secrets={"s": {"deep": [SECRET]}})
    assert "hun" not in task_as_text(whole)


def test_a_short_secret_leaves_longer_words_alone():
    whole = plan(sensitive_job(targetTableMode="2", maxRetryTime="7200"), secrets={"s": 2})
    assert open_task(one_line(whole)).document["maxRetryTime"] == "7200"


def test_a_secret_does_not_start_inside_an_escape():
    whole = plan(sensitive_job(more="a\nabcdefgh"), secrets={"s": "nabcdefgh"})
    assert open_task(one_line(whole)).document == {"more": "a\nabcdefgh"}


def test_the_secret_of_another_resource_or_of_a_module_is_taken_out():
    password = job("random_password.p", kind="random_password", result=SECRET, sensitive=["result"])
    whole = plan(sensitive_job(srcSSL=SECRET))
    assert "hun" not in task_as_text(whole | {"prior_state": state(password)})
    module = {"variables": {"s": {"sensitive": True}}}
    call = {"module": module, "expressions": {"s": {"constant_value": SECRET}}}
    whole["configuration"]["root_module"]["module_calls"] = {"m": call}
    assert "hun" not in task_as_text(whole)


def test_a_plan_without_marks_is_searched_all_the_same():
    whole = plan(job(dts_job_name=f"copy {SECRET}"), secrets={"s": SECRET})
    del whole["resource_changes"][0]["change"]["after_sensitive"]
    assert "hun" not in task_as_text(whole)


@pytest.mark.parametrize("whole", [plan, state])
def test_a_sensitive_argument_is_unresolved(whole):
    marked = job(source_endpoint_port=SECRET, db_list=one_line({SECRET: 1}))
    marked["sensitive"] = {"source_endpoint_port": True, "db_list": True}
    assert "hun" not in task_as_text(whole(marked))


@pytest.mark.parametrize("whole", [plan, state])
@pytest.mark.parametrize("secret", ["hunter", "918273"])
def test_a_reserve_whose_secret_is_not_found_is_checked_and_never_quoted(whole, secret):
    findings = findings_in(whole(sensitive_job(targetTableMode=secret)))
    [error] = [each for each in findings if each.severity == "error"]
    assert (error.key, error.code) == ("targetTableMode", "not-a-choice")
    assert secret not in error.message


def test_a_reserve_with_too_many_secrets_to_search_for_is_unresolved():
    many = [f"secret-{number}" for number in range(6000)]
    whole = plan(sensitive_job(srcSSL=many[0], destSSL=many[-1]), secrets={"s": many})
    assert "secret-" not in task_as_text(whole)
