"""Lists and reads the tasks of some regions, side by side."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from wizard.core.drift_reports import Cause
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import ListedTask, list_tasks, look_up
from wizard.vendors.dts.live.reading import LiveTask, read_task
from wizard.vendors.dts.live.workers import CONCURRENT_CALLS, Workers
from wizard.vendors.dts.readers.pulled import JOB_TYPES


class NotListed(NamedTuple):
    """Some of the region's tasks may be missing."""

    region: str
    error: CloudError


class NotFound(NamedTuple):
    """A task that was asked for is not in one of the regions."""

    job_id: str
    error: CloudError


class NotRead(NamedTuple):
    listed: ListedTask
    error: CloudError


Event = ListedTask | LiveTask | NotListed | NotFound | NotRead


def fetch(
    cloud: Cloud, regions: Sequence[str], job_ids: Sequence[str]
) -> Generator[Event, None, None]:
    """Yield each task when it is listed, and again when it is read. Close it to stop the calls.

    It raises the CloudError after which no other call would fare better. A missing permission is
    not such an error, since a RAM policy can name regions and single instances.
    """
    unanswered_in_a_row = 0
    with Workers[Event]() as workers:
        for region in regions:
            if job_ids:
                workers.add(partial(_find, cloud, region, job_ids))
            else:
                for job in JOB_TYPES:
                    workers.add(partial(_list, cloud, region, job))
        for event in workers.results():
            if isinstance(event, ListedTask):
                if event.job_id:
                    workers.add(partial(_read, cloud, event))
            elif isinstance(event, LiveTask):
                unanswered_in_a_row = 0
            elif event.error.cause is Cause.NO_CREDENTIALS:
                raise event.error
            elif isinstance(event, NotRead) and event.error.cause is Cause.NO_REPLY:
                unanswered_in_a_row += 1
                if unanswered_in_a_row == CONCURRENT_CALLS:
                    raise event.error  # each of the others would wait for its timeouts too
            yield event


def _list(cloud: Cloud, region: str, job: str) -> Iterator[Event]:
    try:
        yield from list_tasks(cloud, region, job)
    except CloudError as error:
        yield NotListed(region, error)


def _find(cloud: Cloud, region: str, job_ids: Sequence[str]) -> Iterator[Event]:
    try:
        for job_id, answer in look_up(cloud, region, job_ids).items():
            yield NotFound(job_id, answer) if isinstance(answer, CloudError) else answer
    except CloudError as error:
        yield NotListed(region, error)


def _read(cloud: Cloud, listed: ListedTask) -> Iterator[Event]:
    try:
        yield read_task(cloud, listed)
    except CloudError as error:
        yield NotRead(listed, error)
