"""Finds tasks with DescribeDtsJobs, which alone tells a task's job type and direction."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from wizard.vendors.dts.live import failures
from wizard.vendors.dts.live.cloud import Cloud, Reply

# The API's name for each job type of a route. A call lists only one of them.
JOB_TYPES = {"sync": "SYNC", "migration": "MIGRATION", "tracking": "SUBSCRIBE"}
PAGE_SIZE = 30


@dataclass(frozen=True, kw_only=True)
class ListedTask:
    region: str
    job: str  # a key of JOB_TYPES
    job_id: str
    instance_id: str  # a task may have none
    direction: str  # "forward" or "reverse" in a two-way sync, and otherwise empty
    row: Reply  # as the list has it


def list_tasks(
    cloud: Cloud, region: str, job: str, filters: Mapping[str, str] | None = None
) -> Iterator[ListedTask]:
    """Yield every task of one job type, through all pages. Reverse tasks are among them."""
    seen = 0
    for page in count(1):
        fields = {
            "Region": region,
            "JobType": JOB_TYPES[job],
            "PageNumber": str(page),
            "PageSize": str(PAGE_SIZE),
            **(filters or {}),
        }
        reply = cloud.call(region, "DescribeDtsJobs", fields)
        rows = reply.get("DtsJobList") or []
        for row in rows:
            yield from _both_directions(region, job, row)
        seen += len(rows)
        if not rows or seen >= reply.get("TotalRecordCount", seen + 1):
            return


def find_task(cloud: Cloud, region: str, job_id: str) -> ListedTask:
    """Return the task of this ID, or raise CloudError."""
    for job in JOB_TYPES:
        for listed in list_tasks(cloud, region, job, {"DtsJobId": job_id}):
            if listed.job_id == job_id:
                return listed
    # A reverse task is only listed inside its forward one, which has another ID.
    for listed in list_tasks(cloud, region, "sync"):
        if listed.job_id == job_id:
            return listed
    raise failures.task_not_found(region, job_id)


def _both_directions(region: str, job: str, row: Reply) -> Iterator[ListedTask]:
    reverse = row.get("ReverseJob") or {}
    rows = {"forward": row, "reverse": reverse} if reverse.get("DtsJobId") else {"": row}
    for direction, own_row in rows.items():
        yield ListedTask(
            region=region,
            job=job,
            job_id=own_row["DtsJobId"],
            instance_id=own_row.get("DtsInstanceID") or row.get("DtsInstanceID") or "",
            direction=direction,
            row=own_row,
        )
