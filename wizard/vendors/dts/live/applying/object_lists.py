"""Tells which of the lists of a change a running task has."""

from wizard.core.catalog.model import Json
from wizard.vendors.dts.objects.changes.comparison import Comparison
from wizard.vendors.dts.objects.changes.difference import Changed
from wizard.vendors.dts.objects.changes.fingerprint import Fingerprint
from wizard.vendors.dts.objects.changes.settings import NO_SETTINGS, meaning_of
from wizard.vendors.dts.objects.engines import Engines


def has_list(current: Json, wanted: Json, other: Json, engines: Engines) -> bool:
    """Return whether the task's `current` list is `wanted`, and not the `other` one of its change.

    DTS may add members and defaults to a list that it gives back, so those do not count.
    """
    now = Fingerprint(current)
    then = Fingerprint(wanted)
    with_settings = now.has_only_text and then.has_only_text
    if now.state(with_settings=with_settings) != then.state(with_settings=with_settings):
        return False
    for place in now.unseen.keys() & then.unseen.keys():
        if _differ(place[-1], now.unseen[place], then.unseen[place]):
            return False
    # A member that only one list has counts where the change is about that member.
    still_to_change = _members(Comparison(current, wanted, engines).changes.altered)
    if not still_to_change or not with_settings:
        return True
    return still_to_change.isdisjoint(_members(Comparison(other, wanted, engines).changes.altered))


def members_only_in(current: Json, *known_lists: Json) -> list[str]:
    """Return the names of the settings that the task has, and that none of these lists has."""
    known = {place for each in known_lists for place in Fingerprint(each).unseen}
    places = Fingerprint(current).unseen.keys() - known
    return sorted({place[-1] for place in places} - NO_SETTINGS)


def _differ(member: str, first: Json, second: Json) -> bool:
    # The fingerprint has the codes of ddl_op that DTS is sure to give back.
    if member in NO_SETTINGS or member == "ddl_op":
        return False
    return bool(meaning_of(member, "", {member: first}) != meaning_of(member, "", {member: second}))


def _members(altered: list[Changed]) -> set[tuple[str, str]]:
    return {(each.name, member) for each in altered for member in each.members}
