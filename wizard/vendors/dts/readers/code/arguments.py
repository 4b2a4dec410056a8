"""Finds the arguments that a call does not have."""

from collections.abc import Iterator

from wizard.core.findings import Finding
from wizard.core.messages import AllOf, Message, PluralMessage, Sentences, at_most
from wizard.core.near_miss import nearest
from wizard.core.quoting import shortened, shown
from wizard.core.secrets.held_values import safe_key
from wizard.core.unresolved import START
from wizard.sources.values import Member
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.code import rate_limits
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.fields import folded

MAX_REPORTED = 20


def unknown_arguments(request: CodeRequest) -> Iterator[Finding]:
    fields = api_names()["request_fields"].get(request.action)
    if fields is None:
        return
    known = {folded(field) for field in (*fields, *request.reserve_keys)}
    if request.action == rate_limits.ACTION:
        known.add(folded(rate_limits.ARGUMENT))
    members = request.arguments.members
    unknown = [name for name in members if folded(name) not in known and START not in name]
    for name in unknown[:MAX_REPORTED]:
        sentences = [
            Message(
                "{action} has no field {name}.", action=request.action, name=shown(safe_key(name))
            )
        ]
        if meant := nearest(folded(name)[:100], tuple(fields)):
            sentences.append(Message("Did you mean {meant}?", meant=meant))
        finding = Finding("warning", "unknown-key", "", Sentences(sentences))
        yield members[name].key_spot.finding(finding)


def not_sent_note(not_sent: dict[str, Member]) -> Finding:
    """Name the arguments of a resource that are not for its call, such as how it is paid for."""
    text = PluralMessage(
        "Left out, as it is no part of the task's settings: {names}.",
        "Left out, as they are no part of the task's settings: {names}.",
        len(not_sent),
        names=AllOf(at_most(MAX_REPORTED, [shortened(name) for name in not_sent])),
    )
    first = next(iter(not_sent.values()))
    return first.key_spot.finding(Finding("note", "read-as", "", text))
