"""The commands on code: choosing a task, settling its route, and keeping its secrets."""

import json
from pathlib import Path

import pytest

from tests.cli.code_files import TERRAFORM
from tests.sources.terraform_json.plans import job, one_line, plan, state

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
