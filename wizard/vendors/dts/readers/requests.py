"""Finds the document, the route and the details in a DTS request body or reply."""

import re
from itertools import compress

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.documents.unknown_keys import bare_if_possible
from wizard.core.paths import JsonPath
from wizard.core.readers.envelope import Envelope
from wizard.vendors.dts.api_names import api_names

TELLING = {"reserve", "reserved", "parameters", "dtsjobname", "sourceendpoint"}
READ_OR_ASKED_FOR = re.compile(
    r"(?:enginename|instancetype|username|endpointpassword|direction)$|^subscriptioninstance|^action$|^modifytype"
)


def open_envelope(value: dict[str, Json], path: JsonPath = ()) -> Envelope | None:
    # The API, the SDKs and Terraform each spell the fields in their own case.
    names = {name.lower().replace("_", ""): name for name in value}
    fields = {lowered: value[name] for lowered, name in names.items()}
    if isinstance(fields.get("body"), dict):  # as an SDK returns it
        return open_envelope(fields["body"], (names["body"],))
    if TELLING.isdisjoint(fields):
        return None
    for side in ("sourceendpoint", "destinationendpoint", "migrationmode"):
        if isinstance(nested := fields.get(side), dict):
            prefix = "" if side == "migrationmode" else side
            fields |= {prefix + name.lower(): item for name, item in nested.items()}
    held = next((name for name in ("reserve", "reserved", "parameters") if name in names), "")
    document, place = fields.get(held), (*path, names.get(held, ""))
    if held == "parameters":
        return _parameters(document, place, _details(fields))
    request = "sourceendpoint" not in fields and "requestid" not in fields
    says = f"Read as a DTS {'request' if request else 'reply'}."
    if not document:
        says += " It holds no Reserve."
    facts, identity = _facts(fields, request), () if request else ("instance-id", "job-id")
    found = Envelope("reserve", document or {}, place, says, facts, _details(fields), identity)
    found.unread = _unread(names, fields) if request else ()
    return found


def _parameters(held: Json, place: JsonPath, details: dict[str, Json]) -> Envelope:
    if not isinstance(held, list) or not all(isinstance(row, dict) for row in held):
        return Envelope("parameters", held, place, "Read as a DTS request.", details=details)
    rows = [{name.lower().replace("_", ""): item for name, item in row.items()} for row in held]
    if not any("runningvalue" in row for row in rows):
        return Envelope("parameters", held, place, "Read as a DTS request.", details=details)
    running = [
        (row, token(row["runningvalue"])) for row in rows if row.get("runningvalue") is not None
    ]
    whole = [
        {"module": row.get("module"), "name": row.get("name"), "value": bare_if_possible(value)}
        for row, value in running
    ]
    differs = [value != token(row.get("defaultvalue")) for row, value in running]
    entries = list(compress(whole, differs))
    says = f"Read as a DTS reply: {len(entries)} of its {len(rows)} values differ from the default."
    return Envelope("parameters", entries, place, says, details=details, running=whole)


def _unread(names: dict[str, str], fields: dict[str, Json]) -> tuple[str, ...]:
    api = api_names()
    read = {
        *TELLING,
        *(name.lower() for name in (*api["details"].values(), *api["phases"].values())),
    }
    if token(fields.get("jobtype", "sync")).lower() in ("migration", "sync"):
        read.add("jobtype")
    unread = (name for name in names if name not in read and not READ_OR_ASKED_FOR.search(name))
    return tuple(names[name] for name in unread if fields[name] not in (None, ""))


def _details(fields: dict[str, Json]) -> dict[str, Json]:
    found = {"dblist": fields.get("dbobject"), **fields}
    details = api_names()["details"].items()
    return {key: found[name.lower()] for key, name in details if found.get(name.lower())}


def _facts(fields: dict[str, Json], request: bool) -> dict[str, str]:
    api = api_names()
    texts = {name: token(value).lower() for name, value in fields.items() if value is not None}
    facts = {}
    # A reply's JobType tells a task from a subtask, not a migration from a sync.
    if request and texts.get("jobtype") in ("migration", "sync"):
        facts["job"] = texts["jobtype"]
    if request and "subscriptioninstancenetworktype" in texts:
        facts["job"] = "tracking"
    if texts.get("synchronizationdirection") == "reverse":
        facts |= {"job": "sync", "two-way": "true", "direction": "reverse"}
    if phases := [p for p, name in api["phases"].items() if texts.get(name.lower()) == "true"]:
        facts["phases"] = ",".join(phases)
    tables = [api["job"], api["tracking"]]
    for side, prefix in api["sides"].items():
        engine, instance = (
            texts.get(f"{prefix.lower()}{n}") for n in ("enginename", "instancetype")
        )
        clouds = _named(tables, "cloud", instance)
        engines = _named(tables, "engines", engine or ("mysql" if instance else None))
        # The instance type settles it where the engine name is missing or stands for several.
        suited = [each for each in engines if each in clouds] or (
            engines if engine else clouds or engines
        )
        if suited:
            facts[side] = suited[0]
        if access := _named(tables, "access", instance):
            facts[f"{side}-access"] = access[0]
    return facts


def _named(tables: list[dict[str, Json]], kind: str, name: str | None) -> list[str]:
    return [
        ours for table in tables for ours, theirs in table[kind].items() if theirs.lower() == name
    ]
