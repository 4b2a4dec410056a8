"""`pull`: what it writes, what it says, and how it ends."""

import json
import signal
import subprocess
import threading

import pytest

from tests.vendors.dts.live.pulling import add, names_in, objects, pull, pulled
from tests.vendors.dts.live.running import run
from tests.vendors.dts.stand_in import REGION, Reply, rds
from tests.vendors.dts.stand_in.samples import varied_jobs
from tools.server import COMMAND
from wizard.vendors.dts.live.workers import CONCURRENT_CALLS

DETAIL = "DescribeDtsJobDetail"
CONFIG = "DescribeDtsJobConfig"


def test_every_task_of_every_region_gets_a_file(dts, tmp_path):
    dts.jobs = {job.id: job for job in varied_jobs(70)}
    add(dts, "far", region="eu-central-1")
    add(dts, "not-asked-for", region="cn-beijing")
    folder = tmp_path / "new" / "tasks"
    result = run(dts, "pull", "--region", REGION, "EU-central-1", "--out", folder)
    assert result.exit_code == 0
    assert names_in(folder) == sorted(["far.json", *(f"job-{n}.json" for n in range(1, 71))])
    assert result.stdout == f"Pulled 71 tasks into {folder}.\n"
    assert "Tasks read: 60 of 71\n" in result.stderr
    assert "warning" not in result.stderr
    assert pulled(folder, "far")["RegionId"] == "eu-central-1"
    assert not dts.calls_of("Modify")


def test_the_file_has_the_whole_task_and_only_known_fields(dts, tmp_path):
    private = {
        "ErrorMessage": "Duplicate entry 'private'",
        "DelayPhone": "private",
        "ApprovalProcessUrl": "https://private.invalid",
        "RetryState": {"Retrying": True, "RetryCount": 3, "ErrMessage": "private"},
        "DataSynchronizationStatus": {"NeedUpgrade": True, "ErrorMessage": "private"},
        "Checkpoint": 1700000000,
    }
    add(
        dts,
        reserve={"srcSSL": "1"},
        source=rds("rm-source") | {"UserName": "private", "AliyunUid": "private"},
        parameters={("07", "sink.task.number"): 8},
        lag_ms=1500,
        rows_a_second=70,
        subtasks=("part-1",),
        more=private,
    )
    pull(dts, tmp_path)
    assert "private" not in (tmp_path / "job-1.json").read_text()
    task = pulled(tmp_path)
    assert task["State"].pop("PulledAt").endswith("Z")
    assert task.pop("Parameters")[4] == {
        "Module": "07",
        "Name": "sink.task.number",
        "RunningValue": "8",
        "DefaultValue": "32",
        "Modifiable": "true",
        "ForceRestart": "true",
        "CheckingCode": "[1-64]",
    }
    assert task == {
        "PulledTask": 1,
        "RegionId": REGION,
        "DtsJobId": "job-1",
        "DtsInstanceID": "dts-job-1",
        "JobType": "SYNC",
        "DtsJobName": "orders",
        "SourceEndpoint": rds("rm-source"),
        "DestinationEndpoint": rds("rm-dest"),
        "MigrationMode": {
            "StructureInitialization": True,
            "DataInitialization": True,
            "DataSynchronization": True,
        },
        "Reserved": {"srcSSL": "1"},
        "DbObject": objects("orders", "items"),
        "NotRead": {},
        "State": {
            "Status": "Synchronizing",
            "HasErrorMessage": True,
            "DtsJobClass": "small",
            "DelayMilliseconds": 1500,
            "RowsPerSecond": "70",
            "MegabytesPerSecond": "0",
            "Checkpoint": "1700000000",
            "Retrying": True,
            "RetryCount": 3,
            "DataInitializationStatus": {"Status": "Finished", "Percent": "100"},
            "DataSynchronizationStatus": {"NeedUpgrade": True},
            "Subtasks": ["part-1"],
        },
    }


def test_a_removed_table_is_one_line_in_a_text_diff(dts, tmp_path):
    job = add(dts, reserve={"srcSSL": "1", "destSSL": "1"})
    pull(dts, tmp_path)
    before = set((tmp_path / "job-1.json").read_text().splitlines())
    job.db_list = json.dumps(objects("items"))
    job.reserve = {"destSSL": "1", "srcSSL": "1"}
    pull(dts, tmp_path)
    changed = before ^ set((tmp_path / "job-1.json").read_text().splitlines())
    assert [line.strip() for line in changed if "PulledAt" not in line] == [
        '"orders": {"name": "orders", "all": true},'
    ]


def test_only_the_named_tasks_are_pulled(dts, tmp_path):
    dts.jobs = {job.id: job for job in varied_jobs(10)}
    result = pull(dts, tmp_path, "--job-id", " job-2, job-3", "--job-id", "job-77")
    assert names_in(tmp_path) == ["job-2.json", "job-3.json"]
    assert pulled(tmp_path, "job-2")["DtsJobDirection"] == "Reverse"
    assert result.exit_code == 1
    assert f"error: job-77: DTS has no task with this job ID in {REGION}." in result.stderr
    assert "InvalidJobId" in result.stderr


@pytest.mark.parametrize("options", [("--job-id", ""), ("--job-id", "../up"), ("--out", "")])
def test_wrong_usage_calls_nothing(dts, tmp_path, options):
    assert pull(dts, tmp_path, *options).exit_code == 2
    assert not dts.received


def test_a_file_in_place_of_the_folder_is_refused(dts, tmp_path):
    (tmp_path / "tasks").write_text("mine")
    result = pull(dts, tmp_path / "tasks")
    assert (result.exit_code, dts.received) == (2, [])
    assert "Cannot write to" in result.stderr


def test_a_region_without_tasks_says_why_that_may_be(dts, tmp_path):
    add(dts)
    alone = run(dts, "pull", "--region", "cn-beijing", "--out", tmp_path)
    beside = pull(dts, tmp_path, "--region", "cn-beijing")
    assert (alone.exit_code, beside.exit_code) == (1, 0)
    for result in (alone, beside):
        assert "warning: cn-beijing: DTS lists no task here. Check that" in result.stderr


def test_one_failure_does_not_stop_the_other_tasks(dts, tmp_path):
    for job_id in ("a", "b", "c"):
        add(dts, job_id)
    dts.refuse(DETAIL, "Odd.Code", job_id="b")
    result = pull(dts, tmp_path)
    assert (result.exit_code, names_in(tmp_path)) == (1, ["a.json", "c.json"])
    assert "error: b: " in result.stderr
    assert "Odd.Code" in result.stderr
    assert "1 task was not written." in result.stdout


def test_a_task_that_is_deleted_meanwhile_is_a_warning(dts, tmp_path):
    add(dts, "a")
    add(dts, "b")
    dts.before(DETAIL, lambda: dts.jobs.pop("b"), job_id="b")
    result = pull(dts, tmp_path)
    assert (result.exit_code, names_in(tmp_path)) == (0, ["a.json"])
    assert "warning: b: The task was listed, but not read." in result.stderr


@pytest.mark.parametrize("action", ["DescribeDtsJobs", DETAIL])
def test_no_permission_for_any_task_is_said_once(dts, tmp_path, action):
    dts.jobs = {job.id: job for job in varied_jobs(5)}
    dts.denied = {action}
    result = pull(dts, tmp_path)
    assert (result.exit_code, names_in(tmp_path)) == (2, [])
    assert result.stderr.count("DTS.Msg.RamPermissionDenied") == 1


@pytest.mark.parametrize("options", [[], ["--job-id", "a,b,deleted"]])
def test_no_permission_for_one_task_does_not_stop_the_others(dts, tmp_path, options):
    add(dts, "a")
    add(dts, "b")
    for job_id in ("a", "deleted"):
        dts.refuse(DETAIL, "Forbidden.RAM", status=403, job_id=job_id)
    result = pull(dts, tmp_path, *options)
    assert (result.exit_code, names_in(tmp_path)) == (1, ["b.json"])
    assert "error: a: The task was listed, but not read." in result.stderr


def test_a_blank_reserve_replaces_no_earlier_one(dts, tmp_path):
    job = add(dts, reserve={"srcSSL": "1"})
    add(dts, "empty", more={"Reserved": ""})
    pull(dts, tmp_path)
    job.more["Reserved"] = ""
    result = pull(dts, tmp_path)
    assert (result.exit_code, pulled(tmp_path)["Reserved"]) == (1, {"srcSSL": "1"})
    assert "Pulled 1 task " in result.stdout
    assert pulled(tmp_path, "empty")["Reserved"] == {}


def test_a_service_that_stops_answering_is_not_asked_for_every_task(dts, tmp_path):
    dts.jobs = {job.id: job for job in varied_jobs(200)}
    dts.fail(DETAIL, "drop")
    dts.latency = 0.02
    assert pull(dts, tmp_path).exit_code == 2
    assert len({call.fields["DtsJobId"] for call in dts.calls_of(DETAIL)}) < 100


def test_without_permission_for_parameters_the_rest_is_written(dts, tmp_path):
    add(dts, "a")
    add(dts, "b")
    dts.denied = {CONFIG}
    result = pull(dts, tmp_path)
    assert result.exit_code == 1
    assert "error: a, b: This part of the task was not read: " in result.stderr
    assert "2 files lack a part." in result.stdout
    assert pulled(tmp_path, "a")["NotRead"] == {"parameters": "DTS.Msg.RamPermissionDenied"}


def test_a_list_that_fails_is_not_an_empty_region(dts, tmp_path):
    add(dts)
    pull(dts, tmp_path)
    dts.refuse("DescribeDtsJobs", "Odd.Code")
    result = pull(dts, tmp_path)
    assert result.exit_code == 2
    assert result.stderr.count("Odd.Code") == 1
    assert "warning" not in result.stderr


def test_a_list_of_objects_behind_a_link_is_named_and_the_link_is_not_kept(dts, tmp_path):
    add(dts, list_by_url=True)
    result = pull(dts, tmp_path)
    assert result.exit_code == 0
    assert "only as a link" in result.stderr
    assert pulled(tmp_path)["NotRead"] == {"db-list": "only-a-link"}
    assert "Signature" not in (tmp_path / "job-1.json").read_text() + result.output


def test_tasks_that_are_not_configured_are_no_error(dts, tmp_path):
    nothing = dict.fromkeys(["Reserved", "DbObject", "MigrationMode", "SourceEndpoint"])
    add(dts, status="NotConfigured", dest=None, more=nothing)
    add(dts, "bought", more={"DtsJobId": None})
    dts.fail(CONFIG, Reply(200, {"Success": False, "ErrCode": "Odd.Code"}))
    result = pull(dts, tmp_path)
    assert (result.exit_code, names_in(tmp_path)) == (0, ["job-1.json"])
    assert "note: job-1: The task is not configured yet" in result.stderr
    assert "warning: dts-bought: DTS lists this without a job ID" in result.stderr


def test_the_calls_are_concurrent_up_to_the_stated_number(dts, tmp_path):
    dts.jobs = {job.id: job for job in varied_jobs(40)}
    honest = dts.receive
    all_under_way = threading.Barrier(CONCURRENT_CALLS, timeout=10)
    under_way = []
    peaks = []

    def receive(call):
        under_way.append(call)
        peaks.append(len(under_way))
        if call.action == DETAIL and not dts.calls_of(DETAIL):
            all_under_way.wait()
        under_way.pop()
        return honest(call)

    dts.receive = receive
    assert pull(dts, tmp_path).exit_code == 0
    assert max(peaks) == CONCURRENT_CALLS


def test_ctrl_c_does_not_wait_for_a_call_that_hangs(dts, tmp_path):
    add(dts)
    dts.fail(DETAIL, "hang")
    is_hanging = threading.Event()
    dts.before(DETAIL, is_hanging.set)
    command = [COMMAND, "pull", "--region", REGION, "--out", tmp_path, "--endpoint", dts.url]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A job in the background inherits that the signal is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert is_hanging.wait(60)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=10)
    assert (process.returncode, names_in(tmp_path)) == (1, [])
    assert "Aborted" in errors
    assert "Traceback" not in errors
