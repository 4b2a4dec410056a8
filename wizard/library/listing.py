"""One page of the configurations that a reader can see, newest first."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from wizard.core.drift_reports import DriftState
from wizard.library.access import Reader, grant_filters, grants_of
from wizard.library.drift.filters import in_drift_state
from wizard.library.drift.finding import passing_with_links
from wizard.library.filters import (
    FEW_MATCHES,
    SUGGESTING_ROWS,
    Filters,
    Suggestions,
    is_among,
    suggestions_from,
)
from wizard.library.models import Configuration, Grant
from wizard.library.rule_standing import breaking, stamped_rules_in_force

PAGE_SIZE = 25
ARCHIVED = "archived"


@dataclass(frozen=True, kw_only=True)
class Search:
    filters: Filters = field(default_factory=Filters)
    state: str = ""
    owner: int | None = None
    team: int | None = None
    breaks_rules: bool = False  # call `catch_up` first, or some may be missed
    drift: str = ""  # a DriftState
    before: int | None = None  # where the previous page ended


def page_of(reader: Reader, search: Search) -> tuple[list[Configuration], int | None]:
    """Return the page, and the `before` of the next page if there is one.

    Nothing is counted, so the time does not grow with the number of configurations.
    """
    newest = _newest_matches(reader, _search_filter(search), PAGE_SIZE + 1)
    on_page = newest[:PAGE_SIZE]
    next_before = None
    if len(newest) > PAGE_SIZE:
        next_before, _ = on_page[-1]

    ids = [configuration_id for _, configuration_id in on_page]
    configurations = (
        Configuration.objects.filter(pk__in=ids)
        .select_related("owner", "head__author", "head__listed", "approval__revision__listed")
        .select_related("task_link", "drift_report__reported_by")
        .defer("head__stored", "head__listed__search_text")
        .defer("approval__frozen", "approval__revision__stored")
        .defer("approval__revision__listed__search_text")
        .order_by("-head_id")
    )
    return list(configurations), next_before


class DriftedCount(NamedTuple):
    number: int
    may_be_more: bool


def count_drifted(reader: Reader) -> DriftedCount:
    """Count what the filter "Drifted" would give the reader, from a bounded number of rows."""
    drifted = in_drift_state(DriftState.DRIFTED)
    candidates = list(drifted.values_list("pk", flat=True)[:FEW_MATCHES])
    may_be_more = len(candidates) == FEW_MATCHES
    if may_be_more:  # those may all be other people's
        newest = _newest_matches(reader, Q(), SUGGESTING_ROWS)[:SUGGESTING_ROWS]
        own = drifted.filter(pk__in=[configuration_id for _, configuration_id in newest])
        candidates += own.values_list("pk", flat=True)
    if not candidates:
        return DriftedCount(0, may_be_more=False)
    grants = grants_of(reader).filter(configuration=OuterRef("pk"))
    visible = Configuration.objects.filter(Exists(grants), pk__in=candidates, archived=False)
    return DriftedCount(visible.count(), may_be_more)


def sees_any(reader: Reader) -> bool:
    """Return whether the reader can see any configuration at all."""
    live_grants = Grant.objects.live()
    return any(live_grants.filter(each).exists() for each in grant_filters(reader))


def suggestions_for(reader: Reader) -> Suggestions:
    """Return the tags and regions of the newest configurations that the reader can see."""
    newest = _newest_matches(reader, Q(), SUGGESTING_ROWS)[:SUGGESTING_ROWS]
    return suggestions_from([revision_id for revision_id, _ in newest])


def _newest_matches(reader: Reader, wanted: Q, count: int) -> list[tuple[int, int]]:
    """Return the recency and ID of the newest matches: at least `count`, if there are so many."""
    matching = Grant.objects.live().filter(wanted).order_by("-recency")
    queries = []
    for grant_filter in grant_filters(reader):
        newest_ids = matching.filter(grant_filter).values("pk")[:count]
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
    if search.owner:
        wanted &= Q(configuration__owner=search.owner)
    if search.team:
        wanted &= Q(configuration__grants__team=search.team)
    if search.breaks_rules:
        wanted &= is_among("configuration", breaking(stamped_rules_in_force()), "pk")
    if search.drift:
        wanted &= is_among("configuration", in_drift_state(search.drift), "pk")
    if search.before:
        wanted &= Q(recency__lt=search.before)
    return wanted & passing_with_links(search.filters)
