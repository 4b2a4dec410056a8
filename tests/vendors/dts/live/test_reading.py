import json

import pytest

from tests.vendors.dts.live.pulling import add
from tests.vendors.dts.stand_in import REGION, Reply
from wizard.core.drift_reports import Cause, Unread
from wizard.operations.check import check_file
from wizard.operations.given_answers import GivenAnswers
from wizard.vendors.dts.commands.pull.file_text import openable_file
from wizard.vendors.dts.commands.pull.redacting import redacted
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import find_task
from wizard.vendors.dts.live.reading import LiveTask, read_detail, read_parameters, read_task

ODD_VALUES = [None, "", "text", "\ud800\x1b", -1, 1e400, True, [], [None, 1], {}, {"Status": {}}]


def read(dts, job_id="job-1"):
    cloud = Cloud(dts.url)
    return read_task(cloud, find_task(cloud, REGION, job_id))


def test_a_reverse_task_is_found_and_read_whole(dts):
    objects = {"shop": {"name": "shop", "all": True}}
    dts.add(id="there")
    dts.add(
        id="back",
        direction="Reverse",
        reserve={"maxRetryTime": "600"},
        db_list=json.dumps(objects),
        parameters={("07", "sink.task.number"): 8},
    )
    cloud = Cloud(dts.url)

    task = read_task(cloud, find_task(cloud, "cn-hangzhou", "back")).opened.task

    assert task.route.values["direction"] == "reverse"
    assert task.identity["job-id"] == "back"
    assert task.documents == {
        "reserve": {"maxRetryTime": "600"},
        "db-list": objects,
        "parameters": [{"module": "07", "name": "sink.task.number", "value": 8}],
    }


def test_the_forward_task_is_two_way_too(dts):
    add(dts, "there", instance_id="both")
    add(dts, "back", instance_id="both", direction="Reverse")
    add(dts, "alone", more={"DtsJobDirection": "Forward"})
    assert read(dts, "there").opened.task.route.values["two-way"] == "true"
    assert read(dts, "alone").opened.task.route.values["two-way"] == "false"


@pytest.mark.parametrize(
    "answer",
    [{"DtsJobId": "there"}, {"DtsJobId": "back", "SynchronizationDirection": "Forward"}, {}],
)
def test_the_detail_of_another_task_is_refused(dts, answer):
    add(dts, "there", instance_id="both")
    add(dts, "back", instance_id="both", direction="Reverse")
    dts.fail("DescribeDtsJobDetail", Reply(200, answer | {"Reserved": "{}"}))
    with pytest.raises(CloudError, match="does not describe the task back"):
        read(dts, "back")


@pytest.mark.parametrize("db_object", ["", "{}", " { } ", None, "[]", "{broken"])
def test_an_empty_list_of_objects_is_one_that_was_not_read(dts, db_object):
    add(dts, more={"DbObject": db_object})
    live = read(dts)
    assert live.unread == [Unread("db-list", Cause.NOT_IN_REPLY)]
    assert "db-list" not in live.opened.task.documents


@pytest.mark.parametrize(
    ("reserved", "expected"), [("{}", {}), ("", {}), (None, None), ("7", None)]
)
def test_a_missing_reserve_is_told_from_an_empty_one(dts, reserved, expected):
    add(dts, more={"Reserved": reserved})
    opened = read(dts).opened
    assert opened.task.documents.get("reserve") == expected
    assert opened.unread == (("reserve",) if expected is None else ())


@pytest.mark.parametrize("body", [{}, {"Parameters": []}, {"Parameters": [1]}, {"Parameters": 1}])
def test_a_reply_without_parameters_is_not_a_task_without_any(dts, body):
    add(dts)
    dts.fail("DescribeDtsJobConfig", Reply(200, body))
    assert read(dts).unread == [Unread("parameters", Cause.NOT_IN_REPLY)]


@pytest.mark.parametrize(
    "kind",
    [{"job_type": "SUBSCRIBE"}, {"job_type": "MIGRATION", "phases": ("StructureInitialization",)}],
)
def test_a_task_that_has_no_parameters_is_whole_without_them(dts, kind):
    add(dts, **kind)
    live = read(dts)
    assert (live.unread, live.opened.unread) == ([], ())
    assert not dts.calls_of("DescribeDtsJobConfig")


def test_the_detail_and_the_parameters_each_take_one_call(dts):
    job = add(dts)
    cloud = Cloud(dts.url)
    listed = find_task(cloud, REGION, job.id)
    job.status = "Suspending"
    job.parameters["07", "sink.batch.enable"] = True
    dts.received.clear()
    assert read_detail(cloud, listed).status == "Suspending"
    rows = read_parameters(cloud, listed)
    assert [row["RunningValue"] for row in rows if row["Name"] == "sink.batch.enable"] == ["true"]
    assert len(dts.received) == 2


def with_one_odd_value(reply):
    for name, value in reply.items():
        for odd in ODD_VALUES:
            yield reply | {name: odd}
        if isinstance(value, dict):
            yield from (reply | {name: inner} for inner in with_one_odd_value(value))


def test_no_odd_value_in_a_reply_keeps_the_file_from_being_checked(dts):
    more = {"RetryState": {"Retrying": True}, "SubDistributedJob": [], "MinDu": 1, "Checkpoint": 1}
    add(dts, more=more)
    live = read(dts)
    replies = [(detail, live.parameters) for detail in with_one_odd_value(live.detail)]
    replies += [(live.detail, [row]) for row in with_one_odd_value(live.parameters[0])]
    for detail, parameters in replies:
        odd = LiveTask(listed=live.listed, detail=detail, parameters=parameters, errors={})
        assert odd.opened.id == "job-1"
        _, data = openable_file(redacted(odd.as_pulled(), GivenAnswers()).pulled)
        assert check_file(data, None, {}).tasks == 1
