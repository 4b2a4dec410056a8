"""The filters that the list and the queue share. Each is about one revision's `ListEntry`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from wizard.library.drift.models import TaskLink
from wizard.library.models import ListedJobId, ListedTag, ListEntry

MAX_SEARCH_WORDS = 10
# A filter with fewer matches is quicker to start from than to test row by row.
FEW_MATCHES = 1000
# Tags and regions are suggested from this many of the newest rows. Any other can be typed.
SUGGESTING_ROWS = 500
MAX_SUGGESTIONS = 100


@dataclass(frozen=True, kw_only=True)
class Filters:
    text: str = ""
    tags: tuple[str, ...] = ()  # a revision must have them all
    source: str = ""
    dest: str = ""
    intent: str = ""
    region: str = ""
    job_id: str = ""


class Suggestions(NamedTuple):
    """Both lists start with the most used."""

    tags: list[str]
    regions: list[str]


def passing(filters: Filters, field: str, path: str, *, by_link: bool = False) -> Q:
    """Return the filters as a condition on rows. `path` leads from an entry to a row's `field`.

    With `by_link`, a latest revision is also found by the task that its configuration is linked
    to. That is not for the queue, whose reviewers may see only what was submitted.
    """
    condition = Q()
    for matches in _indexed_matches(filters, by_link=by_link):
        condition &= is_among(field, matches, path)
    if filters.text:
        condition &= _has_a_match(field, _text_matches(filters.text, by_link=by_link), path)
    return condition


def is_among(field: str, matches: QuerySet[Any], path: str) -> Q:
    """Return the condition that a row's `field` is at `path` in one of the `matches`.

    A page is read in the order of an index until it is full. For a rare tag, that would read every
    row, and SQLite cannot tell which tag is rare. So this counts a little way, and then chooses.
    """
    if matches[:FEW_MATCHES].count() < FEW_MATCHES:
        # Without the nulls, a path through another table is an inner join, which an index serves.
        values = matches.filter(**{f"{path}__isnull": False}).values(path)
        return Q(**{f"{field}__in": values})
    return _has_a_match(field, matches, path)


def _has_a_match(field: str, matches: QuerySet[Any], path: str) -> Q:
    return Q(Exists(matches.filter(**{path: OuterRef(field)})))


def _indexed_matches(filters: Filters, *, by_link: bool) -> list[QuerySet[Any]]:
    """Return, for each filter that has an index, the rows that pass it."""
    entries = ListEntry.objects
    matches: list[QuerySet[Any]] = [ListedTag.objects.filter(name=tag) for tag in filters.tags]
    if filters.source:
        matches.append(entries.filter(source=filters.source))
    if filters.dest:
        matches.append(entries.filter(dest=filters.dest))
    if filters.intent:
        matches.append(entries.filter(intent=filters.intent))
    if filters.region:
        in_region = Q(_equal_in_any_case("region", filters.region))
        if by_link:
            in_region |= _is_linked(in_region)
        matches.append(entries.filter(in_region))
    if filters.job_id:
        is_the_job = Q(_equal_in_any_case("job_id", filters.job_id))
        has_the_job = Q(revision__in=ListedJobId.objects.filter(is_the_job).values("revision"))
        if by_link:
            has_the_job |= _is_linked(is_the_job)
        matches.append(entries.filter(has_the_job))
    return matches


def _is_linked(to_task: Q) -> Q:
    """Return the condition that an entry is the latest of a configuration with such a link."""
    return Q(revision__in=TaskLink.objects.filter(to_task).values("configuration__head"))


def _equal_in_any_case(field: str, text: str) -> "Exact[str]":
    """Compare as the field's index is built. Django's `iexact` would not use that index."""
    return Exact(Lower(field), Lower(Value(text)))


def _text_matches(text: str, *, by_link: bool) -> QuerySet[ListEntry]:
    entries = ListEntry.objects.all()
    for word in text.casefold().split()[:MAX_SEARCH_WORDS]:
        has_the_word = Q(search_text__contains=word)
        if by_link:
            has_the_word |= _is_linked(Q(region__contains=word) | Q(job_id__icontains=word))
        entries = entries.filter(has_the_word)
    return entries


def suggestions_from(revision_ids: Iterable[int]) -> Suggestions:
    """Return the tags and regions of these revisions, which the viewer must be allowed to see."""
    tag_counts: Counter[str] = Counter()
    region_counts: Counter[str] = Counter()
    entries = ListEntry.objects.filter(revision__in=revision_ids)
    for tags, region in entries.values_list("tags", "region"):
        tag_counts.update(tags)
        if region:
            region_counts[region.lower()] += 1
    return Suggestions(
        tags=[tag for tag, _ in tag_counts.most_common(MAX_SUGGESTIONS)],
        regions=[region for region, _ in region_counts.most_common(MAX_SUGGESTIONS)],
    )
