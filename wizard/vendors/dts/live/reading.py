"""Reads one whole running task."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from wizard.core.catalog.model import Json
from wizard.core.drift_reports import Cause, Unread
from wizard.core.readers.opened import OpenedTask
from wizard.core.readers.positions import Positions
from wizard.core.readers.unquote import JsonSource
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.live.cloud import Cloud, Reply
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.listing import JOB_TYPES, ListedTask
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.pulled import MARK, VERSION, read_pulled

COPIED_FIELDS = (
    "DtsJobName",
    "MigrationMode",
    "SourceEndpoint",
    "DestinationEndpoint",
    "SubscriptionDataType",
    "Checkpoint",
)
DOCUMENT_FIELDS = {"reserve": "Reserved", "db-list": "DbObject"}


@dataclass(frozen=True, kw_only=True)
class LiveTask:
    """A task as DTS describes it now. It holds the task's secrets."""

    listed: ListedTask
    detail: Reply
    parameters: list[Reply]  # the rows of DescribeDtsJobConfig
    errors: Mapping[str, CloudError]  # by format: why it could not be read

    @property
    def status(self) -> str:
        return str(self.detail.get("Status", ""))

    @property
    def lag_milliseconds(self) -> int | None:
        delay = self.detail.get("Delay")
        return delay if isinstance(delay, int) else None

    @cached_property
    def unread(self) -> list[Unread]:
        """The documents that it lacks, although the task has them."""
        unread = [Unread(name, error.cause, code=error.code) for name, error in self.errors.items()]
        for name, field in DOCUMENT_FIELDS.items():
            if not isinstance(unwrapped(self.detail.get(field)), dict):
                unread.append(Unread(name, Cause.NOT_IN_REPLY))
        return unread

    @cached_property
    def opened(self) -> OpenedTask:
        """The task, just as its pulled file opens, but with its secrets."""
        pulled = self.as_pulled()
        return read_pulled(VENDOR.product, Fields(JsonSource(pulled, Positions("")), pulled, ()))

    def as_pulled(self) -> dict[str, Json]:
        listed = self.listed
        pulled: dict[str, Json] = {
            MARK: VERSION,
            "RegionId": listed.region,
            "DtsJobId": listed.job_id,
            "DtsInstanceID": listed.instance_id,
            "JobType": JOB_TYPES[listed.job],
        }
        if listed.direction:
            pulled["DtsJobDirection"] = listed.direction.title()
        pulled |= {name: self.detail[name] for name in COPIED_FIELDS if name in self.detail}
        unread = {each.document: each.code or each.cause.value for each in self.unread}
        for name, field in DOCUMENT_FIELDS.items():
            if name not in unread:
                pulled[field] = unwrapped(self.detail[field])
        pulled["Parameters"] = self.parameters
        pulled["NotRead"] = unread
        performance = listed.row.get("Performance") or {}
        pulled["State"] = {
            "Status": self.status,
            "DtsJobClass": self.detail.get("DtsJobClass") or listed.row.get("DtsJobClass"),
            "DelayMilliseconds": self.lag_milliseconds,
            "RowsPerSecond": performance.get("Rps"),
            "MegabytesPerSecond": performance.get("Flow"),
        }
        for name in ("DataInitializationStatus", "DataSynchronizationStatus"):
            phase = listed.row.get(name) or {}
            kept = ("Status", "Percent", "NeedUpgrade")
            pulled["State"][name] = {key: phase[key] for key in kept if key in phase}
        return pulled


def read_task(cloud: Cloud, listed: ListedTask) -> LiveTask:
    """Read the task anew. It raises CloudError, unless only its Parameters cannot be read."""
    fields = {"DtsJobId": listed.job_id}
    if listed.direction:
        fields["SynchronizationDirection"] = listed.direction.title()
    detail = cloud.call(listed.region, "DescribeDtsJobDetail", fields)
    parameters: list[Reply] = []
    errors = {}
    if listed.job != "tracking":
        try:
            reply = cloud.call(listed.region, "DescribeDtsJobConfig", {"DtsJobId": listed.job_id})
            parameters = reply.get("Parameters") or []
        except CloudError as error:
            errors["parameters"] = error
    return LiveTask(listed=listed, detail=detail, parameters=parameters, errors=errors)
