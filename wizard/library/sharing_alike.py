"""Who gets access to a new configuration that is shared as its original is."""

from typing import NamedTuple

from wizard.accounts.models import Team, User
from wizard.library.access import level_of
from wizard.library.models import Configuration, Level


class Share(NamedTuple):
    holder: User | Team
    level: Level

    @property
    def is_team(self) -> bool:
        return isinstance(self.holder, Team)


def shares_like(original: Configuration, person: User) -> list[Share]:
    """Return the access that the person may carry over. Nobody gets more than they have there.

    Someone who can only view the original passes on nothing. Access that came by a link is left
    out, since it must end with that link.
    """
    if level_of(person, original.pk) < Level.EDIT:
        return []
    grants = original.grants.live().filter(link=None).select_related("person", "team")
    shares = []
    for grant in grants.order_by("-level", "pk"):
        if grant.person and (grant.person == person or not grant.person.is_active):
            continue
        # The new one has one owner, so the owner of the original becomes an editor.
        shares.append(Share(grant.person or grant.team, Level(min(grant.level, Level.EDIT))))
    return shares
