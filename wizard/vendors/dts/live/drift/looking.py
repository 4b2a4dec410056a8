"""Finds many tasks in few calls, and reads them side by side, each once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from wizard.vendors.dts.live import failures
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import (
    IDS_IN_A_CALL,
    ListedTask,
    list_tasks,
    look_up,
)
from wizard.vendors.dts.live.reading import LiveTask, read_task
from wizard.vendors.dts.live.workers import Workers
from wizard.vendors.dts.readers.pulled import JOB_TYPES


class Address(NamedTuple):
    """Names a task by its job ID or, without one, by its instance and direction."""

    region: str
    job_id: str = ""
    instance_id: str = ""
    is_reverse: bool = False


class Seen(NamedTuple):
    addresses: list[Address]  # all that name this task
    task: LiveTask | CloudError


class _Found(NamedTuple):
    addresses: list[Address]
    listed: ListedTask


def look_at(cloud: Cloud, addresses: Iterable[Address]) -> Iterator[Seen]:
    """Yield each task as soon as it is read. Every address comes back once."""
    by_region = defaultdict(list)
    for address in dict.fromkeys(addresses):
        by_region[address.region].append(address)
    # By region: a failure that every later call would meet too, each after its own retries.
    blocked: dict[str, CloudError] = {}
    workers: Workers[Seen | _Found] = Workers()
    with workers:
        for region, in_region in by_region.items():
            workers.add(partial(_find, cloud, region, in_region))
        for result in workers.results():
            if isinstance(result, _Found):
                workers.add(partial(_read, cloud, result, blocked))
            else:
                yield result


def _find(cloud: Cloud, region: str, addresses: list[Address]) -> Iterator[Seen | _Found]:
    try:
        by_job_id = look_up(cloud, region, [each.job_id for each in addresses if each.job_id])
        by_instance = _by_instance(cloud, region, [each for each in addresses if not each.job_id])
    except CloudError as failure:
        yield Seen(addresses, failure)
        return
    found: dict[str, _Found] = {}
    for address in addresses:
        listed = by_job_id.get(address.job_id) or by_instance.get(address)
        if listed is None:
            error = failures.instance_not_found(
                region, address.instance_id, is_reverse=address.is_reverse
            )
            yield Seen([address], error)
        elif isinstance(listed, CloudError):
            yield Seen([address], listed)
        else:
            found.setdefault(listed.job_id, _Found([], listed)).addresses.append(address)
    yield from found.values()


def _by_instance(cloud: Cloud, region: str, addresses: list[Address]) -> dict[Address, ListedTask]:
    found = {}
    for job in JOB_TYPES:
        missing = list(dict.fromkeys(each.instance_id for each in addresses if each not in found))
        for start in range(0, len(missing), IDS_IN_A_CALL):
            some = ",".join(missing[start : start + IDS_IN_A_CALL])
            for listed in list_tasks(cloud, region, job, {"DtsInstanceId": some}):
                is_reverse = listed.direction == "reverse"
                if listed.job_id:  # an instance that is not configured yet has no task
                    found[Address(region, "", listed.instance_id, is_reverse)] = listed
    return found


def _read(cloud: Cloud, found: _Found, blocked: dict[str, CloudError]) -> Iterator[Seen]:
    region = found.listed.region
    if region in blocked:
        yield Seen(found.addresses, blocked[region])
        return
    try:
        yield Seen(found.addresses, read_task(cloud, found.listed))
    except CloudError as error:
        if error.stops_everything:
            blocked[region] = error
        yield Seen(found.addresses, error)
