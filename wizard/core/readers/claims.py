"""How strongly a format claims a lone JSON document, going by its keys."""

from enum import IntEnum
from functools import cache

from wizard.core.catalog.model import Entries, Format, Json
from wizard.core.limits import MAX_KEYS
from wizard.core.near_miss import nearest

# Looking for near misses is slow, and of no use in a long foreign file.
MAX_GUESSES = 50


class Claim(IntEnum):
    NONE = 0
    NEAR_MISS = 1
    MISPLACED = 2
    EXACT = 3


def claim_of(fmt: Format, value: Json) -> Claim:
    if value == {} and fmt.fits(value):
        return Claim.EXACT  # there is nothing in it to misread
    if fmt.whole:
        return Claim.NONE  # it has no keys of its own, so its vendor's reader knows it by shape
    entries = fmt.containers[""].entries
    if entries:
        return _claim_of_entries(entries, value)
    if not isinstance(value, dict):
        return Claim.NONE
    return claim_of_keys(fmt, list(value))


def claim_of_keys(fmt: Format, keys: list[str]) -> Claim:
    keys = keys[:MAX_KEYS]  # a document with more is refused anyway
    own = [key for key in keys if _is_own(fmt, key)]
    # Everyday words count only in a document that has nothing else.
    if len(own) == len(keys) or any(map(_is_distinctive, own)):
        return Claim.EXACT
    names = _distinctive_names(fmt)
    if any(key in names for key in keys):
        return Claim.MISPLACED
    guesses = [key for key in keys[:MAX_GUESSES] if len(key) < 100]
    if any(nearest(key, names) for key in guesses):
        return Claim.NEAR_MISS
    return Claim.NONE


def is_mostly_own(fmt: Format, value: Json) -> bool:
    """Return whether `value` could be the format's, and not just have one key in common with it."""
    if fmt.whole:
        return True  # only its vendor's reader can tell
    if not isinstance(value, dict) or fmt.containers[""].entries:
        return claim_of(fmt, value) is not Claim.NONE
    keys = list(value)[:MAX_GUESSES]
    claimed = [key for key in keys if claim_of_keys(fmt, [key]) is not Claim.NONE]
    return not keys or len(claimed) > len(keys) / 2


def _claim_of_entries(entries: Entries, value: Json) -> Claim:
    if value == []:
        return Claim.EXACT
    scope = entries.members[0]
    # An entry without its list is claimed too, so that the message can ask for the brackets.
    for item in value if isinstance(value, list) else [value]:
        names = {name.lower() for name in item} if isinstance(item, dict) else set()
        if names.issuperset(entries.members):
            return Claim.EXACT
        if isinstance(value, list) and scope in names and len(names & {*entries.members}) > 1:
            return Claim.EXACT
    return Claim.NONE


def _is_own(fmt: Format, key: str) -> bool:
    if key in fmt.unlisted or (key and key in fmt.containers):
        return True
    return fmt.field_key(key) in fmt.parameters


def _is_distinctive(name: str) -> bool:
    """Return whether `name` is more than one plain word, such as "name" or "topic"."""
    return not (name.isalpha() and name.islower())


@cache
def _distinctive_names(fmt: Format) -> tuple[str, ...]:
    """Return each known key by its last level, with and without the prefix that it needs."""
    keys = [key for key, parameter in fmt.parameters.items() if parameter.on_wire]
    names = {key.rpartition("/")[2] for key in (*keys, *fmt.containers, *fmt.unlisted) if key}
    for rows_field in fmt.unknown_key_fields:
        names |= {name.removeprefix(rows_field.prefix) for name in names}
    return tuple(sorted(filter(_is_distinctive, names)))
