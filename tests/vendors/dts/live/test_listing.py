import pytest

from tests.vendors.dts.live.pulling import add
from tests.vendors.dts.stand_in import REGION, Reply
from tests.vendors.dts.stand_in.samples import varied_jobs
from wizard.core.drift_reports import Cause
from wizard.vendors.dts.live import paging
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.drift.looking import Address, look_at
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import find_task, find_tasks, list_tasks

LIST = "DescribeDtsJobs"


def add_many(dts, count):
    return [add(dts, f"job-{number}").id for number in range(count)]


def listed_ids(dts):
    return [listed.job_id for listed in list_tasks(Cloud(dts.url), REGION, "sync")]


def rewrite_pages(dts, rewrite):
    honest = dts.describe_dts_jobs
    dts.describe_dts_jobs = lambda fields: rewrite(honest, fields)


@pytest.mark.parametrize(("count", "calls"), [(0, 1), (29, 1), (30, 2), (61, 3)])
def test_every_page_is_read(dts, count, calls):
    ids = add_many(dts, count)
    assert listed_ids(dts) == ids
    assert len(dts.received) == calls
    first = dts.received[0].fields
    assert (first["Region"], first["RegionId"], first["PageSize"]) == (REGION, REGION, "30")


@pytest.mark.parametrize("total", [0, 5, 30, 10**9, -1, None, "65", "many", [], True])
def test_a_wrong_total_hides_no_task(dts, total):
    ids = add_many(dts, 65)
    rewrite_pages(dts, lambda honest, fields: honest(fields) | {"TotalRecordCount": total})
    assert listed_ids(dts) == ids


def test_pages_that_are_smaller_than_asked_for_hide_no_task(dts):
    ids = add_many(dts, 45)
    rewrite_pages(dts, lambda honest, fields: honest(fields | {"PageSize": "20"}))
    assert listed_ids(dts) == ids


def test_a_page_that_is_repeated_for_ever_is_an_error(dts):
    add_many(dts, 65)
    rewrite_pages(dts, lambda honest, fields: honest(fields | {"PageNumber": "1"}))
    with pytest.raises(CloudError, match="tasks may be missing"):
        listed_ids(dts)
    assert len(dts.received) < 10


def test_the_last_page_may_be_repeated_past_the_end(dts):
    ids = add_many(dts, 30)
    rewrite_pages(dts, lambda honest, fields: honest(fields | {"PageNumber": "1"}))
    assert listed_ids(dts) == ids


def test_endless_pages_are_an_error(dts, monkeypatch):
    monkeypatch.setattr(paging, "MAX_PAGES", 5)
    rewrite_pages(dts, lambda honest, fields: {"DtsJobList": [{"DtsJobId": fields["PageNumber"]}]})
    with pytest.raises(CloudError, match="reads no more"):
        listed_ids(dts)


def test_a_task_that_moves_to_an_earlier_page_is_not_missed(dts):
    ids = add_many(dts, 40)
    dts.before(LIST, lambda: dts.jobs.pop("job-0"), skip=1)
    assert sorted(listed_ids(dts)) == sorted(ids)


def test_two_tasks_that_swap_pages_are_each_listed_once(dts):
    ids = add_many(dts, 40)

    def swap():
        order = [*ids[:29], ids[30], ids[29], *ids[31:]]
        dts.jobs = {job_id: dts.jobs[job_id] for job_id in order}

    dts.before(LIST, swap, skip=1)
    assert sorted(listed_ids(dts)) == sorted(ids)


@pytest.mark.parametrize("rows", ["text", {"DtsJob": []}, [None], 7])
def test_a_reply_without_a_list_is_not_an_empty_region(dts, rows):
    dts.fail(LIST, Reply(200, {"DtsJobList": rows}))
    with pytest.raises(CloudError, match="no list of tasks"):
        listed_ids(dts)


def test_sixty_tasks_are_found_in_a_few_calls(dts):
    jobs = varied_jobs(60)
    dts.jobs = {job.id: job for job in jobs}
    found = find_tasks(Cloud(dts.url), REGION, [*dts.jobs, "no-such-job"])
    assert found.keys() == dts.jobs.keys()
    assert [found[f"job-{number}"].job for number in (1, 3, 5)] == ["sync", "migration", "tracking"]
    assert [found[f"job-{number}"].direction for number in (1, 2, 4)] == ["forward", "reverse", ""]
    assert len(dts.received) <= 12


def test_a_task_that_is_gone_has_the_vendors_code(dts):
    with pytest.raises(CloudError) as caught:
        find_task(Cloud(dts.url), REGION, "job-1")
    assert (caught.value.cause, caught.value.code) == (Cause.GONE, "InvalidJobId")


@pytest.mark.parametrize(
    "reply", [{}, {"TotalRecordCount": 3}, {"TotalRecordCount": 3, "DtsJobList": []}]
)
def test_a_reply_without_data_does_not_say_that_a_task_is_gone(dts, reply):
    dts.add()
    dts.fail(LIST, Reply(200, reply))
    with pytest.raises(CloudError, match="no list of tasks"):
        find_task(Cloud(dts.url), REGION, "job-1")


def test_a_later_page_without_data_does_not_end_the_list(dts):
    for number in range(31):
        dts.add(id=f"job-{number}", instance_id=f"dts-{number}")
    dts.fail(LIST, Reply(200, {}), skip=1)
    with pytest.raises(CloudError, match="no list of tasks"):
        listed_ids(dts)


def test_a_count_of_0_needs_no_list(dts):
    dts.fail(LIST, Reply(200, {"TotalRecordCount": 0}))
    assert listed_ids(dts) == []


def test_a_subtask_is_found_although_no_list_has_it(dts):
    add(dts, "whole", subtasks=("part",))
    add(dts, "part")
    assert listed_ids(dts) == ["whole"]
    assert find_task(Cloud(dts.url), REGION, "part").job == "sync"


def test_a_task_of_another_region_is_not_taken_for_a_subtask(dts):
    add(dts, "near", region="cn-beijing")
    add(dts, "known-everywhere", region="")
    assert find_tasks(Cloud(dts.url), "cn-beijing", ["known-everywhere"]) == {}


def test_an_instance_and_a_direction_name_one_task(dts):
    add(dts, "there", instance_id="both")
    add(dts, "back", instance_id="both", direction="Reverse")
    add(dts, "once", job_type="MIGRATION")
    cloud = Cloud(dts.url)

    def task_of(instance_id, *, is_reverse=False):
        address = Address(REGION, instance_id=instance_id, is_reverse=is_reverse)
        [(_, task)] = look_at(cloud, [address])
        return task

    assert task_of("both").listed.job_id == "there"
    assert task_of("both", is_reverse=True).listed.job_id == "back"
    assert task_of("dts-once").listed.job_id == "once"
    assert isinstance(task_of("dts-once", is_reverse=True), CloudError)
