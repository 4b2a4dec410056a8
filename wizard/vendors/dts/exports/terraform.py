"""The call as a resource of the alicloud Terraform provider, where it has one."""

import unicodedata

from wizard.core.calls import Argument, Call, JsonText, Placeholder, placeholders_in
from wizard.core.catalog.model import Json
from wizard.core.documents import flatten
from wizard.core.exports.base import ExportError, ExportRequest, Output, refusal
from wizard.core.exports.gate import errors_in_document
from wizard.core.exports.literals import HCL, literal
from wizard.core.jsontext import as_text
from wizard.core.messages import AllOf, Message, Sentences, Text
from wizard.core.secrets import Redactor, reference_name
from wizard.vendors.dts.api_names import api_names, snake_case
from wizard.vendors.dts.calls import NO_INSTANCE

SYNC_JOB = "alicloud_dts_synchronization_job"
TRACKING_JOB = "alicloud_dts_subscription_job"
USE_ANOTHER = Message("Use the aliyun or Python export.")
SECRETS_IN_STATE = Message(
    "Terraform writes every secret into its state in plain text. Keep the state safe."
)


def write(request: ExportRequest, call: Call) -> Output:
    job = request.result.route.values.get("job")
    if call.action == "ModifyDtsJobConfig":
        if job != "sync":
            raise _no_way(
                Message("Terraform has job_parameters only for a route whose job is sync.")
            )
        return _job_parameters(request, call)
    if job == "migration":
        raise _no_way(Message("Terraform's migration job has no reserve argument."))
    if call.action == "ModifyDtsJob":
        raise _no_way(
            Message("Terraform sends reserve once, at creation, and ignores later edits to it.")
        )
    return _resource(call, TRACKING_JOB if job == "tracking" else SYNC_JOB)


def _no_way(*sentences: Text) -> ExportError:
    return refusal("no-way", Sentences([sentences[0], USE_ANOTHER, *sentences[1:]]))


def _resource(call: Call, resource: str) -> Output:
    fields = dict(call.arguments)
    notes = list(call.notes)
    if resource == SYNC_JOB and "DtsInstanceId" not in fields:
        fields = {"DtsInstanceId": Placeholder("DTS_INSTANCE_ID"), **fields}
        notes.remove(NO_INSTANCE)
    region = fields.pop("RegionId")
    fields.pop("JobType", None)
    lacking = [field for field in fields if field in api_names()["terraform_lacks"][resource]]
    renamed = api_names()["terraform_names"]
    arguments = {
        renamed.get(field, snake_case(field)): argument
        for field, argument in fields.items()
        if field not in lacking
    }
    _refuse_what_the_provider_would(arguments, resource)

    if lacking:
        note = Message("The resource has no argument for {fields}.", fields=AllOf(lacking))
        notes.append(note)
    notes.append(Message("Terraform sends reserve once: a later edit of it changes nothing."))
    notes.append(SECRETS_IN_STATE)
    if resource == TRACKING_JOB:
        arguments["payment_type"] = Placeholder("PAYMENT_TYPE")
        note = Message(
            "This resource also buys the instance: PAYMENT_TYPE is PayAsYouGo or Subscription."
        )
        notes.append(note)
    blocks = [
        *_variables({"region": region, **arguments}),
        _block('provider "alicloud"', {"region": region}),
        _block(f'resource "{resource}" "this"', arguments),
    ]
    return _output(blocks, notes)


def _refuse_what_the_provider_would(arguments: dict[str, Argument], resource: str) -> None:
    for name, accepted in api_names()["terraform"][resource].items():
        value = arguments[name]
        if isinstance(value, str) and value.upper() in accepted:
            continue
        if isinstance(value, str):
            text = Message(
                "The provider does not accept {value} as {name}.", value=value, name=name
            )
        else:
            text = Message("The provider does not accept this database as {name}.", name=name)
        if name.endswith("instance_type"):
            raise _no_way(text, Message("Or connect it as self-managed."))
        raise _no_way(text)


def _job_parameters(request: ExportRequest, call: Call) -> Output:
    """The argument states every value, so a change or its undo is laid over the whole document."""
    fmt = request.format
    sent = call.arguments["Parameters"]
    assert isinstance(sent, JsonText)
    whole = flatten.write(fmt, request.result.document, flatten.flattened(fmt, sent.value))
    if errors := errors_in_document(request, whole):
        raise ExportError(*errors)
    entries = Redactor(whole).redact(fmt, whole)
    entries = sorted(entries, key=lambda entry: (entry["name"], entry["module"]))
    arguments: dict[str, Argument] = {"job_parameters": JsonText(list(map(_quoted, entries)))}
    notes: list[Text] = [
        Message(
            "In the task's {resource}, set job_parameters = local.job_parameters. "
            "It needs provider 1.263.0 or later.",
            resource=SYNC_JOB,
        ),
        Message("The entries are sorted by name and quoted, as the provider reads them back."),
    ]
    if placeholders_in(arguments):
        notes.append(SECRETS_IN_STATE)
    return _output([*_variables(arguments), _block("locals", arguments)], notes)


def _quoted(entry: dict[str, Json]) -> dict[str, Json]:
    if reference_name(entry["value"]):
        return entry
    return entry | {"value": as_text(entry["value"])}


def _output(blocks: list[str], notes: list[Text]) -> Output:
    text = "\n\n".join(blocks)
    if not unicodedata.is_normalized("NFC", text):
        raise _no_way(Message("A value has combining characters, which Terraform would rewrite."))
    return Output(text, tuple(notes))


def _variables(arguments: dict[str, Argument]) -> list[str]:
    blocks = []
    for placeholder in placeholders_in(arguments):
        body = (
            "  type      = string\n  sensitive = true" if placeholder.secret else "  type = string"
        )
        blocks.append(f'variable "{placeholder.name}" {{\n{body}\n}}')
    return blocks


def _block(heading: str, arguments: dict[str, Argument]) -> str:
    """Return a block with its simple arguments aligned, and each JSON one in a paragraph."""
    simple = {}
    encoded = []
    for name, argument in arguments.items():
        if isinstance(argument, JsonText):
            encoded.append(f"  {name} = jsonencode({literal(HCL, argument.value, HCL.indent)})")
        elif isinstance(argument, Placeholder):
            simple[name] = HCL.variable(argument.name)
        else:
            simple[name] = HCL.scalar(argument)
    width = max(map(len, simple), default=0)
    aligned = "\n".join(f"  {name:{width}} = {value}" for name, value in simple.items())
    body = "\n\n".join(paragraph for paragraph in (aligned, *encoded) if paragraph)
    return f"{heading} {{\n{body}\n}}"
