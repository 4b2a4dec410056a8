"""Exports as files to download, and as tabs on a page."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from wizard.builder.highlight import highlighted
from wizard.core.exports.every_export import ExportedText

MEDIA_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


def attachment(text: str, file_name: str) -> HttpResponse:
    extension = file_name.rpartition(".")[2]
    response = HttpResponse(
        text if text.endswith("\n") else f"{text}\n",
        content_type=MEDIA_TYPES.get(extension, "text/plain; charset=utf-8"),
    )
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response


def tabs_context(texts: Iterable[ExportedText], asked_tab: str) -> dict[str, Any]:
    """Return what builder/panels.html needs. The first tab is open unless another was asked for."""
    panels = [_without_launch_notes(_coloured(text)) for text in texts]
    ids = [panel.id for panel in panels]
    return {
        "panels": panels,
        "open_tab": asked_tab if asked_tab in ids else ids[0],
        # The tabs of the document itself say in short what its first command does.
        "first_launching": next((panel for panel in panels if panel.launch), None),
    }


def _without_launch_notes(text: ExportedText) -> ExportedText:
    """The page shows those above the command."""
    if text.launch is None:
        return text
    return text._replace(notes=tuple(note for note in text.notes if note not in text.launch.notes))


def _coloured(text: ExportedText) -> ExportedText:
    if text.suffix != ".json":
        return text
    return text._replace(text=highlighted(text.text))
