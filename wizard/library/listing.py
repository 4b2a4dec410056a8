"""One page of the configurations that a reader can see, newest first."""

from dataclasses import dataclass

from django.db.models import Q

from wizard.library.access import Reader, holdings
from wizard.library.models import Configuration, Grant

PAGE = 25
ARCHIVED = "archived"


@dataclass(frozen=True)
class Search:
    text: str = ""
    source: str = ""
    dest: str = ""
    state: str = ""
    owner: int | None = None
    team: int | None = None
    before: int | None = None  # where the previous page ended


def _conditions(search: Search) -> Q:
    archived = search.state == ARCHIVED
    wanted = {
        "source": search.source,
        "dest": search.dest,
        "owner": search.owner,
        "state": not archived and search.state,
        "grants__team": search.team,
    }
    found = Q(configuration__archived=archived)
    found &= Q(**{f"configuration__{name}": value for name, value in wanted.items() if value})
    for word in search.text.casefold().split()[:10]:
        found &= Q(configuration__search_text__contains=word)
    return found & Q(recency__lt=search.before) if search.before else found


def page_of(reader: Reader, search: Search) -> tuple[list[Configuration], int | None]:
    """The page, and the `before` of the next one. It counts nothing, so size does not matter."""
    matching = Grant.objects.live().filter(_conditions(search)).order_by("-recency")
    # SQLite allows no LIMIT directly in a UNION, so each one sits in a subquery.
    first, *rest = (
        Grant.objects.filter(pk__in=matching.filter(held).values("pk")[: PAGE + 1]).values_list(
            "recency", "configuration"
        )
        for held in holdings(reader)
    )
    newest = sorted(set(first.union(*rest, all=True) if rest else first), reverse=True)
    shown = Configuration.objects.filter(pk__in=[pk for _, pk in newest[:PAGE]])
    rows = shown.select_related("owner", "head__author", "approval__revision").defer(
        "head__stored", "approval__frozen", "approval__revision__stored", "search_text"
    )
    return list(rows.order_by("-head_id")), newest[PAGE - 1][0] if len(newest) > PAGE else None


def sees_any(reader: Reader) -> bool:
    return any(Grant.objects.live().filter(held).exists() for held in holdings(reader))
