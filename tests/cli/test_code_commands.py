"""The commands on code: choosing a task, settling its route, and keeping its secrets."""

import json
from pathlib import Path

import pytest

from tests.cli.code_files import TERRAFORM
from tests.sources.terraform_json.plans import job, one_line, plan, state
from tests.vendors.dts import samples

RESERVE = {"targetTableMode": "0", "triggerMode": "manual"}


def with_variable():
    code = TERRAFORM.replace("RETRY", "var.retry")
    Path("main.tf").write_text(code + 'variable "retry" {\n  default = 7200\n}\n')


@pytest.mark.parametrize("name", ["orders", "alicloud_dts_synchronization_job.orders"])
def test_a_tasks_name_covers_its_variants_in_check_and_means_the_plain_one_in_build(run, name):
    with_variable()
    Path("prod.tfvars").write_text("retry = 90000\n")
    assert "prod.tfvars:1:9: error" in run(f"check . --task {name}").stdout
    built = run(f"build reserve --from main.tf --task {name}")
    assert json.loads(built.stdout)["maxRetryTime"] == 7200
    assert run("build reserve --from main.tf --task 'orders (prod.tfvars)'").exit_code == 1


@pytest.mark.parametrize("report", ["sarif", "github"])
def test_a_loop_of_links_stops_no_report(run, report):
    Path("main.tf").write_text(TERRAFORM.replace("RETRY", "90000"))
    Path("loop.tf").symlink_to("loop.tf")
    result = run(f"check . --report {report}")
    assert (result.exit_code, "out-of-range" in result.stdout) == (1, True)


def test_a_direction_that_is_unresolved_can_be_settled_either_way(run):
    code = TERRAFORM.replace("RETRY", '7200\n    triggerMode = "manual"')
    Path("main.tf").write_text(
        code.replace("  db_list", "  synchronization_direction = var.d\n  db_list")
    )
    line = "build reserve --from main.tf --as aliyun"
    assert "--two-way or --no-two-way" in run(line).stderr
    one_way = run(f"{line} --no-two-way")
    assert (one_way.exit_code, "SynchronizationDirection" in one_way.stdout) == (0, False)


def test_a_plan_without_its_configuration_does_not_doubt_what_the_provider_fills(run):
    whole = plan(job(reserve=json.dumps(RESERVE)))
    del whole["configuration"]
    whole["resource_changes"][0]["change"]["after_unknown"]["synchronization_direction"] = True
    result = run("build reserve --from - --as aliyun", input=one_line(whole))
    assert (result.exit_code, "unresolved" in result.stderr) == (0, False)


def test_no_text_of_a_sensitive_document_is_shown(run):
    for name, secret in (("a.json", "hunter2"), ("b.json", "hunter3")):
        reserve = json.dumps(RESERVE | {"ourKey": secret})
        Path(name).write_text(one_line(state(job(reserve=reserve, sensitive=["reserve"]))))
    for line in ("explain a.json", "diff a.json b.json", "build reserve --from a.json --as aliyun"):
        output = run(line).output
        assert "ourKey" in output
        assert "hunter" not in output


@pytest.mark.parametrize("path", [".", "main.tf", "locals.tf"])
def test_a_broken_file_that_holds_a_tasks_value_is_an_error_on_its_own_line(run, path):
    Path("main.tf").write_text(TERRAFORM.replace("RETRY", "local.retry"))
    Path("locals.tf").write_text("locals {\n  retry = = 7200\n}\n")
    result = run(f"check {path}")
    assert result.exit_code == 1
    assert "locals.tf:2:11: error" in result.stdout


def test_a_change_of_another_task_is_a_difference(run):
    Path("reply.json").write_text(json.dumps(samples.reply()))
    change = (
        f"aliyun dts ModifyDtsJob --DtsInstanceId dts-1 --DbList '{json.dumps(samples.OBJECTS)}'"
    )
    Path("same.sh").write_text(change)
    Path("other.sh").write_text(change.replace("dts-1", "dts-2"))
    assert run("diff reply.json same.sh").exit_code == 0
    assert run("diff reply.json other.sh").stdout == "~ identity/instance-id: dts-1 -> dts-2\n"


def test_a_command_that_creates_a_task_says_that_it_leaves_the_parameters(run):
    parameters = '[{ module = "07", name = "sink.task.number", value = "8" }]'
    code = TERRAFORM.replace("RETRY", '7200\n    triggerMode = "manual"')
    line = f"  job_parameters = jsonencode({parameters})\n  db_list"
    result = run("build reserve --from - --as terraform", input=code.replace("  db_list", line))
    assert (result.exit_code, "does not send the task's Parameters" in result.stderr) == (0, True)


def test_long_names_are_offered_whole(run):
    names = [f"{'orders_' * 10}{end}" for end in ("dev", "prod")]
    code = TERRAFORM.replace("RETRY", "7200")
    two = "".join(code.replace('"orders"', f'"{name}"') for name in names)
    assert all(name in run("build reserve --from -", input=two).stderr for name in names)
