"""Reads the body of a request that configures or changes a task."""

import re

from wizard.core.catalog.model import Product
from wizard.core.findings import Finding
from wizard.core.messages import AllOf, Message, Sentences, Text
from wizard.core.readers.opened import OpenedTask
from wizard.core.tree import unquoted
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.fields import Fields, folded
from wizard.vendors.dts.readers.routes import (
    phases_given,
    read_direction,
    read_endpoints,
    read_phases,
)
from wizard.vendors.dts.readers.task_parts import TaskParts
from wizard.vendors.dts.rules import DATA_CHECK_IN_RESERVE

TELLING_FIELDS = ("Reserve", "Reserved", "DbList", "DtsJobName", "SourceEndpointInstanceType")
# The same word is a key of many a foreign file, where it is not a list or text.
PARAMETERS_FIELDS = ("Parameters", "job_parameters")
CREDENTIALS = re.compile(r"endpoint(?:username|password)$")
# These say how the request was sent, and nothing about the task.
ENVELOPE = re.compile(
    r"action|version|format|timestamp|clienttoken|signature\w*|accesskey\w*|securitytoken"
)
# A tracking request repeats these keys of its Reserve as fields of its own.
TRACKING_NETWORK = {
    "SubscriptionInstanceVPCId": "vpcId",
    "SubscriptionInstanceVSwitchId": "vswitchId",
}


def is_request(fields: Fields) -> bool:
    if any(name in fields for name in TELLING_FIELDS) or "DataCheckConfigure" in fields.members:
        return True
    return any(isinstance(fields.peek(name), list | str) for name in PARAMETERS_FIELDS)


def read_request(
    product: Product, fields: Fields, job: str = "", *, is_whole_file: bool = False
) -> OpenedTask:
    """Read a request. `job` is for one whose fields do not tell it."""
    parts = TaskParts(product, fields)
    describes_task = "DtsJobName" in fields or "SourceEndpointInstanceType" in fields
    # ModifyDtsJob. Every other request with an ID gives that of the task that it configures.
    modifies = not describes_task and ("Reserved" in fields or "DbList" in fields)
    parts.facts = _read_job(fields) | read_endpoints(fields) | read_direction(fields)
    if job:
        parts.facts["job"] = job
    if not modifies:  # there, they are the phases of added objects only
        parts.facts |= read_phases(fields)
        _refuse_no_phase(parts)
    if fields.word("ModifyTypeEnum") == "update_reserved":
        fields.take("ModifyTypeEnum")
    parts.read_document("reserve", "Reserve", "Reserved")
    parts.read_document("parameters", *PARAMETERS_FIELDS)
    parts.read_document("db-list", "DbList")
    parts.read_document("data-check", "DataCheckConfigure")
    parts.read_details(names_existing_task=modifies and "Reserve" not in fields)
    _skip_repeats_of_reserve(parts)

    notes: list[Text] = [Message("Read as a DTS request.")] if is_whole_file else []
    if "reserve" not in parts.places and (describes_task or not parts.documents):
        parts.documents = {"reserve": {}} | parts.documents
        notes.append(Message("The task has no Reserve."))
    has_credentials = False
    for field in fields.unread():
        if CREDENTIALS.search(folded(field.name)):
            has_credentials = True
        elif not ENVELOPE.fullmatch(folded(field.name)):
            parts.keep_unsent(field)
    if has_credentials:
        notes.append(Message("User names and passwords are never read."))
    main_format = next(name for name in product.formats if name in parts.documents | parts.places)
    return parts.opened(main_format, Sentences(notes))


def _read_job(fields: Fields) -> dict[str, str]:
    if "SubscriptionInstanceNetworkType" in fields:
        if fields.word("SubscriptionInstanceNetworkType") == "vpc":
            fields.take("SubscriptionInstanceNetworkType")
        return {"job": "tracking"}
    job = fields.word("JobType")
    if job not in ("migration", "sync"):
        return {}
    fields.take("JobType")
    return {"job": job}


def _refuse_no_phase(parts: TaskParts) -> None:
    """A route with no phases would get the default, which is all of them."""
    names = list(api_names()["phases"].values())
    is_known = all(parts.fields.word(name) in ("", "false") for name in names)
    if "job" in parts.facts and is_known and phases_given(parts.fields) == []:
        for name in names:
            parts.fields.take(name)
        text = Message(
            "{fields} are all false, so the task would copy nothing. Set at least one to true.",
            fields=AllOf(names),
        )
        parts.findings.append(Finding("error", "contradiction", "", text))


def _skip_repeats_of_reserve(parts: TaskParts) -> None:
    """A call writes these fields from the Reserve again, so an equal one needs no second home."""
    reserve = parts.documents.get("reserve", {})
    for name, key in TRACKING_NETWORK.items():
        if parts.fields.peek(name) == reserve.get(key):
            parts.fields.take(name)
    in_reserve = unquoted(unwrapped(reserve.get(DATA_CHECK_IN_RESERVE)))
    if in_reserve and in_reserve == unquoted(parts.documents.get("data-check")):
        del parts.documents["data-check"]
