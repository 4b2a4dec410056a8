"""One page of the configurations that a reader can see, newest first."""

from dataclasses import dataclass

from django.db.models import Q

from wizard.library.access import Reader, grant_filters
from wizard.library.models import Configuration, Grant

PAGE_SIZE = 25
MAX_SEARCH_WORDS = 10
ARCHIVED = "archived"


@dataclass(frozen=True, kw_only=True)
class Search:
    text: str = ""
    source: str = ""
    dest: str = ""
    state: str = ""
    owner: int | None = None
    team: int | None = None
    before: int | None = None  # where the previous page ended


def page_of(reader: Reader, search: Search) -> tuple[list[Configuration], int | None]:
    """Return the page, and the `before` of the next page if there is one.

    Nothing is counted, so the time does not grow with the number of configurations.
    """
    newest = _newest_matches(reader, search)
    on_page = newest[:PAGE_SIZE]
    next_before = None
    if len(newest) > PAGE_SIZE:
        next_before, _ = on_page[-1]

    ids = [configuration_id for _, configuration_id in on_page]
    configurations = (
        Configuration.objects.filter(pk__in=ids)
        .select_related("owner", "head__author", "approval__revision")
        .defer("head__stored", "approval__frozen", "approval__revision__stored", "search_text")
        .order_by("-head_id")
    )
    return list(configurations), next_before


def sees_any(reader: Reader) -> bool:
    """Return whether the reader can see any configuration at all."""
    live_grants = Grant.objects.live()
    return any(live_grants.filter(each).exists() for each in grant_filters(reader))


def _newest_matches(reader: Reader, search: Search) -> list[tuple[int, int]]:
    """Return the recency and ID of the newest matches: over a page of them, if there are more."""
    matching = Grant.objects.live().filter(_search_filter(search)).order_by("-recency")
    queries = []
    for grant_filter in grant_filters(reader):
        newest_ids = matching.filter(grant_filter).values("pk")[: PAGE_SIZE + 1]
        # SQLite allows no LIMIT directly in a UNION, so each one sits in a subquery.
        newest = Grant.objects.filter(pk__in=newest_ids)
        queries.append(newest.values_list("recency", "configuration"))

    rows, *other_queries = queries
    if other_queries:
        rows = rows.union(*other_queries, all=True)
    distinct_rows = set(rows)  # a reader can hold several grants on one configuration
    return sorted(distinct_rows, reverse=True)


def _search_filter(search: Search) -> Q:
    """Return the search as a filter on grants."""
    wants_archived = search.state == ARCHIVED
    wanted = Q(configuration__archived=wants_archived)
    if search.state and not wants_archived:
        wanted &= Q(configuration__state=search.state)
    if search.source:
        wanted &= Q(configuration__source=search.source)
    if search.dest:
        wanted &= Q(configuration__dest=search.dest)
    if search.owner:
        wanted &= Q(configuration__owner=search.owner)
    if search.team:
        wanted &= Q(configuration__grants__team=search.team)
    if search.before:
        wanted &= Q(recency__lt=search.before)
    words = search.text.casefold().split()
    for word in words[:MAX_SEARCH_WORDS]:
        wanted &= Q(configuration__search_text__contains=word)
    return wanted
