"""The call as one shell command for the aliyun CLI."""

import shlex

from wizard.core.calls import Argument, Call, JsonText, Placeholder, placeholders_in
from wizard.core.catalog.conditions import token
from wizard.core.exports.base import ExportRequest, Output, refusal
from wizard.core.exports.shell import json_word, required_variable, secret_encoders
from wizard.core.messages import Message

MAX_ARGUMENT = 128 * 1024 - 1  # what Linux passes to a program in one argument


def write(request: ExportRequest, call: Call) -> Output:
    lines = [f"aliyun dts {call.action}"]
    for name, argument in call.arguments.items():
        word = _word(argument)
        if len(word.encode()) > MAX_ARGUMENT:
            text = Message(
                "{field} is over the 128 KiB that a command line takes. Use the Python export.",
                field=name,
            )
            raise refusal("no-way", text)
        lines.append(f"  --{name} {word}")
    documents = [each.value for each in call.arguments.values() if isinstance(each, JsonText)]
    encoders = secret_encoders(documents)
    # One && chain stops at an unset variable, even when it is pasted into an interactive shell.
    command = " &&\n".join([*encoders, " \\\n".join(lines)])

    notes = list(call.notes)
    notes.append(
        Message("It signs in with your aliyun profile. Set each ${NAME:?} before you run it.")
    )
    if encoders:
        notes.append(Message("It needs jq, which encodes each secret as JSON."))
    if any(placeholder.secret for placeholder in placeholders_in(call.arguments)):
        notes.append(
            Message(
                "While it runs, other users of the machine can see its secrets in the process list."
            )
        )
    return Output(command, tuple(notes))


def _word(argument: Argument) -> str:
    if isinstance(argument, Placeholder):
        return required_variable(argument.name)
    if isinstance(argument, JsonText):
        return json_word(argument.value)
    return shlex.quote(token(argument))
