"""The calls as a bash script for the aliyun CLI."""

from wizard.core.calls import (
    Argument,
    Call,
    JsonText,
    KeptSwitch,
    Placeholder,
    notes_of,
    placeholders_of,
)
from wizard.core.catalog.conditions import token
from wizard.core.exports.base import ExportRequest, Output
from wizard.core.exports.shell import json_word, quoted, required_variable, secret_encoders
from wizard.core.limits import is_larger
from wizard.core.messages import Message
from wizard.core.secrets import references
from wizard.vendors.dts.exports import guards
from wizard.vendors.dts.exports.connection import (
    CONNECT_SECONDS,
    QUOTED_REQUEST,
    READ_SECONDS,
    connection_notes,
)

# Linux passes at most 128 KiB to a program in one argument.
MAX_INLINE_BYTES = 100_000
# 0 to 2 are the standard streams, and `send` uses 3.
FIRST_FREE_DESCRIPTOR = 4

# The brackets make a subshell, so `exit` leaves a terminal open and no name stays behind in it.
# The calls come first, since they are what a reader looks for.
SCRIPT = """\
(
make_calls() {{
{commands}
}}

set -o pipefail
{preparations}

# An error can quote the request, passwords included, and JSON adds backslashes to them.
without_secrets() {{
  local text
  text=$(tr -d '\\\\')
{hide_secrets}\
  [[ -z $text ]] || printf '%s\\n' "$text" | sed -E 's/{quoted_request}/[hidden]/g'
}}

send() {{
  aliyun dts "$@" --endpoint="${{DTS_ENDPOINT:-dts.$region.aliyuncs.com}}" \\
    --connect-timeout={connect_seconds} --read-timeout="${{DTS_TIMEOUT:-{read_seconds}}}" \\
    2>&1 >&3 | without_secrets >&2
}} 3>&1

# The CLI also exits with 0 when DTS refuses a call in its reply, so the reply is read too.
dts() {{
  local reply refused='"Success": *"?[Ff]alse'
  if reply=$(send "$@") && [[ $reply == *'"RequestId"'* && ! $reply =~ $refused ]]; then
    printf '%s\\n' "$reply"
  else
    printf '%s' "$reply" | without_secrets >&2
    echo "$1 failed. No later call was made." >&2
    exit 1
  fi
}}
{guard_functions}
make_calls
)"""
HIDE_SECRET = '  [[ -z ${{{name}-}} ]] || text=${{text//"${{{name}//\\\\/}}"/[hidden]}}\n'


def write(request: ExportRequest, calls: list[Call]) -> Output:
    placeholders = placeholders_of(calls)
    documents = []
    for call in calls:
        documents += [each.value for each in call.arguments.values() if isinstance(each, JsonText)]
    encoders = secret_encoders(documents)

    # Every variable is checked before the first call, so that none is found missing halfway.
    required = [each.name for each in placeholders if not each.optional]
    preparations = [f": {required_variable(name)}" for name in required]
    preparations += [f"{encoder} || exit" for encoder in encoders]
    preparations.append(f"region={_word(calls[0].arguments['RegionId'])}")
    guard_functions = ""
    if guard := calls[0].guard:
        preparations.append(guards.NEEDS_JQ)
        guard_functions = guards.in_bash(_command(guard.read, margin="  "))

    secrets = [each.name for each in placeholders if each.secret]
    script = SCRIPT.format(
        preparations="\n".join(preparations),
        quoted_request=QUOTED_REQUEST,
        hide_secrets="".join(HIDE_SECRET.format(name=name) for name in secrets),
        connect_seconds=CONNECT_SECONDS,
        read_seconds=READ_SECONDS,
        commands="\n\n".join(map(_step, calls)),
        guard_functions=guard_functions,
    )

    notes = notes_of(calls)
    notes.append(Message("Run it with bash. It signs in with your aliyun profile."))
    notes += connection_notes(calls)
    if encoders:
        notes.append(Message("It needs jq, which encodes each secret as JSON."))
    elif guard_functions:
        notes.append(Message("It needs jq, which reads the task's list."))
    if secrets:
        note = Message(
            "Secrets reach the CLI through pipes, so none is in the process list or in a file."
        )
        notes.append(note)
    return Output(script, tuple(notes))


def _step(call: Call) -> str:
    lines = [f"  # {call.comment}"] if call.comment else []
    if call.heading:
        lines.append(f"  echo {quoted(call.heading)} >&2")
    if call.guard is None:
        lines.append(_command(call, margin="  "))
    else:
        states = (call.guard.due, call.guard.awaited, call.guard.done)
        words = [quoted(" ".join(fingerprints)) for fingerprints in states]
        lines.append(f"  if is_due {' '.join(words)}; then")
        lines.append(_command(call, margin="    "))
        lines.append("  fi")
    return "\n".join(lines)


def _command(call: Call, *, margin: str) -> str:
    lines = [f"{margin}dts {call.action}"]
    descriptor = FIRST_FREE_DESCRIPTOR
    for name, argument in call.arguments.items():
        if not isinstance(argument, Placeholder) or not argument.optional:
            lines.append(_option(name, argument))
        elif argument.secret:
            lines.append(_optional_secret(name, argument.name, descriptor))
            descriptor += 1
        else:
            lines.append(f'${{{argument.name}:+"--{name}=${argument.name}"}}')
    return f" \\\n{margin}  ".join(lines)


def _option(name: str, argument: Argument) -> str:
    word = _word(argument)
    # A list of objects from a variable can be as large as one that is written out.
    may_be_large = name == "DbList" and isinstance(argument, Placeholder)
    if _holds_secret(argument) or may_be_large or is_larger(word, MAX_INLINE_BYTES):
        # printf is a part of bash, so its arguments have no limit and no process to be seen in.
        return f"--{name}-FILE <(printf %s {word})"
    # Without the "=", the CLI takes a value that starts with "-" for another option.
    if isinstance(argument, Placeholder) or word.lstrip("$'").startswith("-"):
        return f"--{name}={word}"
    return f"--{name} {word}"


def _optional_secret(name: str, variable: str, descriptor: int) -> str:
    """The pipe is always there, and the option that names it only if the variable is set."""
    option = f"${{{variable}:+--{name}-FILE=/dev/fd/{descriptor}}}"
    return f'{option} {descriptor}< <(printf %s "${{{variable}-}}")'


def _holds_secret(argument: Argument) -> bool:
    if isinstance(argument, JsonText):
        return any(references(argument.value))
    return isinstance(argument, Placeholder) and argument.secret


def _word(argument: Argument) -> str:
    if isinstance(argument, Placeholder):
        return required_variable(argument.name)
    if isinstance(argument, JsonText):
        return json_word(argument.value)
    if isinstance(argument, KeptSwitch):
        return f"\"$(from_task '.{'.'.join(argument.path)} != false')\""
    return quoted(token(argument))
