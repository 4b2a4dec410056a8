"""What the Export page shows."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.text import slugify

from wizard.builder.forms import ParametersForm
from wizard.builder.highlight import highlighted
from wizard.builder.live import MAX_LISTED, item_for
from wizard.builder.workspace import Workspace
from wizard.engine.change import undo_of
from wizard.engine.diff import differences
from wizard.engine.draft import Evaluation
from wizard.engine.evaluate import evaluate
from wizard.engine.secrets import references
from wizard.engine.summary import risky_defaults, summary
from wizard.exports import Export, ExportError, Order, export, exports_for


class Panel(NamedTuple):
    kind: Export
    text: str = ""
    notes: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    refusal: str = ""


def order_for(workspace: Workspace, result: Evaluation, data: QueryDict) -> Order:
    undo = data.get("_undo") == "yes" and can_undo(result)
    names = references(undo_of(result).document if undo else result.outgoing)
    secrets = {name: data.get(f"_secret:{name}", "") for name in names}
    return Order(result, secrets, evaluate(workspace.draft(result.format.product.details)), undo)


def can_undo(result: Evaluation) -> bool:
    return result.draft.intent == "change" and result.draft.opened is not None


def _schema_url(result: Evaluation) -> str:
    query = urlencode({"format": result.format.id, **result.route.values}, safe=",")
    return f"{reverse('api:schema')}?{query}"


def file_name(result: Evaluation, kind: Export) -> str:
    return f"{result.format.id}-{slugify(result.route.headline)}{kind.suffix}"


def panel_for(kind: Export, order: Order) -> Panel:
    try:
        output = export(kind, order)
    except ExportError as error:
        said = (f"{f.key}: {f.message}" if f.key else f.message for f in error.findings[:5])
        return Panel(kind, refusal=" ".join(said))
    text = highlighted(output.text) if kind.suffix == ".json" else output.text
    return Panel(kind, text, output.notes, output.details)


def export_context(order: Order, data: QueryDict) -> dict[str, Any]:
    result, details = order.result, order.details
    kinds, mirror = exports_for(result.format), result.format.product.mirror
    items = [item_for(result, finding) for finding in result.findings[:MAX_LISTED]]
    panels = [] if result.errors else [panel_for(kind, order) for kind in kinds.values()]
    used = {key for panel in panels for key in panel.details}
    asking = details and (used or details.errors)
    return {
        "errors": [item for item in items if item.severity == "error"],
        "warnings": [item for item in items if item.severity != "error"],
        "summary": summary(result),
        "risky_defaults": risky_defaults(result),
        "secrets": order.secrets,
        "panels": panels,
        "tab": data["_tab"] if data.get("_tab") in kinds else next(iter(kinds)),
        "details": details and asking and ParametersForm(details, None if details.errors else used),
        "undo": order.undo,
        "changes": can_undo(result)
        and differences(result.format, result.draft.opened, result.document),
        "mirror": mirror if mirror and mirror.when.holds(result.route.state) else None,
        "schema_url": _schema_url(result),
    }
