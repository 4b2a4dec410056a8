"""The fields of DTS's replies that a pulled task has.

They are named one by one. So user names, phone numbers, signed links, error texts and whatever
the service adds later never reach a file.
"""

import math
from collections.abc import Iterable

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.live.cloud import Reply
from wizard.vendors.dts.readers.described_task import ENDPOINT_ALIASES, SUBSCRIPTION_DATA_TYPE
from wizard.vendors.dts.readers.fields import folded
from wizard.vendors.dts.readers.task_state import members_of

DETAILS = ("DtsJobName", "DedicatedClusterId", "ResourceGroupId", "DtsBisLabel", "MinDu", "MaxDu")
ENDPOINT = (
    "EngineName",
    "InstanceType",
    "Region",
    "InstanceID",
    "Ip",
    "Port",
    "DatabaseName",
    "OracleSID",
)
DATA_TYPES = ("Ddl", "Dml")
PARAMETER = (
    "Module",
    "Name",
    "RunningValue",
    "DefaultValue",
    "Modifiable",
    "ForceRestart",
    "CheckingCode",
)


def route_and_details(described: Reply, job: str) -> dict[str, Json]:
    """Return the fields that have a value, always in the same order."""
    objects = {"SourceEndpoint": _endpoint(described.get("SourceEndpoint"))}
    if job == "tracking":
        data_types = described.get(SUBSCRIPTION_DATA_TYPE)
        objects[SUBSCRIPTION_DATA_TYPE] = _values(data_types, DATA_TYPES)
    else:
        phases = api_names()["phases"].values()
        objects["DestinationEndpoint"] = _endpoint(described.get("DestinationEndpoint"))
        objects["MigrationMode"] = _values(described.get("MigrationMode"), phases)
    given = {name: members for name, members in objects.items() if members}
    return _values(described, DETAILS) | given


def is_copied(detail_key: str) -> bool:
    """Return whether a pulled file has this detail whenever DTS gives it."""
    of_an_endpoint = (*ENDPOINT, *ENDPOINT_ALIASES.values())
    sides = api_names()["sides"].values()
    fields = [
        *DETAILS,
        *(side + name for side in sides for name in of_an_endpoint),
        *(SUBSCRIPTION_DATA_TYPE + name for name in DATA_TYPES),
    ]
    return folded(api_names()["details"][detail_key]) in map(folded, fields)


def parameter_rows(rows: Iterable[Json]) -> list[Reply]:
    """Return the rows that name a parameter, as text, sorted by module and name."""
    by_key = {}
    for row in map(members_of, rows):
        texts = {name: token(row[name]) for name in PARAMETER if _is_single(row.get(name))}
        if texts.get("Module") and texts.get("Name"):
            by_key[texts["Module"], texts["Name"]] = texts
    return [by_key[key] for key in sorted(by_key)]


def _endpoint(endpoint: Json) -> dict[str, Json]:
    copied = _values(endpoint, ENDPOINT)
    # Every endpoint has its account's ID. Only with a role is that another account.
    if members_of(endpoint).get("RoleName"):
        copied |= _values(endpoint, ENDPOINT_ALIASES)
    return copied


def _values(fields: Json, names: Iterable[str]) -> dict[str, Json]:
    members = members_of(fields)
    values = {name: members.get(name) for name in names}
    return {name: value for name, value in values.items() if _is_single(value) and value != ""}


def _is_single(value: Json) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
