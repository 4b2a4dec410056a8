"""The call as one shell command for the aliyun CLI."""

import shlex

from wizard.core.calls import Argument, JsonText, Placeholder, placeholders_in
from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.exports.base import ExportRequest, Output, refusal
from wizard.core.exports.literals import shell_encoders, shell_json, shell_required
from wizard.vendors.dts.calls import call_for

MAX_ARGUMENT = 128 * 1024 - 1  # what Linux passes to a program in one argument


def _word(argument: Argument) -> str:
    if isinstance(argument, Placeholder):
        return shell_required(argument.name)
    if isinstance(argument, JsonText):
        return shell_json(argument.value)
    return shlex.quote(token(argument))


def write(order: ExportRequest, document: Json) -> Output:
    call = call_for(order, document)
    words = {name: _word(argument) for name, argument in call.arguments.items()}
    for name, word in words.items():
        if len(word.encode()) > MAX_ARGUMENT:
            message = (
                f"{name} is over the 128 KiB that a command line takes. Use the Python export."
            )
            raise refusal("no-way", message)
    encoders = shell_encoders([a.value for a in call.arguments.values() if isinstance(a, JsonText)])
    flags = (f"  --{name} {word}" for name, word in words.items())
    # One && chain stops at an unset blank, even when it is pasted into an interactive shell.
    command = " &&\n".join([*encoders, " \\\n".join([f"aliyun dts {call.action}", *flags])])
    notes = [
        *call.notes,
        "It signs in with your aliyun profile. Set each ${NAME:?} before you run it.",
    ]
    if encoders:
        notes.append("It needs jq, which encodes each secret as JSON.")
    if any(blank.secret for blank in placeholders_in(call.arguments)):
        notes.append(
            "While it runs, other users of the machine can see its secrets in the process list."
        )
    return Output(command, tuple(notes), tuple(call.details))
