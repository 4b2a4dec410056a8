"""A pulled file knows what was there, and what it lacks is never taken for a fact."""

import json
import random

import pytest

from tests.vendors.dts.live.drifting import Answer, pulled, shop, written
from tests.vendors.dts.live.running import run
from tests.vendors.dts.stand_in import REGION, Setting, rds
from wizard.operations.diff import compare_files
from wizard.operations.opening import open_file

# What a task can have, by where it stands. None is for a task without it. No value here is one of
# the exemptions in docs/drift.md, such as a default against no key.
CHOICES = {
    "more": {
        "DtsJobName": ["a", "b"],
        "DedicatedClusterId": [None, "c-1", "c-2"],
        "ResourceGroupId": [None, "rg-1"],
        "DtsBisLabel": [None, "online", "normal"],
        "MinDu": [None, 1, 2.0],
        "MaxDu": [None, 8],
    },
    "source": {
        "EngineName": ["MySQL", "PostgreSQL", "MSSQL", "NewDB"],
        "InstanceID": ["rm-1", "rm-2"],
        "DatabaseName": [None, "a", "b"],
        "RoleName": [None, "reader"],
    },
    "dest": {
        "EngineName": ["MySQL", "Oracle", "KAFKA"],
        "InstanceType": ["OTHER", "ECS", "EXPRESS"],
        "Region": [REGION, "eu-central-1"],
        "Ip": [None, "10.0.0.1", "10.0.0.2"],
        "Port": [None, "3306", "3307"],
        "OracleSID": [None, "orcl"],
        "RoleName": [None, "writer"],
        "AliyunUid": [None, "1", "2"],
    },
    "reserve": {
        "maxRetryTime": [None, "600", "900"],
        "ourKey": [None, "a", {"b": "1"}, ["c"]],
        "shards": [None, [{"host": "a", "pwd": "x1"}], [{"host": "b", "pwd": "x1"}, {"host": "c"}]],
    },
    "table": {
        "name": ["a", "A"],
        "filter": [None, "id > 1", "id > 2"],
        "dml_op": [None, "i", "i,u"],
        "conflict": [None, "ignore"],
        "part_key": [None, "id"],
        "ourMember": [None, "x", "y"],
    },
    "parameters": {("07", "sink.task.number"): [None, 8, 16]},
    "task": {"is_two_way": [False, True], "default": ["1", "2"], "tables": ["", "b", "bc"]},
}
PLACES = [(part, key) for part, keys in CHOICES.items() for key in keys]


def put_task(dts, job_id, chosen):
    parts = {part: {} for part in CHOICES}
    for (part, key), value in chosen.items():
        if value is not None:
            parts[part][key] = value
    task = parts.pop("task")
    objects = shop(*task["tables"], a=parts.pop("table"))
    parts["source"] = rds("rm-1") | parts["source"]
    settings = {("07", "our.setting"): Setting(task["default"], "")}
    dts.add(id=job_id, instance_id=job_id, db_list=json.dumps(objects), settings=settings, **parts)
    if task["is_two_way"]:
        dts.add(id=f"back-{job_id}", instance_id=job_id, direction="Reverse")


@pytest.mark.parametrize("seed", [1, 2])
def test_drift_finds_a_difference_whenever_diff_of_two_pulls_does(dts, tmp_path, seed):
    chance = random.Random(seed)
    edits = {}
    for number, place in enumerate(PLACES):
        chosen = {(part, key): chance.choice(CHOICES[part][key]) for part, key in PLACES}
        put_task(dts, f"job-{number}", chosen)
        others = [each for each in CHOICES[place[0]][place[1]] if each != chosen[place]]
        edits[f"job-{number}"] = chosen | {place: chance.choice(others)}
    pulled(dts, tmp_path / "before")
    files = [tmp_path / "before" / f"{job_id}.json" for job_id in edits]
    assert Answer(dts, *files).status == 0

    dts.jobs.clear()
    for job_id, chosen in edits.items():
        put_task(dts, job_id, chosen)
    pulled(dts, tmp_path / "after")

    for place, file, task in zip(PLACES, files, Answer(dts, *files).tasks, strict=True):
        pulls = [file.read_bytes(), (tmp_path / "after" / file.name).read_bytes()]
        differs = compare_files(*map(open_file, pulls)).total > 0
        # An endpoint's field that the reply no longer has is "not checked".
        assert (task["state"] != "matches") == differs, place


def test_only_the_password_in_a_list_is_exempt(dts, tmp_path):
    job = dts.add(reserve={"shards": [{"host": "a", "password": "hunter2-a"}]})
    file = pulled(dts, tmp_path)
    job.reserve["shards"][0]["password"] = "hunter2-b"
    assert Answer(dts, file).status == 0

    job.reserve["shards"].append({"host": "b", "password": "hunter2-c"})
    answer = Answer(dts, file)

    assert list(answer.differences) == ["reserve/shards"]
    assert "hunter2" not in answer.output


def test_a_new_value_that_seems_to_hold_a_password_is_never_shown(dts, tmp_path):
    job = dts.add(reserve={"etlOperatorSetting": "a()\nb()"})
    job.db_list = json.dumps(shop(a={"filter": "id > 1\nand id < 9"}))
    file = pulled(dts, tmp_path)
    key = "'-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----'"
    job.reserve["etlOperatorSetting"] = f"a()\nb({key})"
    job.db_list = json.dumps(shop(a={"filter": f"id > 1\nand k = {key}"}))
    job.name = "pwd=hunter2"

    answer = Answer(dts, file)

    assert len(answer.differences) == 3
    assert "hunter2" not in answer.output


def test_an_unconfigured_task_is_left_out_until_it_is_configured(dts, tmp_path):
    dts.add()
    job = dts.add(id="new", instance_id="dts-new", status="NotConfigured", db_list="")
    pulled(dts, tmp_path)
    answer = Answer(dts, tmp_path)
    assert (answer.status, answer.json["left_out"]["not-configured"]) == (0, 1)

    dts.add(id=job.id, instance_id=job.instance_id)
    answer = Answer(dts, tmp_path)

    assert (answer.status, answer.differences) == (1, {"route/configured": ("false", "true")})


def test_a_new_pull_is_only_advised_where_it_helps(dts, tmp_path):
    job = dts.add(list_by_url=True)
    dts.add(id="broken", instance_id="dts-2", db_list="{")
    dts.add(id="secret", instance_id="dts-3")
    pulled(dts, tmp_path)
    options = ["--region", REGION, "--job-id", "secret", "--treat-as-secret", "db-list"]
    run(dts, "pull", "--out", tmp_path, *options)
    answer = Answer(dts, tmp_path)
    assert answer.json["counts"]["not-checked"] == 3
    assert "again" not in answer.output

    job.list_by_url = False

    assert "pull the task again" in Answer(dts, tmp_path / "job-1.json").output


def test_a_blank_reserve_is_an_empty_one_unless_it_had_keys(dts, tmp_path):
    job = dts.add(reserve={"maxRetryTime": "600"})
    dts.add(id="empty", instance_id="dts-2", more={"Reserved": ""})
    file = pulled(dts, tmp_path)
    job.more["Reserved"] = ""

    answer = Answer(dts, file)
    assert (answer.differences, answer.unread) == ({}, [("reserve", "", "not-in-reply")])
    assert Answer(dts, tmp_path / "empty.json").status == 0

    change = {"RegionId": REGION, "DtsJobId": "empty", "Reserved": {"srcSSL": "1"}}
    assert Answer(dts, written(tmp_path, change)).differences == {"reserve/srcSSL": ("1", None)}
