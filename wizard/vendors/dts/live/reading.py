"""Reads one running task: its detail and its Parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property

from wizard.core.catalog.model import Json
from wizard.core.drift_reports import Cause, Unread
from wizard.core.messages import Message
from wizard.core.quoting import shortened
from wizard.core.readers.opened import OpenedTask
from wizard.core.readers.positions import Positions
from wizard.core.readers.unquote import JsonSource
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.api_names import PULLED_MARK
from wizard.vendors.dts.live import copied_fields
from wizard.vendors.dts.live.cloud import Cloud, Reply
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import DETAIL, ListedTask
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.pulled import (
    CANNOT_BE_OPENED,
    JOB_TYPES,
    ONLY_A_LINK,
    PART_FIELDS,
    VERSION,
    has_parameters,
    read_pulled,
)
from wizard.vendors.dts.readers.task_state import known_state, members_of, overlaid, state_in

NOT_CONFIGURED = "notconfigured"  # the status, in lower case, of an instance without a task


@dataclass(frozen=True, kw_only=True)
class LiveTask:
    """A task as DTS describes it now. It holds the task's secrets."""

    listed: ListedTask
    detail: Reply
    parameters: list[Reply]  # the rows of DescribeDtsJobConfig
    errors: Mapping[str, CloudError]  # by format: why it could not be read
    read_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def status(self) -> str:
        """The detail's own, since the list's may be old."""
        return str(self.detail.get("Status") or "")

    @property
    def lag_milliseconds(self) -> int | None:
        lag: int | None = self.state.get("DelayMilliseconds")
        return lag

    @cached_property
    def state(self) -> dict[str, Json]:
        state = state_in(detail=self.detail, row=self.listed.row)
        return known_state(state | {"PulledAt": f"{self.read_at:%Y-%m-%dT%H:%M:%SZ}"})

    @property
    def has_parameters(self) -> bool:
        return has_parameters(self.listed.job, members_of(self._described.get("MigrationMode")))

    @property
    def is_configured(self) -> bool:
        return self.status.lower() != NOT_CONFIGURED

    @property
    def has_blank_reserve(self) -> bool:
        """Whether DTS gave "" for it. That is an empty Reserve, unless the task once had keys.

        A Modify call only merges keys, so none can empty a Reserve. That is inferred.
        """
        return bool(self.detail.get("Reserved") == "")

    @cached_property
    def unread(self) -> list[Unread]:
        """The documents that it lacks, although the task has them."""
        unread = []
        for name in PART_FIELDS:
            if error := self.errors.get(name):
                unread.append(Unread(name, error.cause, code=error.code))
            elif name not in self._parts and (name != "parameters" or self.has_parameters):
                unread.append(Unread(name, Cause.NOT_IN_REPLY))
        return unread

    @cached_property
    def opened(self) -> OpenedTask:
        """The task, just as its pulled file opens, but with its secrets."""
        pulled = self.as_pulled()
        return read_pulled(VENDOR.product, Fields(JsonSource(pulled, Positions("")), pulled, ()))

    def as_pulled(self) -> dict[str, Json]:
        """Return what its file holds, but with its secrets."""
        listed = self.listed
        pulled: dict[str, Json] = {
            PULLED_MARK: VERSION,
            "RegionId": listed.region,
            "DtsJobId": listed.job_id,
            "DtsInstanceID": listed.instance_id,
            "JobType": JOB_TYPES[listed.job],
        }
        if listed.direction:
            pulled["DtsJobDirection"] = listed.direction.title()
        pulled |= copied_fields.route_and_details(self._described, listed.job)
        pulled |= {PART_FIELDS[name]: part for name, part in self._parts.items()}
        pulled["NotRead"] = {each.document: self._reason_for(each) for each in self.unread}
        pulled["State"] = self.state
        return pulled

    @cached_property
    def _described(self) -> Reply:
        """The list stands in only for the route and the details, which no Modify call changes."""
        return overlaid(self.listed.row, self.detail)

    @cached_property
    def _parts(self) -> dict[str, Json]:
        """What was read of the Reserve, the objects and the Parameters, by format."""
        parts: dict[str, Json] = {}
        reserve = unwrapped(self.detail.get("Reserved"))
        if self.has_blank_reserve and not unwrapped(self.listed.row.get("Reserved")):
            reserve = {}
        if isinstance(reserve, dict):
            parts["reserve"] = dict(sorted(reserve.items()))  # a merge may change their order
        # No task runs without objects, so an empty list is one that DTS did not give.
        objects = unwrapped(self.detail.get("DbObject"))
        if objects and isinstance(objects, dict):
            parts["db-list"] = objects
        if rows := copied_fields.parameter_rows(self.parameters):
            parts["parameters"] = rows
        return parts

    def _reason_for(self, unread: Unread) -> str:
        if unread.document in self.errors:
            return unread.code or unread.cause.value
        if unread.document == "db-list" and self.detail.get("DbObjectOssUrl"):
            return ONLY_A_LINK
        if unwrapped(self.detail.get(PART_FIELDS[unread.document])):
            return CANNOT_BE_OPENED
        return unread.cause.value


def read_task(cloud: Cloud, listed: ListedTask) -> LiveTask:
    """Read the task anew. It raises CloudError, unless only its Parameters cannot be read."""
    live = read_detail(cloud, listed)
    if not live.has_parameters:
        return live
    try:
        return replace(live, parameters=read_parameters(cloud, listed))
    except CloudError as error:
        return replace(live, errors={"parameters": error})


def read_detail(cloud: Cloud, listed: ListedTask) -> LiveTask:
    """Read all but the Parameters, in one call. It raises CloudError."""
    detail = cloud.call(listed.region, DETAIL, listed.detail_fields)
    if not _describes(detail, listed):
        text = Message(
            "The reply of DescribeDtsJobDetail does not describe the task {job_id}, so it was not "
            "used. Look at the task in the console.",
            job_id=shortened(listed.job_id),
        )
        raise CloudError(Cause.NOT_IN_REPLY, text)
    return LiveTask(listed=listed, detail=detail, parameters=[], errors={})


def read_parameters(cloud: Cloud, listed: ListedTask) -> list[Reply]:
    """Return the rows of DescribeDtsJobConfig that name a parameter. It raises CloudError."""
    reply = cloud.call(listed.region, "DescribeDtsJobConfig", {"DtsJobId": listed.job_id})
    rows = reply.get("Parameters")
    return copied_fields.parameter_rows(rows if isinstance(rows, list) else [])


def _describes(detail: Reply, listed: ListedTask) -> bool:
    """The two tasks of a two-way sync share an instance, so DTS could answer for the other."""
    direction = str(detail.get("SynchronizationDirection") or listed.direction).lower()
    is_other_way = bool(listed.direction) and direction != listed.direction
    return detail.get("DtsJobId") == listed.job_id and not is_other_way
