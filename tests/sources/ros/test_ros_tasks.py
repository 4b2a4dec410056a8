"""A template's DTS resources as tasks. The names come from ROS's reference and the API's."""

import json
from textwrap import dedent, indent

import pytest
from click.testing import CliRunner

from tests.sources.ros.templates import SYNC, only_block, place_of, placed, template
from wizard.cli.main import app
from wizard.core.catalog.loader import read_toml
from wizard.operations.opening import open_task, read_tasks
from wizard.vendors.dts.api_names import CATALOG, api_names
from wizard.vendors.dts.readers.code.ros import request_of

JOB = dedent("""\
    DtsJobName: shop-copy
    SourceEndpoint: {InstanceType: ECS, EngineName: MYSQL, Port: 3306, Password: hunter2}
    DestinationEndpoint: {InstanceType: RDS, EngineName: POSTGRESQL, DatabaseName: shop}
    StructureInitialization: false
    DataInitialization: 'true'
    DataSynchronization: true
    DbList:
      shop: {name: shop, all: true}
""")
RESERVE = {"targetTableMode": "0", "maxRetryTime": 7200}


@pytest.mark.parametrize(
    ("kind", "job"), [(SYNC, "sync"), ("ALIYUN::DTS::MigrationJob2", "migration")]
)
@pytest.mark.parametrize("reserve", [json.dumps(RESERVE), f"'{json.dumps(RESERVE)}'"])
def test_a_job_gives_its_route_documents_and_details(kind, job, reserve):
    opened = open_task(template(f"{JOB}Reserve: {reserve}", kind=kind))
    task = opened.task
    assert opened.name == "Copy"
    assert dict(task.route.given) == {
        "job": job,
        "source": "mysql",
        "source-access": "ecs",
        "dest": "postgresql",
        "phases": "full,incremental",
    }
    assert task.documents == {
        "reserve": RESERVE,
        "db-list": {"shop": {"name": "shop", "all": True}},
    }
    assert task.details == {"name": "shop-copy", "source-port": "3306", "dest-database": "shop"}


def test_a_tracking_job_has_its_own_maps():
    properties = """
        SourceEndpoint: {InstanceType: RDS, EngineName: MySQL, InstanceID: rm-1}
        SubscriptionInstance: {NetworkType: vpc, VPCId: vpc-1, VSwitchId: vsw-1}
        SubscriptionDataType: {DDL: false, DML: true}
    """
    text = template(properties, kind="ALIYUN::DTS::SubscriptionJob2")
    request = request_of(only_block(text))
    assert request.action == "ConfigureSubscription"
    assert {"SubscriptionInstanceNetworkType", "SubscriptionInstanceVPCId"} < set(
        request.arguments.members
    )
    task = open_task(text).task
    assert task.route.given["job"] == "tracking"
    assert (task.details["track-ddl"], task.details["track-dml"]) == (False, True)


def test_each_property_is_a_field_of_its_call():
    catalog = read_toml(CATALOG / "ros.toml")
    for resource in catalog["resources"].values():
        fields = {field.lower() for field in api_names()["request_fields"][resource["action"]]}
        for name in catalog["common_properties"] + resource["properties"]:
            for member in catalog["maps"].get(name, [""]):
                field = name + member
                assert (field.lower() in fields) != (field in resource["not_sent"])


def test_a_secret_parameter_becomes_a_reference():
    before = "Parameters: {Key: {Type: String, NoEcho: true, Default: hunter2}}"
    text = template(JOB + "Reserve: {srcSslClientKey: !Ref Key}", before)
    assert open_task(text).task.documents["reserve"] == {"srcSslClientKey": {"$secret": "Key"}}


@pytest.mark.parametrize(
    ("properties", "at", "severity", "code", "words"),
    [
        ("Status: Suspending", "Status", "note", "read-as", "Not exported"),
        ("Reserved: {}", "Reserved", "warning", "unknown-key", "Did you mean Reserve?"),
        ("SourceEndpoint: {InstanceId: a}", "InstanceId", "warning", "unknown-key", "InstanceID?"),
        ("SubscriptionInstance: {}", "Subs", "warning", "unknown-key", "has no property"),
        ("SourceEndpoint: rm-1", "SourceEndpoint", "error", "wrong-type", "must be a map"),
    ],
)
def test_a_property_that_is_not_sent_is_named(properties, at, severity, code, words):
    text = template(properties)
    request = request_of(only_block(text))
    assert placed(request.findings) == [(severity, code, *place_of(text, at))]
    assert words in request.findings[0].message
    assert at not in request.arguments.members


@pytest.mark.parametrize(
    ("name", "findings"),
    [
        ("MigrationJob", [("note", "not-checked", 3, 3)]),
        ("SynchronizationJob", [("note", "not-checked", 3, 3)]),
        ("SubscriptionInstance", [("note", "not-checked", 3, 3)]),
        ("SyncronizationJob2", [("warning", "not-checked", 3, 3)]),
        ("Instance", []),
        ("ConsumerGroup", []),
        ("ConsumerChannel", []),
        ("JobMonitorRule", []),
    ],
)
def test_other_types_are_no_task(name, findings):
    opened = read_tasks(template("A: 1", kind=f"ALIYUN::DTS::{name}"))
    assert (opened.tasks, placed(opened.findings)) == ([], findings)


@pytest.mark.parametrize("body", ["TemplateBody:", "TemplateBody: |"])
def test_a_job_in_a_nested_stack_is_named(body):
    text = template(f"{body}\n{indent(template(JOB), '  ')}", kind="ALIYUN::ROS::Stack")
    opened = read_tasks(text)
    assert opened.tasks == []
    assert placed(opened.findings) == [("note", "not-checked", *place_of(text, SYNC))]


@pytest.mark.parametrize(
    ("before", "reserve"),
    [
        ("", "\n  targetTableMode: '0'\n  maxRetryTime: SLIP"),
        ("", '|\n  {"targetTableMode": "0",\n   "maxRetryTime": SLIP}'),
        (
            "Parameters:\n  Retry:\n    Type: Number\n    Default: SLIP",
            """!Sub '{"targetTableMode": "0", "maxRetryTime": ${Retry}}'""",
        ),
        (
            'Parameters:\n  All:\n    Type: Json\n    Default: >\n      {"targetTableMode": "0",\n'
            '      "maxRetryTime": SLIP}',
            "!Ref All",
        ),
    ],
)
def test_check_finds_a_slip_on_its_line_and_passes_once_it_is_fixed(before, reserve, tmp_path):
    text = template(f"{JOB}Reserve: {reserve}", before)
    file = tmp_path / "stack.yml"
    file.write_text(text.replace("SLIP", "9000000"))
    result = CliRunner().invoke(app, ["check", str(file), "--json"])
    assert result.exit_code == 1
    output = result.stdout
    [checked] = json.loads(output)["files"]
    [error] = [each for each in checked["findings"] if each["severity"] == "error"]
    assert (error["code"], error["line"]) == ("out-of-range", place_of(text, "SLIP")[0])
    assert "hunter2" not in output

    file.write_text(text.replace("SLIP", "7200"))
    assert CliRunner().invoke(app, ["check", str(file)]).exit_code == 0
