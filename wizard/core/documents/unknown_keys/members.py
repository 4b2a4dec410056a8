"""The finding for a member of an object that is not a parameter."""

from wizard.core.catalog.model import Container
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import UnknownKey
from wizard.core.documents.unknown_keys.fixes import moves
from wizard.core.documents.unknown_keys.near_misses import keys_named, not_listed_finding
from wizard.core.findings import Finding
from wizard.core.messages import AnyOf, CatalogText, Message


def member_finding(result: Evaluation, unknown: UnknownKey, *, guess: bool) -> Finding:
    fmt = result.format
    if unknown.key in fmt.containers:
        return _malformed_container(fmt.containers[unknown.key], unknown)

    unlisted = fmt.unlisted_key(unknown.key, result.state)
    if unlisted:
        text = CatalogText(unlisted.message)
        fixes = moves(result, unknown, [unlisted.successor])
        return Finding(unlisted.severity, unlisted.code, unknown.key, text, fixes=fixes)

    right_keys = keys_named(fmt, unknown.name)
    if right_keys:
        return _misplaced(result, unknown, right_keys)
    return not_listed_finding(result, unknown, guess=guess)


def _malformed_container(container: Container, unknown: UnknownKey) -> Finding:
    if unknown.value == "":
        text = Message("This is empty, so it has no effect.")
        return Finding("warning", "not-applicable", unknown.key, text)
    if container.entries:
        text = Message("Write a list of entries here.")
    else:
        text = Message("Write an object here.")
    return Finding("error", "wrong-type", unknown.key, text)


def _misplaced(result: Evaluation, unknown: UnknownKey, right_keys: list[str]) -> Finding:
    applicable_keys = [key for key in right_keys if key in result.applicable]
    text = Message(
        "This key has no effect at this level. It belongs at {keys}.",
        keys=AnyOf(applicable_keys or right_keys),
    )
    fixes = moves(result, unknown, right_keys)
    return Finding("warning", "misplaced-key", unknown.key, text, fixes=fixes)
