"""The call as a script for the official Python SDK."""

from wizard.core.calls import Argument, Call, JsonText, Placeholder, placeholders_in
from wizard.core.exports.base import ExportRequest, Output
from wizard.core.exports.literals import PYTHON, literal
from wizard.core.messages import Message
from wizard.vendors.dts.api_names import snake_case

SCRIPT = """\
# pip install alibabacloud-dts20200101
import json
import os

from alibabacloud_dts20200101 import models
from alibabacloud_dts20200101.client import Client
from alibabacloud_tea_openapi.models import Config

request = models.{action}Request(
{arguments}
)
config = Config(
    access_key_id=os.environ["ALIBABA_CLOUD_ACCESS_KEY_ID"],
    access_key_secret=os.environ["ALIBABA_CLOUD_ACCESS_KEY_SECRET"],
    security_token=os.environ.get("ALIBABA_CLOUD_SECURITY_TOKEN"),
    region_id=request.region_id,
)
reply = Client(config).{method}(request).body.to_map()
print(json.dumps(reply, indent=2, ensure_ascii=False))
# DTS can refuse a call in the body of a reply that HTTP calls a success.
if str(reply.get("Success")).lower() == "false":
    raise SystemExit(1)"""


def write(request: ExportRequest, call: Call) -> Output:
    lines = [
        f"    {snake_case(name)}={_expression(argument)},"
        for name, argument in call.arguments.items()
    ]
    script = SCRIPT.format(
        action=call.action, method=snake_case(call.action), arguments="\n".join(lines)
    )
    notes = [*call.notes, Message("Set each os.environ[…] name before you run it.")]
    if any(placeholder.secret for placeholder in placeholders_in(call.arguments)):
        note = Message(
            "Secrets are read from the environment. The SDK sends the database passwords in the "
            "request's URL, where a proxy that opens HTTPS can log them."
        )
        notes.append(note)
    return Output(script, tuple(notes))


def _expression(argument: Argument) -> str:
    if isinstance(argument, Placeholder):
        return PYTHON.variable(argument.name)
    if isinstance(argument, JsonText):
        # The SDK takes these as strings, and silently flattens a dict into other fields.
        return f"json.dumps({literal(PYTHON, argument.value, PYTHON.indent)})"
    return PYTHON.scalar(argument)
