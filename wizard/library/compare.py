"""What differs between two revisions: route, intent, documents, baselines and details."""

from collections.abc import Iterator
from typing import NamedTuple

from wizard.builder.workspace import INTENT_LABELS
from wizard.core.catalog.model import Format, Json
from wizard.core.documents.difference import Difference, differences
from wizard.core.documents.flatten import container_of
from wizard.core.paths import ABSENT
from wizard.core.quoting import shortened
from wizard.library.content import Content
from wizard.library.models import Revision


class Part(NamedTuple):
    title: str
    differences: list[Difference]
    format: Format | None = None


def _route_of(content: Content | None) -> dict[str, tuple[str, Json]]:
    if content is None:
        return {}
    facts = content.route.product.facts
    said = {
        name: (facts[name].label if name in facts else "", value)
        for name, value in content.facts.items()
    }
    return said | {"intent": ("Intent", INTENT_LABELS[content.intent])}


def compare(before: Content | None, after: Content) -> list[Part]:
    old, new = _route_of(before), _route_of(after)
    route = [
        Difference(name, label, old.get(name, ("", ABSENT))[1], new.get(name, ("", ABSENT))[1])
        for name, (label, _) in (old | new).items()
        if old.get(name) != new.get(name)
    ]
    parts, product = (
        [Part("Route" if after.route.product.facts else "Task", route)],
        after.route.product,
    )
    for name, fmt in product.formats.items():
        found = differences(fmt, before and before.documents.get(name), after.documents.get(name))
        parts.append(Part(fmt.title, found, fmt))
        found = differences(fmt, before and before.asides.get(name), after.asides.get(name))
        parts.append(Part("Only for checks, and not sent", found))
        # Another baseline makes another change go out, even of the same document.
        if before and name in before.baselines and name in after.baselines:
            found = differences(fmt, before.baselines[name], after.baselines[name])
            parts.append(Part(f"Baseline of {fmt.title}", found))
    parts.append(
        Part("Details", differences(product.details, before and before.details, after.details))
    )
    return [part for part in parts if part.differences]


def compare_revisions(before: Revision | None, after: Revision) -> list[Part]:
    """`compare`, and any change of name or description."""
    texts = (
        [(name, getattr(before, name), getattr(after, name)) for name in ("name", "description")]
        if before
        else []
    )
    about = [
        Difference(name, "", old or ABSENT, new or ABSENT) for name, old, new in texts if old != new
    ]
    return [Part("About", about)] * bool(about) + compare(
        before.content if before else None, after.content
    )


def modifications(before: Revision | None, after: Revision) -> Iterator[dict[str, str]]:
    """Rows for the modification history. An entry is listed under its module."""
    for part in compare_revisions(before, after):
        for each in part.differences:
            module, parameter = part.title, each.key
            entries = part.format and container_of(part.format, each.key).entries
            scope, _, name = each.key.rpartition("/")
            if entries and (known := entries.scopes.get(scope.rpartition("/")[2])):
                module, parameter = f"{part.title} {known.name}: {known.label}", name
            old, new = each.texts
            yield {"module": module, "parameter": shortened(parameter, 200), "old": old, "new": new}
