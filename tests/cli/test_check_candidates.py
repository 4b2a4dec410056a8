"""Which files of a folder are checked, and which are passed over."""

import json
from pathlib import Path

import pytest

TASK = '{"targetTableMode": "0"}'
ENTRY = {"module": "07", "name": "sink.task.number", "value": 8}
SHOP = {"shop": {"name": "shop", "all": True}}
HUGE = " " * 5_000_000

UNRELATED = [
    ("package.json", {"name": "app", "version": "1.0.0", "module": "a.js", "files": ["all"]}),
    ("tsconfig.json", '{\n  // "all" of it\n  "include": ["source.ts"],\n}'),
    ("devcontainer.json", '{"name": "app", /* c */ "dynamicConfig": {"all": true}}'),
    ("openapi.json", {"openapi": "3.1.0", "x": {"properties": {"DtsJobName": {}, "DbList": {}}}}),
    ("schema.json", {"$schema": "x", "type": "object", "properties": {"targetTableMode": {}}}),
    ("empty.json", {}),
    ("list.json", []),
    ("nothing.json", ""),
    ("retry.json", {"maxRetryTime": 1}),
    ("app.json", {"maxRetryTime": 1, "startTime": "now", "dts": {"targetTableMode": 9}}),
    ("job.json", {"dtsJobId": "abc", "maxRetryTime": 1}),
    ("stack-input.json", {"Parameters": [{"ParameterKey": "source.a", "ParameterValue": "all"}]}),
    ("cloud.json", {"Resources": {"B": {"Type": "AWS::S3::Bucket", "Name": "all"}}}),
    ("rights.json", {"admin": {"name": "Admin", "all": True, "users": []}}),
    ("modules.json", [{"module": "auth", "name": "sink.size", "value": 1}]),
    ("producer.json", {"topic": "t", "dataFormat": "avro", "additionalConfig": {"acks": 9}}),
    ("table-reserve.json", {"startTime": "19:00", "guests": 2, "phone": "1"}),
    ("preserve.json", "{"),
    ("reserve.txt", "Keep ten seats in reserve."),
    ("datafusion.json", {"batch_size": 8192}),
    ("connector.json", {"config": {"connector.class": "io.debezium.X", "snapshot.mode": "x"}}),
    ("application.properties", "spring.datasource.url=jdbc:mysql://h/d\nsource.connector.type=x"),
    ("url.txt", "jdbc:mysql://h/d?socketTimeout=x"),
    ("notes.txt", 'Set "targetTableMode": 2 in alicloud_dts_migration_job.'),
    ("run.txt", '[INFO] sent {"targetTableMode": 9'),
    ("requirements.txt", "alibabacloud_dts20200101==2.0"),
    ("README.md", 'resource "alicloud_dts_migration_job" "a" {'),
    ("terraform.tfstate", '{"terraform_version": "1", "x": "alicloud_dts_migration_job'),
    ("old.py", 'print "hello"\nparameters = "[1, 2"\n'),
    ("settings.py", 'parameters = \'{"a": 1}\'\ndb_list = ["a"]\n'),
    ("broken.tf", 'resource "aws_s3_bucket" "b" {\n  parameters = jsonencode({\n'),
    ("chart.yaml", "{{ if .Values.x }}\nparameters: [\n"),
    ("notes.yaml", "{{ if .Values.x }}\nkind: [alicloud_dts_\n"),
    ("deploy.sh", 'aliyun ecs DescribeInstances "\n'),
    ("kernel.sh", "# 编译\nwget https://mirrors.aliyun.com/k\nmake a.dts\n".encode("gbk")),
    ("status.sh", "# 状态\naliyun dts DescribeDtsJobs\n".encode("gbk")),
    ("huge.json", HUGE + "{}"),
    ("huge.py", HUGE),
    ("binary.json", bytes(range(256))),
    ("program", b"\x7fELF\0 aliyun dts ConfigureDtsJob"),
]
OURS = [
    ("a.json", {"targetTableMode": "0", "other": 1}),
    ("a.json", {"fullDynamicConfig": {}}),
    ("env.sh", f"export DTS_RESERVE='{TASK}'"),
    ("a.json", {"fullDataCheck": True}),
    ("a.json", [ENTRY]),
    ("a.json", {"Parameters": json.dumps([ENTRY])}),
    ("a.json", SHOP),
    ("a.json", {"shop": {"name": "shop", "all": False, "Table": {}}, "b": 1}),
    ("a.json", {"DbList": json.dumps(SHOP)}),
    ("a.json", {"DtsJobName": "n", "Reserve": '{"maxRetryTime": 600}'}),
    ("a.json", {"body": {"RequestId": "r", "DtsJobId": "j", "Reserved": "{}"}}),
    ("a.json", {"DtsJobList": [{"DtsJobId": "j", "SourceEndpoint": {"EngineName": "MySQL"}}]}),
    ("a.json", {"topic": "t", "additionalConfig": {"startEndMark": "true"}}),
    ("a.json", {"source.connector.max.batch.size": "10"}),
    ("a.properties", "# tuning\nsource.connector.max.batch.size=10"),
    ("a.txt", json.dumps(TASK)),
    ("a.txt", json.dumps(json.dumps(SHOP))[1:-1]),
    ("A.JSON", TASK.encode("utf-16")),
    ("a.json", TASK.encode("utf-16-be")),
    ("a.json", TASK.encode("utf-8-sig")),
    ("orders.reserve.json", {"maxRetryTime": 600}),
    ("a.json", {"srcSSL": "1"}),
    ("a.json", {"maxRetryTime": 600, "triggerMode": "manual"}),
    ("reserve.json", {"maxRetryTme": 600}),
    ("db-list.json", {"shop": {"all": True}}),
    ("datafusion.properties", "event.queue.size=100"),
    ("prod.tfvars", 'size = 1\nreserve = "{\\"maxRetryTime\\": 600}"\n'),
    ("cut.sh", "--DbList '" + json.dumps(SHOP) + "'\n"),
    ("a.sh", f"aliyun --profile p dts modify-dts-job --dts-job-id j --reserved '{TASK}'\n"),
    ("cut.py", "request.reserve = json.dumps({'maxRetryTime': 600})\n"),
    ("deploy", f"#!/bin/sh\naliyun dts ModifyDtsJob --DtsJobId j --Reserved '{TASK}'\n"),
]
MAY_HOLD_A_TASK = [
    ("a.json", '{"targetTableMode": "0",}', "bad-syntax"),
    ("a.json", '{"shop": {"name": "shop", "all": true}', "bad-syntax"),
    ("a.json", json.dumps([ENTRY])[:-1], "bad-syntax"),
    ("reserve.json", '{"maxRetryTime": }', "bad-syntax"),
    ("a.json", '{"Resources": {"A": {"Type": "ALIYUN::DTS::MigrationJob2"', "bad-syntax"),
    ("a.yml", "Resources: {A: {Type: 'ALIYUN::DTS::MigrationJob2'\n", "bad-syntax"),
    ("a.tf", 'resource "alicloud_dts_migration_job" "a" {\n  db_list = "\n', "bad-syntax"),
    (
        "a.py",
        "from alibabacloud_dts20200101 import models\nmodels.ModifyDtsJobRequest(",
        "bad-syntax",
    ),
    ("a.tfvars", 'reserve = "{\\"maxRetryTime\\": 1}\n', "bad-syntax"),
    ("a.json", TASK + HUGE, "too-large"),
    ("plan.json", '{"terraform_version": "1",' + HUGE + '"alicloud_dts_"', "too-large"),
    ("a.tf", b"\0\0\xfe\x80 alicloud_dts_migration_job \xff", "not-unicode"),
]


def names(cases):
    return [case[0] for case in cases]


def checked_beside_a_task(run, name, content):
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=2)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("z.json").write_text(TASK)
    *others, last = json.loads(run("check . --json").stdout)["files"]
    assert (last["path"], last["tasks"]) == ("z.json", 1)
    return others


@pytest.mark.parametrize(("name", "content"), UNRELATED, ids=names(UNRELATED))
def test_an_unrelated_file_is_passed_over(run, name, content):
    assert checked_beside_a_task(run, name, content) == []


@pytest.mark.parametrize(("name", "content"), OURS, ids=names(OURS))
def test_a_file_with_a_distinctive_key_or_name_is_checked(run, name, content):
    (file,) = checked_beside_a_task(run, name, content)
    assert (file["path"], file["tasks"]) == (name, 1)


@pytest.mark.parametrize(("name", "content", "code"), MAY_HOLD_A_TASK, ids=names(MAY_HOLD_A_TASK))
def test_a_file_that_may_hold_a_task_and_cannot_be_read_is_an_error(run, name, content, code):
    (file,) = checked_beside_a_task(run, name, content)
    assert ("error", code) in [(each["severity"], each["code"]) for each in file["findings"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("old.py", b'print "hello"\nparameters = "[1, 2"\n'),
        ("latin.py", b"# coding: latin-1\nname = '\xe9'\n"),
        ("huge.yml", HUGE.encode()),
        ("chart.yaml", b"{{ if .Values.x }}\nparameters: [\n"),
        ("main.tf", b'resource "aws_s3_bucket" "b" {}\n'),
        ("broken.tf", b'resource "aws_s3_bucket" "b" {\n  parameters = jsonencode({\n'),
        ("deploy.sh", b'echo "\n'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_named_code_without_a_task_is_a_note(run, name, content):
    Path(name).write_bytes(content)
    done = run(f"check {name} --strict")
    assert (done.exit_code, done.stdout.split()[1], done.stdout.split()[-1]) == (
        0,
        "note:",
        "[no-task]",
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("old.json", {"MigrationJobId": "j", "MigrationObject": '[{"DBName": "shop"}]'}),
        ("main.tf", 'module "m" {\n  reserve = jsonencode({ maxRetryTime = 1 })\n}\n'),
    ],
    ids=["older API", "module"],
)
def test_a_task_in_a_form_that_is_not_read_is_named(run, name, content):
    (file,) = checked_beside_a_task(run, name, content)
    assert [(each["severity"], each["code"]) for each in file["findings"]] == [
        ("note", "not-checked")
    ]
