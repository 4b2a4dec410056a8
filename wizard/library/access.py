"""Who may do what with a configuration. To a stranger, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import Max, Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from wizard.accounts.models import Team, User
from wizard.library.models import Configuration, Grant, Level, Revision

# Through its token, a team is a reader in its own right.
Reader = User | Team


def holdings(reader: Reader) -> list[Q]:
    """The sets of grants that count for `reader`. Each is one range of an index."""
    if isinstance(reader, Team):
        return [Q(team=reader)]
    held = [Q(person=reader), *(Q(team=pk) for pk in reader.teams.values_list("pk", flat=True))]
    if reader.is_superuser:  # so that the work of someone who has left is not stranded
        held.append(Q(person__in=User.objects.filter(is_active=False), level=Level.OWN))
    return held


def level_of(reader: Reader, configuration_id: int) -> Level:
    grants = Grant.objects.live().filter(Q(*holdings(reader), _connector=Q.OR))
    level = grants.filter(configuration=configuration_id).aggregate(top=Max("level"))["top"] or 0
    return Level(min(level, Level.VIEW) if isinstance(reader, Team) else level)


def configuration_for(
    reader: Reader, pk: int, needed: Level = Level.VIEW
) -> tuple[Configuration, Level]:
    found = Configuration.objects.select_related("owner", "head__author", "approval__revision")
    configuration = get_object_or_404(
        found.defer("approval__frozen", "approval__revision__stored"), pk=pk
    )
    level = level_of(reader, pk)
    if level == Level.NONE:
        raise Http404
    if level < needed:
        who = "its owner" if needed == Level.OWN else "those who can edit it"
        raise PermissionDenied(
            f"Only {who} may do that. This configuration is {configuration.owner}'s."
        )
    return configuration, level


def revision_of(configuration: Configuration, number: int | None) -> Revision:
    if number is None or number == configuration.latest.number:
        return configuration.latest
    found: Revision = get_object_or_404(configuration.revisions, number=number)
    return found
