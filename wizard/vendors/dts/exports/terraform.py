"""The call as a resource of the alicloud Terraform provider, where it has one."""

import unicodedata

from wizard.core.calls import Argument, Call, JsonText, Placeholder, placeholders_in
from wizard.core.catalog.model import Json
from wizard.core.documents import flatten
from wizard.core.documents.flatten import flattened
from wizard.core.exports.base import ExportError, ExportRequest, Output, refusal
from wizard.core.exports.gate import as_it_stands
from wizard.core.exports.literals import HCL, literal
from wizard.core.jsontext import as_text
from wizard.core.secrets import reference_name
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.calls import call_for, snake_case

RESOURCES = {
    "sync": "alicloud_dts_synchronization_job",
    "tracking": "alicloud_dts_subscription_job",
}
RENAMED = {
    "DestinationEndpointDataBaseName": "destination_endpoint_database_name",
    "SubscriptionInstanceVPCId": "subscription_instance_vpc_id",
}
OTHERWISE = "Use the aliyun or Python export."
IN_STATE = "Terraform writes every secret into its state in plain text. Keep the state safe."


def write(order: ExportRequest, document: Json) -> Output:
    result = order.result
    job = result.route.values.get("job")
    if result.format.id == "parameters":
        if job != "sync":
            message = "Terraform has job_parameters only for a route whose job is sync."
            raise refusal("no-way", f"{message} {OTHERWISE}")
        return _job_parameters(order, document)
    if job == "migration":
        raise refusal("no-way", f"Terraform's migration job has no reserve argument. {OTHERWISE}")
    if result.draft.intent == "change":
        message = "Terraform sends reserve once, at creation, and ignores later edits to it."
        raise refusal("no-way", f"{message} {OTHERWISE}")
    return _resource(call_for(order, document, needs_instance=True), RESOURCES[job or ""])


def _resource(call: Call, resource: str) -> Output:
    arguments = {RENAMED.get(name, snake_case(name)): a for name, a in call.arguments.items()}
    arguments.pop("job_type", None)
    region = arguments.pop("region_id")
    for name, accepted in api_names()["terraform"][resource].items():
        value = arguments[name]
        if not isinstance(value, str) or value.upper() not in accepted:
            what = value if isinstance(value, str) else "this database"
            hint = " Or connect it as self-managed." if name.endswith("type") else ""
            raise refusal(
                "no-way", f"The provider does not accept {what} as {name}. {OTHERWISE}{hint}"
            )
    notes = [
        *call.notes,
        "Terraform sends reserve once: a later edit of it changes nothing.",
        IN_STATE,
    ]
    if resource == RESOURCES["tracking"]:
        arguments["payment_type"] = Placeholder("PAYMENT_TYPE")
        notes.append(
            "This resource also buys the instance: PAYMENT_TYPE is PayAsYouGo or Subscription."
        )
    blocks = [
        *_variables({"region": region, **arguments}),
        _block('provider "alicloud"', {"region": region}),
        _block(f'resource "{resource}" "this"', arguments),
    ]
    return _output(blocks, notes, call.details)


def _job_parameters(order: ExportRequest, document: Json) -> Output:
    """The argument states every value, so a change or its undoing is laid over the whole."""
    fmt, call = order.result.format, Call(order, "")
    whole = flatten.write(fmt, order.result.document, flattened(fmt, document))
    if errors := as_it_stands(order, whole).errors:
        raise ExportError(*errors)
    entries = [
        entry if reference_name(entry["value"]) else entry | {"value": as_text(entry["value"])}
        for entry in sorted(call.without_secrets(whole), key=lambda e: (e["name"], e["module"]))
    ]
    arguments: dict[str, Argument] = {"job_parameters": JsonText(entries)}
    notes = [
        f"In the task's {RESOURCES['sync']}, set job_parameters = local.job_parameters. "
        "It needs provider 1.263.0 or later.",
        "The entries are sorted by name and quoted, as the provider reads them back.",
        *([IN_STATE] if placeholders_in(arguments) else []),
    ]
    return _output([*_variables(arguments), _block("locals", arguments)], notes, [])


def _output(blocks: list[str], notes: list[str], details: list[str]) -> Output:
    text = "\n\n".join(blocks)
    if not unicodedata.is_normalized("NFC", text):
        message = "A value has combining characters, which Terraform would rewrite."
        raise refusal("no-way", f"{message} {OTHERWISE}")
    return Output(text, tuple(notes), tuple(details))


def _variables(arguments: dict[str, Argument]) -> list[str]:
    return [
        f'variable "{blank.name}" {{\n'
        + ("  type      = string\n  sensitive = true\n}" if blank.secret else "  type = string\n}")
        for blank in placeholders_in(arguments)
    ]


def _block(heading: str, arguments: dict[str, Argument]) -> str:
    plain = {name: a for name, a in arguments.items() if not isinstance(a, JsonText)}
    width = max(map(len, plain), default=0)
    aligned = "\n".join(
        f"  {name:{width}} = {HCL.secret(a.name) if isinstance(a, Placeholder) else HCL.scalar(a)}"
        for name, a in plain.items()
    )
    encoded = (
        f"  {name} = jsonencode({literal(HCL, a.value, HCL.indent)})"
        for name, a in arguments.items()
        if isinstance(a, JsonText)
    )
    body = "\n\n".join(filter(None, (aligned, *encoded)))
    return f"{heading} {{\n{body}\n}}"
