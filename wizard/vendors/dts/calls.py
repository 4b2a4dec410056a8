"""Which DTS call sends a document, and with which fields."""

from wizard.core.calls import Argument, Call, CallBuilder, JsonText, Placeholder
from wizard.core.catalog.model import Json
from wizard.core.exports.base import ExportError, ExportRequest, refusal
from wizard.core.jsontext import compact
from wizard.core.messages import Message
from wizard.core.secrets import reference_name, references
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.api_names import api_names, snake_case
from wizard.vendors.dts.rules import DATA_CHECK_IN_RESERVE, changes_that_no_call_sends

# For each end: how its environment variables start, and the key that says how Oracle is reached.
VARIABLE_PREFIXES = {"source": "SOURCE", "dest": "DESTINATION"}
ORACLE_TYPE_KEYS = {"source": "srcOracleType", "dest": "destOracleType"}
# The groups of the details that a new task sends after its endpoints, if they are set.
OPTIONAL_GROUPS = ("start", "accounts", "placement")
NO_INSTANCE = Message("With no DTS instance ID, this configures a task that you buy afterwards.")
DIRECTION_NOTES = {
    "forward": Message(
        "A two-way sync is two tasks, and each needs a call of its own. This is the forward one."
    ),
    "reverse": Message(
        "A two-way sync is two tasks, and each needs a call of its own. This is the reverse one."
    ),
}


def parameters_call(request: ExportRequest, document: Json) -> Call:
    _refuse_half_a_change(request)
    call = CallBuilder(request, "ModifyDtsJobConfig")
    _add_detail(call, "region")
    _add_detail(call, "job-id", needed=True)
    call.arguments["Parameters"] = JsonText(call.without_secrets(document))
    if direction := request.result.route.values.get("direction"):
        call.notes.append(DIRECTION_NOTES[direction])
    return call.finish()


def reserve_call(request: ExportRequest, document: Json) -> Call:
    _refuse_half_a_change(request)
    facts = request.result.route.values
    if request.evaluation.task.intent == "change":
        call = _modify(request, document)
    elif facts["job"] == "tracking":
        call = _configure_subscription(request, document)
    else:
        call = _configure(request, document)
    if direction := facts.get("direction"):
        call.notes.append(DIRECTION_NOTES[direction])
        call.arguments["SynchronizationDirection"] = direction.title()
    return call.finish()


def _refuse_half_a_change(request: ExportRequest) -> None:
    """A command that ran without an error would pass for the whole change."""
    unsent = list(changes_that_no_call_sends(request.evaluation))
    if unsent:
        raise ExportError(*(each._replace(severity="error", code="no-way") for each in unsent))


def _add_detail(call: CallBuilder, key: str, *, needed: bool | None = None) -> None:
    field = api_names()["details"][key]
    variable = snake_case(field).upper().replace("_ENDPOINT", "")
    call.add_detail(field, key, variable, needed=needed)


def _modify(request: ExportRequest, document: Json) -> CallBuilder:
    if request.result.route.values.get("job") == "tracking":
        text = Message("DTS documents no call that changes a tracking task's Reserve.")
        raise refusal("no-way", text)
    call = CallBuilder(request, "ModifyDtsJob")
    _add_detail(call, "region")
    _add_detail(call, "instance-id")
    _add_detail(call, "job-id", needed=False)
    call.arguments["ModifyTypeEnum"] = "UPDATE_RESERVED"
    call.arguments["Reserved"] = JsonText(call.without_secrets(document))
    call.notes.append(Message("DTS merges these keys into those that the task has."))
    return call


def _configure(request: ExportRequest, document: Json) -> CallBuilder:
    call = CallBuilder(request, "ConfigureDtsJob")
    route = request.result.route
    # Both directions of a two-way sync share one instance, so it must exist first.
    _add_names(call, needs_instance="direction" in route.values)
    call.arguments["JobType"] = route.values["job"].upper()
    for phase, field in api_names()["phases"].items():
        call.arguments[field] = phase in route.state["phases"]
    _add_endpoint(call, "source", api_names()["job"])
    _add_endpoint(call, "dest", api_names()["job"])
    _add_optional_details(call)
    _add_objects(call)
    reserve = call.without_secrets(document)
    call.arguments["Reserve"] = JsonText(reserve)
    own_field = call.other_document(request.format.product.formats["data-check"])
    if validation := own_field or reserve.get(DATA_CHECK_IN_RESERVE):
        call.arguments["DataCheckConfigure"] = _as_field(validation)
    if "DtsInstanceId" not in call.arguments:
        call.notes.append(NO_INSTANCE)
    return call


def _configure_subscription(request: ExportRequest, document: Json) -> CallBuilder:
    call = CallBuilder(request, "ConfigureSubscription")
    _add_names(call, needs_instance=False)
    _add_endpoint(call, "source", api_names()["tracking"])
    reserve = call.without_secrets(document)
    call.arguments["SubscriptionInstanceNetworkType"] = "vpc"
    call.arguments["SubscriptionInstanceVPCId"] = _as_field(reserve["vpcId"])
    call.arguments["SubscriptionInstanceVSwitchId"] = _as_field(reserve["vswitchId"])
    _add_optional_details(call)
    _add_objects(call)
    call.arguments["Reserve"] = JsonText(reserve)
    return call


def _add_names(call: CallBuilder, *, needs_instance: bool) -> None:
    _add_detail(call, "region")
    _add_detail(call, "instance-id", needed=needs_instance)
    # Without its instance, a job ID can only be that of a task which is configured already.
    if "DtsInstanceId" in call.arguments:
        _add_detail(call, "job-id")
    elif "job-id" in call.details.values:
        call.notes.append(Message("The job ID is not sent, as no DTS instance ID goes with it."))
    _add_detail(call, "name")


def _add_optional_details(call: CallBuilder) -> None:
    for key, parameter in call.details.applicable.items():
        if parameter.group in OPTIONAL_GROUPS:
            _add_detail(call, key)


def _add_objects(call: CallBuilder) -> None:
    objects = call.other_document(call.request.format.product.formats["db-list"])
    if not objects:
        call.leave_open("DbList", "db-list", "DB_LIST")
    elif any(references(objects)):
        call.arguments["DbList"] = _as_field(objects)
    else:
        # As text, since a script's own encoder adds spaces, and DTS limits the size.
        call.arguments["DbList"] = compact(objects)


def _as_field(value: Json) -> Argument:
    if name := reference_name(value):
        return Placeholder(name, secret=True)
    held = unwrapped(value)
    return JsonText(held) if isinstance(held, dict) else str(value)


def _add_endpoint(call: CallBuilder, side: str, names: dict[str, dict[str, str]]) -> None:
    """Add one end of the task. `names` has this call's names for engines and instance types."""
    field_prefix = api_names()["sides"][side]
    variable_prefix = VARIABLE_PREFIXES[side]
    _add_endpoint_type(call, side, names)
    by_sid = call.request.result.values.get(ORACLE_TYPE_KEYS[side]) == "sid"
    for key, parameter in call.details.applicable.items():
        if parameter.group == side:
            _add_detail(call, key, needed=by_sid if key.endswith("-sid") else None)
    call.arguments[f"{field_prefix}UserName"] = Placeholder(f"{variable_prefix}_USER_NAME")
    password = Placeholder(f"{variable_prefix}_PASSWORD", secret=True)
    call.arguments[f"{field_prefix}Password"] = password


def _add_endpoint_type(call: CallBuilder, side: str, names: dict[str, dict[str, str]]) -> None:
    route = call.request.result.route
    database = route.values[side]
    access = route.values[f"{side}-access"]
    if access == "cloud" and database in api_names()["limits"]["never_cloud"]:
        text = Message(
            "DTS has no cloud instance type for {database}. "
            "Choose another connection for it, such as Express Connect.",
            database=route.label(side),
        )
        raise refusal("no-way", text)
    instance_type = names["cloud"].get(database) if access == "cloud" else names["access"][access]
    engine = names["engines"].get(database)

    field_prefix = api_names()["sides"][side]
    unknown_type = Placeholder(f"{VARIABLE_PREFIXES[side]}_INSTANCE_TYPE")
    unknown_engine = Placeholder(f"{VARIABLE_PREFIXES[side]}_ENGINE_NAME")
    call.arguments[f"{field_prefix}InstanceType"] = instance_type or unknown_type
    call.arguments[f"{field_prefix}EngineName"] = engine or unknown_engine
    if not instance_type or not engine:
        note = Message(
            "The API does not publish how it names {database} here, so that is an environment "
            "variable. The console's preview of the OpenAPI request shows it.",
            database=route.label(side),
        )
        call.notes.append(note)
    if database == "kafka" and access == "cloud":
        note = Message(
            "The instance type KAFKA is from a vendor sample. The API reference has you connect "
            "Kafka as self-managed, on ECS or over Express Connect."
        )
        call.notes.append(note)
