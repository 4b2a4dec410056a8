"""The steps that Reserve, Parameters and the details share, as documents of keys and values."""

import re

from wizard.core.catalog.model import Format, Json
from wizard.core.compare.difference import compare_documents
from wizard.core.compare.known_parts import known_documents
from wizard.core.documents import flatten
from wizard.core.drift_reports import Cause, Unread
from wizard.core.messages import Message
from wizard.core.paths import ABSENT, child_path, escaped
from wizard.core.secrets import MASK, reference_name
from wizard.core.secrets.verdicts import with_doubts_as_secrets
from wizard.core.stand_ins import holds_stand_in
from wizard.vendors.dts.live.drift.expected import Expected
from wizard.vendors.dts.live.drift.outcome import Outcome, full_path, named
from wizard.vendors.dts.live.drift.spelling import means_the_same

# That DTS may give a password back so is inferred.
ASTERISKS = re.compile(r"\*{4,}")
SECRET_OF_A_CHANGE = Message(
    "The change sets a secret here, and its value is not kept. So nothing shows whether the task "
    "has the new one."
)


def without_unresolved(
    fmt: Format, wanted: Json, found: Json, outcome: Outcome
) -> tuple[Json, Json]:
    """Return both documents without what code leaves open, and put each such place on record."""
    if not holds_stand_in(wanted):
        return wanted, found
    for key, value in flatten.flattened(fmt, wanted).items():
        if holds_stand_in(key) or fmt.whole:
            outcome.add_unresolved(fmt.id, value=[key, value])
        elif holds_stand_in(value):
            outcome.add_unresolved(fmt.id, key, value)
    return known_documents(fmt, wanted, found)


def without_keys(fmt: Format, document: Json, keys: list[str]) -> Json:
    present = flatten.flattened(fmt, document)
    return flatten.write(fmt, document, {key: ABSENT for key in keys if key in present})


def compare_values(
    fmt: Format, wanted: Json, found: Json, expected: Expected, outcome: Outcome
) -> None:
    """Add the leaves that differ. Spelling does not count, nor does a secret that is not kept."""
    found_values = flatten.flattened(fmt, found)
    secret_paths: list[str] = []
    respelt = {}
    for key, value in flatten.flattened(fmt, wanted).items():
        if key not in found_values:
            continue
        live = _with_secrets_as_wanted(key, value, found_values[key], secret_paths)
        respelt[key] = value if means_the_same(fmt, key, value, live) else live
    found = flatten.write(fmt, found, respelt)
    answers = with_doubts_as_secrets(fmt, [wanted, found], expected.task.answers)
    outcome.differences += compare_documents(fmt, wanted, found, answers)
    _name_secrets(fmt, list(dict.fromkeys(secret_paths)), expected, outcome)


def _with_secrets_as_wanted(path: str, wanted: Json, found: Json, secret_paths: list[str]) -> Json:
    """Return `found` with the wanted value wherever either side only stands for a secret."""
    if found in ("", None):
        return found
    is_hidden_by_dts = isinstance(found, str) and found != wanted and ASTERISKS.fullmatch(found)
    if _stands_for_a_secret(wanted) or is_hidden_by_dts:
        secret_paths.append(path)
        return wanted
    if isinstance(wanted, list) and isinstance(found, list):
        # The items have no names, so they are paired by their places.
        pairs = zip(wanted, found, strict=False)
        items = [_with_secrets_as_wanted(path, one, other, secret_paths) for one, other in pairs]
        return items + found[len(wanted) :]
    if not isinstance(wanted, dict) or not isinstance(found, dict):
        return found
    members = dict(found)
    for name in wanted:
        if name in found:
            member_path = child_path(path, escaped(name))
            members[name] = _with_secrets_as_wanted(
                member_path, wanted[name], found[name], secret_paths
            )
    return members


def _stands_for_a_secret(value: Json) -> bool:
    if isinstance(value, str):
        return MASK in value
    return reference_name(value) is not None


def _name_secrets(fmt: Format, paths: list[str], expected: Expected, outcome: Outcome) -> None:
    if expected.is_change:
        for path in paths:
            outcome.add_gap(Unread(fmt.id, Cause.SECRET, path), SECRET_OF_A_CHANGE)
    elif paths:
        text = Message(
            "A secret is not kept, so only its presence is compared, and not its value: {keys}.",
            keys=named([full_path(fmt.id, path) for path in paths]),
        )
        outcome.notes.append(text)
