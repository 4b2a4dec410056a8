"""One check of `drift`: a task that a file or a configuration names, and what was found."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from wizard.cli.checking.progress import Progress
from wizard.core.drift_reports import DriftState
from wizard.core.messages import Message, Text
from wizard.core.quoting import shown
from wizard.vendors.dts.live.cloud import JOB_ID, REGION, Cloud
from wizard.vendors.dts.live.drift.comparison import compare_with_live
from wizard.vendors.dts.live.drift.expected import Expected
from wizard.vendors.dts.live.drift.looking import Address, Seen, look_at
from wizard.vendors.dts.live.drift.outcome import Outcome
from wizard.vendors.dts.live.failures import CloudError


class Fault(StrEnum):
    """Why an input leads to no task that could be looked at."""

    CANNOT_BE_OPENED = "cannot-be-opened"
    NO_IDENTITY = "no-identity"
    OTHER_VENDOR = "other-vendor"
    NOT_APPROVED = "not-approved"
    NOT_LINKED = "not-linked"
    NOT_VISIBLE = "not-visible"
    SERVER_FAILED = "server-failed"


class Problem(NamedTuple):
    fault: Fault
    text: Text


class Origin(NamedTuple):
    """Where what is expected comes from: a file, or a configuration."""

    file: str | None = None
    configuration: int | None = None
    revision: int | None = None
    name: str = ""  # of the configuration, or of the task in its file


@dataclass(kw_only=True)
class Check:
    """It has either a problem, or an address and what is expected there."""

    origin: Origin
    problem: Problem | None = None
    address: Address = field(default=Address(""))
    expected: Expected | None = None
    outcome: Outcome = field(default_factory=Outcome)
    failure: CloudError | None = None  # if nothing of the task was read

    @property
    def state(self) -> DriftState:
        return DriftState.NOT_CHECKED if self.problem else self.outcome.state

    @property
    def is_complete(self) -> bool:
        return not self.problem and not self.outcome.gaps


def refused(origin: Origin, fault: Fault, text: Text) -> Check:
    return Check(origin=origin, problem=Problem(fault, text))


def planned(origin: Origin, address: Address, expected: Expected) -> Check:
    """Return the check, with a problem if DTS cannot be asked for this address."""
    task_id = address.job_id or address.instance_id
    if not REGION.fullmatch(address.region):
        text = Message(
            "{region} is no region ID, such as cn-hangzhou.", region=shown(address.region)
        )
    elif not JOB_ID.fullmatch(task_id):
        text = Message("{id} is no ID that DTS gives to a task or an instance.", id=shown(task_id))
    else:
        return Check(origin=origin, address=address, expected=expected)
    return Check(origin=origin, address=address, problem=Problem(Fault.NO_IDENTITY, text))


def run_checks(cloud: Cloud, checks: list[Check]) -> None:
    """Give each check its outcome. A task that several of them name is read once."""
    by_address = defaultdict(list)
    for check in checks:
        if not check.problem:
            by_address[check.address].append(check)
    if not by_address:
        return
    progress = Progress()
    done = 0
    try:
        for seen in look_at(cloud, by_address):
            for address in seen.addresses:
                for check in by_address[address]:
                    _settle(check, seen)
            done += len(seen.addresses)
            progress.show(Message("Tasks read: {done} of {all}", done=done, all=len(by_address)))
    finally:
        progress.close()


def _settle(check: Check, seen: Seen) -> None:
    assert check.expected
    if isinstance(seen.task, CloudError):
        check.failure = seen.task
        check.outcome.add_failure("", seen.task)
    else:
        check.address = check.address._replace(job_id=seen.task.listed.job_id)
        check.outcome = compare_with_live(check.expected, seen.task)
