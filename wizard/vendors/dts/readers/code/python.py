"""Reads a request object of the Python SDK, and finds the slips that belong to the SDK."""

from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.messages import Message, Sentences, Text
from wizard.core.near_miss import nearest
from wizard.core.quoting import shown
from wizard.core.secrets.held_values import safe_key
from wizard.core.stand_ins import START
from wizard.sources.blocks import Block
from wizard.sources.python.arguments import GENERIC_REQUEST, PYTHON_NOTATION, Given, given_as
from wizard.sources.python.loaded import text_loaded_as
from wizard.sources.values import Encoded, Items, Map, Member, Scalar, String, Unresolved
from wizard.vendors.dts.api_names import api_names, snake_case
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.fields import folded

JSON_FIELDS = ("Reserve", "Reserved", "DbList", "DataCheckConfigure", "Parameters", "ConfigList")
# The keywords that these forms of a request have in place of the usual ones.
OTHER_KEYWORDS = {
    "Advance": {"FileOssUrl": "file_oss_url_object"},
    "Shrink": {"DbList": "db_list_shrink"},
}
TAKE_A_DICT = ("ModifyDtsJobRequest", "ModifyDtsJobAdvanceRequest")  # as their db_list
# A name that is less like a known one may be a field of a newer SDK.
SURELY_A_SLIP = 0.9
MAX_REPORTED = 20


def request_of(block: Block) -> CodeRequest | Finding:
    action, form = _action_and_form(block.kind)
    fields = api_names()["request_fields"].get(action)
    if fields is None:
        text = Message(
            "{action} is an action of the older DTS API, so it is not checked.", action=action
        )
        return block.spot.finding(Finding("note", "not-checked", "", text))
    by_keyword = {OTHER_KEYWORDS.get(form, {}).get(f, snake_case(f)): f for f in fields}
    by_name = {field: field for field in fields}
    members: dict[str, Member] = {}
    givens: dict[str, Given] = {}  # how each field got its last value
    findings: list[Finding] = []
    for spelling, member in block.arguments.members.items():
        given = given_as(spelling)
        known = by_keyword if given.way in ("keyword", "attribute") else by_name
        if START in spelling:
            members[spelling] = member
        elif given.name in known:
            members[known[given.name]] = member
            givens[known[given.name]] = given
        elif not _is_for_the_sdk(block, given, fields) and len(findings) < MAX_REPORTED:
            slip, meant = _unknown_name(block, given, tuple(known))
            findings.append(member.key_spot.finding(slip))
            if meant:  # so that its value is checked, and not reported as missing too
                members.setdefault(known[meant], member)
    for field, given in givens.items():
        if wrong_kind := _wrong_kind(block, given, field, members[field]):
            findings.append(wrong_kind)
    sent = {name: _as_sent(member) for name, member in members.items() if not _is_none(member)}
    arguments = replace(block.arguments, members=sent)
    return CodeRequest(action=action, arguments=arguments, facts={}, findings=tuple(findings))


def _action_and_form(kind: str) -> tuple[str, str]:
    name = kind.removeprefix(f"{GENERIC_REQUEST}:").removesuffix("Request")
    for form in OTHER_KEYWORDS:
        if name.endswith(form):
            return name.removesuffix(form), form
    return name, ""


def _as_sent(member: Member) -> Member:
    """A long list is read far more quickly from the text that `json.loads` was given."""
    return replace(member, value=text_loaded_as(member.value) or member.value)


def _is_none(member: Member) -> bool:
    return isinstance(member.value, Scalar) and member.value.value is None


def _is_for_the_sdk(block: Block, given: Given, fields: list[str]) -> bool:
    """Return whether this says how to send the request, as `set_accept_format` does."""
    if block.kind.startswith(GENERIC_REQUEST):
        return given.way != "parameter"
    if given.way == "setter" and given.name[:1].islower():
        return folded(given.name) not in map(folded, fields)
    return given.way == "attribute" and given.name.startswith("_")


def _unknown_name(block: Block, given: Given, known: tuple[str, ...]) -> tuple[Finding, str | None]:
    """Return the finding, and the name that is surely meant if there is one."""
    same_letters = [name for name in known if folded(name) == folded(given.name)]
    word = given.name[:100]
    surely = same_letters[0] if same_letters else nearest(word, known, cutoff=SURELY_A_SLIP)
    prefix = "set_" if given.way == "setter" else ""
    sentences = [_what_happens(block.kind, given, shown(prefix + safe_key(given.name)))]
    if meant := surely or nearest(word, known):
        sentences.append(Message("Did you mean {meant}?", meant=prefix + meant))
    # A parameter reaches DTS as it is, and what DTS makes of it is not documented.
    is_error = surely is not None and given.way != "parameter"
    finding = Finding("error" if is_error else "warning", "unknown-key", "", Sentences(sentences))
    return finding, surely


def _what_happens(kind: str, given: Given, name: Text | str) -> Text:
    if given.way == "keyword":
        text = Message("{kind} takes no argument {name}, so Python stops with a TypeError.")
    elif given.way == "setter":
        text = Message("{kind} has no method {name}, so Python stops with an AttributeError.")
    elif given.way == "parameter":
        text = Message("{kind} has no field {name}.")
    else:
        text = Message("{kind} has no field {name}, so the SDK does not send this value.")
    return text.with_arguments(kind=kind.removeprefix(f"{GENERIC_REQUEST}:"), name=name)


def _wrong_kind(block: Block, given: Given, field: str, member: Member) -> Finding | None:
    """Return the error about a dict in place of JSON text, or the other way round."""
    if field not in JSON_FIELDS:
        return None
    value = member.value
    is_older_sdk = given.way in ("setter", "parameter")
    takes_dict = field == "DbList" and block.kind in TAKE_A_DICT
    if isinstance(value, Unresolved) and value.name == PYTHON_NOTATION:
        text = Message("str() writes Python's notation, which is not JSON. Use json.dumps().")
        return value.spot.finding(Finding("error", "bad-syntax", "", text))
    if takes_dict and not is_older_sdk and isinstance(value, String | Encoded):
        text = Message(
            "This request takes {name} as a dict. The SDK sends a string as null, without an "
            "error. Give it the dict itself.",
            name=given.name,
        )
    elif not takes_dict and isinstance(value, Map | Items):
        text = Message(
            "This request takes {name} as JSON text. The SDK does not send a dict or a list as "
            "JSON, and gives no error. Put json.dumps() around it.",
            name=given.name,
        )
    else:
        return None
    return member.key_spot.finding(Finding("error", "wrong-type", "", text))
