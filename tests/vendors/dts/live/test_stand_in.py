"""The stand-in refuses what DTS is said to refuse. Without that, other tests prove little."""

import json

import pytest

from tests.vendors.dts.stand_in import REGION, Setting
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError

JOB = {"DtsJobId": "job-1"}
RESERVE = {"DtsInstanceId": "dts-1", "ModifyTypeEnum": "UPDATE_RESERVED"}


@pytest.fixture
def call(dts):
    cloud = Cloud(dts.url)
    return lambda action, fields, region=REGION: cloud.call(region, action, fields)


@pytest.mark.parametrize(
    ("module", "name", "value", "code"),
    [
        ("07", "unlisted", 1, "NotModifiable"),
        ("07", "fixed", 1, "NotModifiable"),
        ("07", "sink.task.number", 65, "OutOfRange"),
        ("07", "sink.batch.enable", "maybe", "OutOfRange"),
        ("03", "sink.task.number", 8, "ModuleNotRunning"),
    ],
)
def test_one_bad_parameter_changes_nothing(dts, call, module, name, value, code):
    job = dts.add(settings={("07", "fixed"): Setting("0", "[0-9]", modifiable="false")})
    entries = [
        {"module": "07", "name": "trans.hot.merge.enable", "value": True},
        {"module": module, "name": name, "value": value},
    ]
    with pytest.raises(CloudError, match=code):
        call("ModifyDtsJobConfig", JOB | {"Parameters": json.dumps(entries)})
    assert job.parameters == {}


def test_reserve_is_merged_once_for_a_token_and_only_while_the_task_runs(dts, call):
    job = dts.add(reserve={"kept": "1"})
    for value in ("first", "second"):
        call("ModifyDtsJob", RESERVE | {"Reserved": json.dumps({"a": value}), "ClientToken": "t"})
    assert job.reserve == {"kept": "1", "a": "first"}
    job.status = "Suspending"
    with pytest.raises(CloudError, match="JobStatusNotRunning"):
        call("ModifyDtsJob", RESERVE | {"Reserved": "{}"})


def test_a_list_is_replaced_by_way_of_a_subtask(dts, call):
    dts.add(service_adds=True)
    reply = call("ModifyDtsJob", {"DtsInstanceId": "dts-1", "DbList": '{"crm": {}}'})
    detail = call("DescribeDtsJobDetail", JOB)
    assert detail["SubSyncJob"][0]["DtsJobId"] == reply["DtsJobId"] != "job-1"
    assert json.loads(detail["DbObject"]) == {
        "crm": {"name": "crm", "all": True, "state": "normal"}
    }
    assert "srcNetType" in json.loads(detail["Reserved"])


def test_a_task_is_not_found_in_another_region(dts, call):
    dts.add()
    with pytest.raises(CloudError, match="InvalidJobId"):
        call("DescribeDtsJobDetail", JOB, region="eu-west-1")
