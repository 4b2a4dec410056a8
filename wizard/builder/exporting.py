"""What the Export page shows."""

from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from wizard.builder.forms import ParametersForm
from wizard.builder.highlight import highlighted
from wizard.builder.live import MAX_LISTED, item_for
from wizard.builder.workspace import Workspace
from wizard.core.documents.change import can_undo, undo_of
from wizard.core.documents.difference import against_baseline
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.evaluate import evaluate
from wizard.core.documents.summary import risky_defaults, summary
from wizard.core.exports.base import Export, ExportError, ExportRequest, Pair
from wizard.core.exports.export import export, exports_for
from wizard.core.secrets import references

MEDIA = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


class Text(NamedTuple):
    """One export, or why there is none. Approvals store these members by name."""

    id: str
    title: str
    suffix: str
    runnable: bool
    text: str = ""
    notes: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    pairs: tuple[Pair, ...] = ()
    refusal: str = ""


def order_for(workspace: Workspace, result: Evaluation, data: QueryDict) -> ExportRequest:
    undo = data.get("_undo") == "yes" and can_undo(result)
    names = references(undo_of(result).document if undo else result.outgoing)
    secrets = {name: data.get(f"_secret:{name}", "") for name in names}
    return ExportRequest(
        result, secrets, evaluate(workspace.draft(result.format.product.details)), undo
    )


def _schema_url(result: Evaluation) -> str:
    query = urlencode({"format": result.format.id, **result.route.values}, safe=",")
    return f"{reverse('api:schema')}?{query}"


def file_name(result: Evaluation, kind: Export) -> str:
    return f"{result.format.id}-{slugify(str(result.route.headline))}{kind.suffix}"


def attachment(text: str, name: str) -> HttpResponse:
    media = MEDIA.get(name.rpartition(".")[2], "text/plain; charset=utf-8")
    disposition = content_disposition_header(True, name)
    whole = text if text.endswith("\n") else f"{text}\n"
    return HttpResponse(whole, media, headers={"Content-Disposition": disposition})


def text_of(kind: Export, order: ExportRequest) -> Text:
    blank = Text(kind.id, kind.title, kind.suffix, kind.runnable)
    try:
        return blank._replace(**export(kind, order)._asdict())
    except ExportError as error:
        return blank._replace(refusal=error.summary)


def coloured(text: Text) -> Text:
    return text._replace(text=highlighted(text.text)) if text.suffix == ".json" else text


def open_tab(data: QueryDict, tabs: Collection[str]) -> str:
    asked = data.get("_tab", "")
    return asked if asked in tabs else next(iter(tabs))


def export_context(order: ExportRequest, data: QueryDict) -> dict[str, Any]:
    result, details = order.result, order.details
    kinds, mirror = exports_for(result.format), result.format.product.mirror
    items = [item_for(result, finding) for finding in result.findings[:MAX_LISTED]]
    panels = [] if result.errors else [coloured(text_of(kind, order)) for kind in kinds.values()]
    used = {key for panel in panels for key in panel.details}
    asking = details and (used or details.errors)
    return {
        "errors": [item for item in items if item.severity == "error"],
        "warnings": [item for item in items if item.severity != "error"],
        "summary": summary(result),
        "risky_defaults": risky_defaults(result),
        "secrets": order.secrets,
        "panels": panels,
        "open_tab": open_tab(data, kinds),
        "details": details and asking and ParametersForm(details, None if details.errors else used),
        "undo": order.undo,
        "changes": against_baseline(result),
        "mirror": mirror if mirror and mirror.when.holds(result.route.state) else None,
        "schema_url": _schema_url(result),
    }
