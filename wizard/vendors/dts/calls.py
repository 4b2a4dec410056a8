"""Which DTS call sends a document, and with which fields."""

import re

from wizard.core.calls import Argument, Call, JsonText, Placeholder
from wizard.core.catalog.model import Json
from wizard.core.exports.base import ExportRequest, refusal
from wizard.core.secrets import reference_name
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.api_names import api_names

ENDS = {"source": "source", "dest": "destination"}
TWO_WAY = "A two-way sync is two tasks, and each needs a call of its own. This is the {} one."


def snake_case(field: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", field).lower()


def call_for(order: ExportRequest, document: Json, needs_instance: bool = False) -> Call:
    result = order.result
    route = result.route.values
    if result.format.id == "parameters":
        call = Call(order, "ModifyDtsJobConfig")
        _add(call, "region", "job-id")
        call.arguments["Parameters"] = JsonText(call.without_secrets(document))
    elif result.draft.intent == "change":
        call = _modify(order, document)
    elif route["job"] == "tracking":
        call = _subscribe(order, document)
    else:
        call = _configure(order, document, needs_instance or "direction" in route)
    if "direction" in route:
        call.notes.append(TWO_WAY.format(route["direction"]))
        if result.format.id == "reserve":
            call.arguments["SynchronizationDirection"] = route["direction"].title()
    return call


def _add(call: Call, *keys: str, optional: bool = False) -> None:
    for key in keys:
        field = api_names()["details"][key]
        value = call.detail(key, snake_case(field).upper().replace("_ENDPOINT", ""))
        if not optional or not isinstance(value, Placeholder) or value.secret:
            call.arguments[field] = value


def _modify(order: ExportRequest, document: Json) -> Call:
    if order.result.route.values.get("job") == "tracking":
        raise refusal("no-way", "DTS documents no call that changes a tracking task's Reserve.")
    call = Call(order, "ModifyDtsJob")
    _add(call, "region", "instance-id")
    _add(call, "job-id", optional=True)
    call.arguments["ModifyTypeEnum"] = "UPDATE_RESERVED"
    call.arguments["Reserved"] = JsonText(call.without_secrets(document))
    call.notes.append("DTS merges these keys into those that the task has.")
    return call


def _configure(order: ExportRequest, document: Json, needs_instance: bool) -> Call:
    call, route = Call(order, "ConfigureDtsJob"), order.result.route
    _add(call, "region")
    _add(call, "instance-id", optional=not needs_instance)
    _add(call, "name")
    call.arguments["JobType"] = route.values["job"].upper()
    for phase, field in api_names()["phases"].items():
        call.arguments[field] = phase in route.state["phases"]
    for side in ENDS:
        _endpoint(call, side, "job")
    _add(call, "db-list")
    reserve = call.without_secrets(document)
    call.arguments["Reserve"] = JsonText(reserve)
    if validation := reserve.get("dataCheckConfigure"):
        call.arguments["DataCheckConfigure"] = _as_field(validation)
    if "DtsInstanceId" not in call.arguments:
        call.notes.append(
            "With no DTS instance ID, this configures a task that you buy afterwards."
        )
    return call


def _as_field(value: Json) -> Argument:
    if name := reference_name(value):
        return Placeholder(name, secret=True)
    return JsonText(held) if isinstance(held := unwrapped(value), dict) else str(value)


def _subscribe(order: ExportRequest, document: Json) -> Call:
    call = Call(order, "ConfigureSubscription")
    _add(call, "region")
    _add(call, "instance-id", optional=True)
    _add(call, "name")
    _endpoint(call, "source", "tracking")
    reserve = call.without_secrets(document)
    call.arguments["SubscriptionInstanceNetworkType"] = "vpc"
    call.arguments["SubscriptionInstanceVPCId"] = _as_field(reserve["vpcId"])
    call.arguments["SubscriptionInstanceVSwitchId"] = _as_field(reserve["vswitchId"])
    _add(call, "db-list")
    call.arguments["Reserve"] = JsonText(reserve)
    return call


def _endpoint(call: Call, side: str, table: str) -> None:
    api, result = api_names(), call.order.result
    kind, access = result.route.values[side], result.route.values[f"{side}-access"]
    label, prefix, blank = result.route.label(side), api["sides"][side], ENDS[side].upper()
    if access == "cloud" and kind in api["limits"]["never_cloud"]:
        advice = f"Choose another connection for the {ENDS[side]}, such as Express Connect."
        raise refusal("no-way", f"DTS has no cloud instance type for {label}. {advice}")
    names = api[table]
    instance = names["cloud"].get(kind) if access == "cloud" else names["access"][access]
    engine = names["engines"].get(kind)
    call.arguments[f"{prefix}InstanceType"] = instance or Placeholder(f"{blank}_INSTANCE_TYPE")
    call.arguments[f"{prefix}EngineName"] = engine or Placeholder(f"{blank}_ENGINE_NAME")
    if not instance or not engine:
        call.notes.append(
            f"The API does not publish how it names {label} here, so that is a blank. "
            "The console's preview of the OpenAPI request shows it."
        )
    if (kind, access) == ("kafka", "cloud"):
        call.notes.append(
            "The instance type KAFKA is from a vendor sample. The API reference has you connect "
            "Kafka as self-managed, on ECS or over Express Connect."
        )
    details = result.format.product.details.parameters
    rac = result.values.get({"source": "srcOracleType", "dest": "destOracleType"}[side]) != "sid"
    for key, detail in details.items():
        if key.startswith(f"{side}-") and detail.when.holds(result.route.state):
            _add(call, key, optional=rac and key.endswith("-sid"))
    call.arguments[f"{prefix}UserName"] = Placeholder(f"{blank}_USER_NAME")
    call.arguments[f"{prefix}Password"] = Placeholder(f"{blank}_PASSWORD", secret=True)
