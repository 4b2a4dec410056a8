"""Reads a task as DTS describes it, in a reply or in a pulled file."""

from wizard.core.catalog.model import Product
from wizard.vendors.dts.api_names import REPORTED_JOB, api_names
from wizard.vendors.dts.readers.fields import Field, Fields
from wizard.vendors.dts.readers.routes import read_direction, read_endpoints, read_phases
from wizard.vendors.dts.readers.task_parts import TaskParts

# The field that holds each format's document.
DOCUMENT_FIELDS = {"reserve": "Reserved", "db-list": "DbObject"}
# A reply's name for a request's field.
ENDPOINT_ALIASES = {"AliyunUid": "OwnerID", "RoleName": "Role"}
CHECKPOINT = "Checkpoint"
SUBSCRIPTION_DATA_TYPE = "SubscriptionDataType"


def read_description(product: Product, fields: Fields, facts: dict[str, str]) -> TaskParts:
    """Read the route, the identity, the details, the Reserve and the objects."""
    parts = TaskParts(product, fields)
    fields.lift("MigrationMode", prefix="")
    fields.lift(SUBSCRIPTION_DATA_TYPE, prefix=SUBSCRIPTION_DATA_TYPE)
    for prefix in api_names()["sides"].values():
        fields.lift(prefix, prefix=prefix)
        _name_as_a_request_does(fields, prefix)
    parts.facts = facts | read_phases(fields) | read_endpoints(fields) | read_direction(fields)
    for format_id, name in DOCUMENT_FIELDS.items():
        parts.read_document(format_id, name)
    parts.read_details(names_existing_task=True)
    if "job" in parts.facts:
        # Someone may choose another route. A change of objects and the team rules go by this.
        parts.identity[REPORTED_JOB] = parts.facts["job"]
    _leave_out_state(parts)
    _keep_what_was_not_read(parts)
    return parts


def _name_as_a_request_does(fields: Fields, prefix: str) -> None:
    # Every endpoint has its account's ID. Only with a role is that another account.
    if not fields.peek(f"{prefix}RoleName"):
        return
    for in_reply, in_request in ENDPOINT_ALIASES.items():
        if field := fields.take(prefix + in_reply):
            fields.add(prefix + in_request, field)


def _leave_out_state(parts: TaskParts) -> None:
    """A reply has every field, with a zero or a false for those that the task does not use."""
    for key in ("checkpoint", "min-du", "max-du", "source-port", "dest-port"):
        if parts.details.get(key) in ("0", "0.0"):
            del parts.details[key]
    if parts.facts.get("job") != "tracking":
        parts.details.pop("track-ddl", None)
        parts.details.pop("track-dml", None)
    # In a reply it moves on as the task runs, so a new task must not start there unasked.
    if "checkpoint" in parts.details:
        position = parts.details.pop("checkpoint")
        parts.keep_unsent(Field(CHECKPOINT, position, parts.places["details/checkpoint"]))


def _keep_what_was_not_read(parts: TaskParts) -> None:
    fields = parts.fields
    for unread in fields.unread():
        if unread.name.lower().endswith(("enginename", "instancetype")):
            parts.keep_unsent(unread)
    link = fields.take("DbObjectOssUrl")
    if link and "db-list" not in parts.places:
        # The link itself is signed, and so a secret.
        parts.keep_unsent(Field("DbObjectSize", fields.peek("DbObjectSize") or "?", link.path))
    for name in ("SubDistributedJob", "SubSyncJob"):
        field = fields.take(name)
        if field and isinstance(field.value, list) and field.value:
            ids = [job.get("DtsJobId") for job in field.value if isinstance(job, dict)]
            parts.keep_unsent(Field(name, ids, field.path))
