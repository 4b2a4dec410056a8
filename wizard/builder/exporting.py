"""What the Export page shows."""

from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.text import slugify

from wizard.builder.highlight import highlighted
from wizard.builder.live import MAX_LISTED, item_for
from wizard.engine.draft import Evaluation
from wizard.engine.secrets import references
from wizard.engine.summary import risky_defaults, summary
from wizard.exports import Export, ExportError, Order, export, exports_for


class Panel(NamedTuple):
    kind: Export
    text: str = ""
    notes: tuple[str, ...] = ()
    refusal: str = ""


def order_for(result: Evaluation, data: QueryDict) -> Order:
    names = references(result.document)
    return Order(result, {name: data.get(f"_secret:{name}", "") for name in names})


def file_name(result: Evaluation, kind: Export) -> str:
    return f"{result.format.id}-{slugify(result.route.headline)}{kind.suffix}"


def _panel(kind: Export, order: Order) -> Panel:
    try:
        output = export(kind, order)
    except ExportError as error:
        return Panel(kind, refusal=str(error))
    text = highlighted(output.text) if kind.suffix == ".json" else output.text
    return Panel(kind, text, output.notes)


def export_context(result: Evaluation, data: QueryDict) -> dict[str, Any]:
    order, kinds = order_for(result, data), exports_for(result.format)
    items = [item_for(result, finding) for finding in result.findings[:MAX_LISTED]]
    return {
        "errors": [item for item in items if item.severity == "error"],
        "warnings": [item for item in items if item.severity != "error"],
        "summary": summary(result),
        "risky_defaults": risky_defaults(result),
        "secrets": order.secrets,
        "panels": [] if result.errors else [_panel(kind, order) for kind in kinds.values()],
        "tab": data["_tab"] if data.get("_tab") in kinds else next(iter(kinds)),
    }
