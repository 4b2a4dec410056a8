"""Data Fusion's runtime arguments: as lines for the console, and as a curl command."""

import shlex

from wizard.core.calls import Call, Placeholder
from wizard.core.catalog.model import Json
from wizard.core.exports.base import Export, ExportRequest, Output, Pair, refusal
from wizard.core.exports.literals import shell_encoders, shell_json, shell_required
from wizard.core.jsontext import as_text
from wizard.core.quoting import shown

# curl takes the token from a pipe, which keeps it out of the process list. Following no redirect
# makes one a failure, where it would otherwise pass for an empty answer.
CURL = 'curl -sS --fail --globoff --location --max-redirs 0 -H @<(printf %s "$auth")'
PUT = "-X PUT -H 'Content-Type: application/json' --data-binary @-"
MERGE = 'if length == 2 and (.[0] | type) == "object" then add else error("Bad answer") end'


def _text(order: ExportRequest, document: Json) -> Output:
    for key, value in document.items():
        if isinstance(value, str) and (value != value.strip() or "\n" in value or "\r" in value):
            message = (
                f"A line cannot hold the spaces or line ends in {shown(key)}. Use JSON or curl."
            )
            raise refusal("no-way", message)
    pairs = tuple(Pair(key, as_text(value), copy_label=True) for key, value in document.items())
    note = (
        "In the console, open Control Center, then the job's Preferences, and add each key and "
        "value."
    )
    return Output("\n".join(f"{pair.label}={pair.value}" for pair in pairs), (note,), pairs=pairs)


def _curl(order: ExportRequest, document: Json) -> Output:
    call = Call(order, "")
    arguments = call.without_secrets(document)
    endpoint, namespace, name = (
        shell_required(part.name)
        if isinstance(part, Placeholder)
        else shlex.quote(str(part).rstrip("/"))
        for part in (
            call.detail("endpoint", "CDAP_ENDPOINT"),
            call.detail("namespace", "NAMESPACE_ID"),
            call.detail("name", "JOB_NAME"),
        )
    )
    steps = [
        *shell_encoders(arguments),
        f"arguments={shell_json(arguments)}",
        f"url={endpoint}/v3/namespaces/{namespace}/apps/{name}/preferences",
        'auth="Authorization: Bearer ${AUTH_TOKEN:?}"',
        f'current=$({CURL} "$url")',
        f"merged=$(printf '%s\\n' \"$current\" \"$arguments\" |\n  jq -cs '{MERGE}')",
        f'printf %s "$merged" |\n  {CURL} \\\n    {PUT} "$url"',
    ]
    notes = (
        "It reads the job's preferences, lays these over them and writes them back. If the read "
        "fails, it writes nothing.",
        "It needs bash and jq. Set AUTH_TOKEN, as from gcloud auth print-access-token, and each "
        "other ${NAME:?}.",
        "No secret shows in the process list, but any among the arguments ends up in the job's "
        "preferences and its log.",
    )
    return Output(" &&\n".join(steps), notes, tuple(call.details))


EXPORTS = (
    Export("text", "Console", ".txt", _text),
    Export("curl", "curl", ".sh", _curl, runnable=True),
)
