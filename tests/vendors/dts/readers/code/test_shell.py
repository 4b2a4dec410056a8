"""An aliyun command as a task."""

import json

import pytest

from tests.helpers import build_request, facts
from tests.sources.shell.helpers import CALL, only_block
from wizard.core.list_building import ListEdits
from wizard.operations.build import build
from wizard.operations.opening import open_file, open_task, read_tasks
from wizard.vendors import find_format
from wizard.vendors.dts.readers.code.shell import request_of


def names_sent(script):
    return list(request_of(only_block(script)).arguments.members)


def test_the_options_of_the_cli_are_left_out():
    script = (
        "aliyun -p prod dts ConfigureDtsJob --force --endpoint e --read-timeout 9 --DtsJobName n "
        "--access-key-id a --access-key-secret b --sts-token c --output cols=a rows=b "
        "--user-agent u"
    )
    assert names_sent(script) == ["DtsJobName"]


@pytest.mark.parametrize(
    ("options", "region"),
    [
        ("--region cn-beijing", "cn-beijing"),
        ("--region cn-beijing --RegionId cn-shanghai", "cn-shanghai"),
        ("--biz-region-id cn-shanghai --region cn-beijing", "cn-shanghai"),
    ],
)
def test_the_region_of_the_cli_counts_if_the_call_has_none(options, region):
    assert open_task(f"{CALL} --DtsJobName n {options}").task.details["region"] == region


def test_both_spellings_give_one_task():
    usual = f"""{CALL} --DtsJobName n --JobType SYNC --Reserve '{{"targetTableMode":"2"}}'"""
    dashed = (
        "aliyun dts configure-dts-job --dts-job-name n --job-type SYNC "
        """--reserve '{"targetTableMode":"2"}'"""
    )
    for script in (usual, dashed):
        task = open_task(script).task
        assert task.documents["reserve"] == {"targetTableMode": "2"}
        assert (task.details["name"], task.route.given["job"]) == ("n", "sync")


def test_a_name_in_the_wrong_case_gets_a_warning():
    (finding,) = request_of(only_block(f"{CALL} --DestinationEndpointDatabaseName a")).findings
    assert finding.severity == "warning"
    assert "--DestinationEndpointDataBaseName" in finding.message


def test_an_action_of_the_older_api_is_named():
    tasks, (note,) = read_tasks("#!/bin/sh\naliyun dts ConfigureMigrationJob --MigrationJobId a")
    assert tasks == []
    assert (note.severity, note.code, note.line) == ("note", "not-checked", 2)
    assert "ConfigureMigrationJob" in note.message


@pytest.mark.parametrize("option", ["--DbList", "--db-list"])
def test_an_option_that_was_cut_out_opens(option):
    objects = {"shop": {"name": "shop", "all": True}}
    assert open_task(f"{option} '{json.dumps(objects)}' \\\n").task.documents["db-list"] == objects


def test_each_call_of_a_guarded_change_is_read():
    before = {"shop": {"name": "shop", "all": True}, "old": {"name": "old", "all": True}}
    request = build_request(
        find_format("db-list"),
        facts("sync mysql mysql"),
        source=json.dumps(before),
        export="aliyun",
        change=True,
        objects=ListEdits(include=["new"], exclude=["old"]),
    )
    script = build(request).output.text
    assert "is_due" in script
    lists = [set(opened.task.documents["db-list"]) for opened in open_file(script)]
    assert lists == [{"shop"}, {"shop", "new"}]
