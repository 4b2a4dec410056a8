"""Reads a request into the workspace that it is about. Every page of the wizard starts here."""

from dataclasses import dataclass, field
from typing import Any

from django.http import Http404, HttpRequest

from wizard.builder.form_state import posted_edits
from wizard.builder.links import address, open_link
from wizard.builder.workspace import INTENT_LABELS, INTENTS, Workspace, load_workspace
from wizard.core.catalog.model import Format
from wizard.core.findings import Finding
from wizard.core.route import make_route
from wizard.vendors import product


@dataclass
class WizardRequest:
    workspace: Workspace
    format: Format
    notices: list[str] = field(default_factory=list)
    pasted: list[Finding] = field(default_factory=list)  # what the paste box made of its text

    @property
    def needs_route(self) -> bool:
        """An opened document can be worked on with a partial route; a new one cannot."""
        route = self.workspace.route
        return bool(route.refused) or not (route.complete or self.workspace.opened)

    def context(self, step: str) -> dict[str, Any]:
        """What the frame around every step needs."""
        workspace, fmt = self.workspace, self.format
        route, page = workspace.route, None if step == "route" else fmt
        offered = {"none": bool(workspace.opened), "create": True, "change": route.product.changes}
        return {
            "step": step,
            "workspace": workspace,
            "route": route,
            "format": fmt,
            "intents": [
                (name, intent, INTENT_LABELS[intent])
                for name, intent in INTENTS.items()
                if offered[name]
            ],
            "notices": self.notices,
            "draft": workspace.dumps(),
            "safe_draft": workspace.without_secrets().dumps(),
            "address": address(step, route, page),
            "urls": {
                "route": address("route", route),
                "main": address("edit", route, route.product.main_format),
                **{
                    name: address(name, route, fmt)
                    for name in ("edit", "check", "explain", "export", "link", "save")
                },
            },
            "format_tabs": [
                (each, address(step, route, each))
                for each in (
                    route.product.formats.values() if step not in ("route", "save") else ()
                )
            ],
        }


def read_wizard_request(
    request: HttpRequest, product_name: str, format_name: str | None = None
) -> WizardRequest:
    """The route comes from the address; the values from the form or, on a GET, from a link."""
    found = product(product_name)
    fmt = found.formats.get(format_name or request.POST.get("_format", ""))
    if format_name and fmt is None:
        raise Http404
    fmt = fmt or found.main_format
    route = make_route(found, request.GET.dict())
    if request.method != "POST":
        workspace, notices = open_link(route, request.GET)
        return WizardRequest(workspace, fmt, notices)
    try:
        visit = WizardRequest(load_workspace(route, request.POST.get("_draft", "")), fmt)
    except ValueError:
        visit = WizardRequest(
            Workspace(route), fmt, ["The draft that came with this form was damaged."]
        )
    for name in request.POST:
        if name.startswith("memo-"):
            visit.workspace.memo[name.removeprefix("memo-")] = str(request.POST[name])
    if shown := found.forms.get(request.POST.get("_fields", "")):
        visit.workspace.edits[shown.id] = posted_edits(visit.workspace.draft(shown), request.POST)
    return visit
