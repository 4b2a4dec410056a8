"""What the pages of one configuration share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest

from wizard.accounts.refusal import RefusedError
from wizard.builder.highlight import highlighted
from wizard.builder.live import MAX_LISTED, Item, item_for
from wizard.builder.workspace import INTENT_LABELS
from wizard.core.documents.difference import Difference, against_baseline
from wizard.core.documents.summary import Line, risky_defaults, summary, unknown_key_lines
from wizard.core.findings import RANK
from wizard.core.jsontext import pretty
from wizard.library.content import Content
from wizard.library.models import Configuration, Level, Revision


class Explained(NamedTuple):
    title: str
    lines: list[Line]
    others: list[Line]
    changes: list[Difference]  # against the baseline
    in_full: str


def frame(
    configuration: Configuration, level: Level, tab: str, revision: Revision | None = None
) -> dict[str, Any]:
    revision = revision or configuration.latest
    return {
        "configuration": configuration,
        "revision": revision,
        "is_latest": revision.pk == configuration.head_id,
        "route": revision.content.route,
        "intent": INTENT_LABELS[revision.content.intent],
        "may_edit": level >= Level.EDIT and not configuration.archived,
        "is_owner": level == Level.OWN,
        "tab": tab,
    }


def explained(revision: Revision) -> dict[str, Any]:
    """The revision in plain words, with what today's catalog finds in it."""
    content: Content = revision.content
    results = content.all_results
    found: list[Item] = [item_for(r, f) for r in results for f in r.findings[:MAX_LISTED]]
    found += [Item("error", "Route", str(why), "", ()) for why in content.route.refused.values()]
    stated = {key.rpartition("/")[2] for result in results for key in result.values}
    risky = (line for result in content.results for line in risky_defaults(result))
    return {
        "findings": sorted(dict.fromkeys(found), key=lambda item: RANK[item.severity]),
        "risky_defaults": {
            line.label: line for line in risky if line.key.rpartition("/")[2] not in stated
        }.values(),
        "documents": [
            Explained(
                result.format.title,
                summary(result),
                unknown_key_lines(result),
                against_baseline(result),
                highlighted(pretty(result.document)),
            )
            for result in results
            if result.document
        ],
        "catalog_changed": revision.catalog_version != content.route.product.vendor.rules_version,
    }


@contextmanager
def flash_result(request: HttpRequest, success: str) -> Iterator[None]:
    """Say on the next page that the action was done, or why it was not."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)
