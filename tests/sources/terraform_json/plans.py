"""Builds plans and states in the shapes that Terraform's documentation of its JSON describes."""

import json
import re

from wizard.operations.check import check_file

SYNC = "alicloud_dts_synchronization_job"
DB_LIST = json.dumps({"shop": {"name": "shop", "all": True}})
ARGUMENTS = {
    "dts_instance_id": "dts-1",
    "dts_job_name": "copy",
    "source_endpoint_engine_name": "MySQL",
    "source_endpoint_instance_type": "RDS",
    "destination_endpoint_engine_name": "MySQL",
    "destination_endpoint_instance_type": "RDS",
    "structure_initialization": True,
    "data_initialization": True,
    "data_synchronization": True,
    "db_list": DB_LIST,
}
# The provider fills these if the code does not.
COMPUTED = ("id", "status", "reserve", "checkpoint", "source_endpoint_ssl")


def job(address=f"{SYNC}.a", *, kind=SYNC, unknown=(), sensitive=(), **arguments):
    return {
        "address": address,
        "type": kind,
        "values": {"delay_phone": None, **ARGUMENTS, **arguments},
        "unknown": dict(unknown),  # by argument: what it refers to
        "sensitive": dict.fromkeys(sensitive, True),
    }


def plan(*jobs, secrets=None):
    secrets = secrets or {}
    code = {"variables": {name: {"sensitive": True} for name in secrets}}
    for each in jobs:
        _add_code(code, each)
    return {
        "format_version": "1.2",
        "terraform_version": "1.9.5",
        "variables": {name: {"value": value} for name, value in secrets.items()},
        "planned_values": _modules(jobs),
        "resource_changes": [_change(each) for each in jobs],
        "configuration": {
            "provider_config": {
                "alicloud": {"expressions": {"region": {"constant_value": "cn-hangzhou"}}}
            },
            "root_module": code,
        },
    }


def state(*jobs):
    return {"format_version": "1.0", "terraform_version": "1.9.5", "values": _modules(jobs)}


def one_line(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def findings_in(value):
    text = value if isinstance(value, str) else one_line(value)
    return [each.finding for each in check_file(text, None, {}).findings]


def _known(each):
    return {name: value for name, value in each["values"].items() if name not in each["unknown"]}


def _head(each):
    return {"address": each["address"], "mode": "managed", "type": each["type"], "name": "a"}


def _modules(jobs):
    root = {"resources": [], "child_modules": []}
    for each in jobs:
        entry = _head(each) | {"values": _known(each), "sensitive_values": each["sensitive"]}
        if each["address"].startswith("module."):
            root["child_modules"].append({"child_modules": [{"resources": [entry]}]})
        else:
            root["resources"].append(entry)
    return {"root_module": root}


def _change(each):
    unknown = [name for name in (*COMPUTED, *each["unknown"]) if name not in _known(each)]
    change = {
        "actions": ["create"],
        "before": None,
        "after": _known(each),
        "after_unknown": dict.fromkeys(unknown, True),
        "after_sensitive": each["sensitive"],
    }
    return _head(each) | {"change": change}


def _add_code(module, each):
    names = re.sub(r"\[.*?\]", "", each["address"]).split(".")
    for call in names[1:-2:2]:
        calls = module.setdefault("module_calls", {})
        module = calls.setdefault(call, {"module": {}})["module"]
    expressions = {name: {} for name, value in _known(each).items() if value is not None}
    expressions |= {name: {"references": names} for name, names in each["unknown"].items()}
    block = {"address": ".".join(names[-2:]), "provider_config_key": "alicloud"}
    module.setdefault("resources", []).append(block | {"expressions": expressions})
