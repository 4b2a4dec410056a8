"""JSON, YAML and Base64."""

import base64
import json
import re

from wizard.core import jsontext
from wizard.core.catalog.model import Json
from wizard.core.findings import Finding
from wizard.core.limits import MAX_KEYS_IN_FILE
from wizard.core.messages import Message
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.functions.call import Call
from wizard.sources.hcl.syntax import JsonExpression
from wizard.sources.inner_text import InnerText
from wizard.sources.json_values import tree_of
from wizard.sources.values import Encoded, Value

# Terraform writes JSON that is safe inside HTML.
HTML_ESCAPES = {sign: f"\\u{ord(sign):04x}" for sign in "<>&\u2028\u2029"}
# A number such as 1.0, which Terraform does not tell from 1.
FRACTION = re.compile(r"(?:\A|[:,\[])\s*+-?[0-9]++[.eE]")
_SORTED = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def terraform_json(value: Json) -> str:
    text = _SORTED.encode(value)
    for sign, escape in HTML_ESCAPES.items():
        text = text.replace(sign, escape)
    return text


def jsonencode(call: Call) -> Value:
    return Encoded(call.value(0), call.spot, terraform_json)


def jsondecode(call: Call) -> Value:
    argument = call.value(0)
    if isinstance(argument, Encoded):
        return argument.value
    string = call.known_string(0)
    call.budget.spend_on_text(len(string.text), call.spot)
    call.budget.spend(15 + 2 * jsontext.count_keys(string.text), call.spot)
    try:
        jsontext.parse(string.text, max_keys=MAX_KEYS_IN_FILE)
    except jsontext.JsonError as error:
        text = Message("Not checked: jsondecode cannot read this JSON: {cause}.", cause=error.cause)
        finding = string.spot_at(error.at).finding(Finding("warning", "not-checked", "", text))
        if error.code == "bad-syntax":
            raise EvaluationError(finding) from None
        # Terraform may take it, so `try` would not go on to its next argument.
        call.scope.references.trace.add(finding)
        raise UnknownError from None
    tree = tree_of(InnerText(string))
    if not FRACTION.search(string.text):
        return tree
    return call.scope.value_of(JsonExpression(tree, tree.spot, has_templates=False))


def yamldecode(call: Call) -> Value:
    from wizard.sources.hcl.functions.yaml_values import decoded  # noqa: PLC0415 - slow to import

    return decoded(InnerText(call.known_string(0)), call.budget)


def base64encode(call: Call) -> Value:
    return call.made(base64.b64encode(call.text(0).encode(errors="replace")).decode())


def base64decode(call: Call) -> Value:
    try:
        return call.made(base64.b64decode(call.text(0), validate=True).decode())
    except ValueError:
        raise UnknownError from None


FUNCTIONS = {
    "base64decode": base64decode,
    "base64encode": base64encode,
    "jsondecode": jsondecode,
    "jsonencode": jsonencode,
    "yamldecode": yamldecode,
}
