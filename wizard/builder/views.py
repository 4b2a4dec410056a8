"""Start, Route, Parameters and Export.

These views store nothing and act for nobody, so they need no CSRF token. A form therefore keeps
working with cookies off, and after its user signs in or out in another tab.
"""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from wizard.builder.draft_commands import apply_actions
from wizard.builder.exporting import attachment, export_context, file_name, order_for
from wizard.builder.forms import ParametersForm
from wizard.builder.links import MAX_LINK, address, link_for
from wizard.builder.live import live_context, other_keys, preview
from wizard.builder.route_form import posted_route, questions
from wizard.builder.wizard_request import WizardRequest, read_wizard_request
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.evaluate import evaluate
from wizard.core.documents.summary import risky_defaults, summary, unknown_key_lines
from wizard.core.exports.base import ExportError
from wizard.core.exports.export import export, exports_for
from wizard.core.findings import errors_in
from wizard.core.quoting import listed
from wizard.core.route import make_route
from wizard.site.addresses import absolute
from wizard.vendors import products


def offers() -> list[dict[str, object]]:
    """What Start offers for each product."""
    return [
        {
            "product": product,
            "url": address("route", make_route(product, {})),
            "examples": [
                (each, address("edit", make_route(product, each.route), product.main_format))
                for each in product.examples
            ],
        }
        for product in products()
    ]


def reads_paste_first(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that leaves the form: text still in the paste box must not be lost."""

    @wraps(view)
    def guarded(request: HttpRequest, product: str, **rest: str) -> HttpResponse:
        if not request.POST.get("_paste", "").strip():
            return view(request, product, **rest)
        visit = read_wizard_request(request, product, rest.get("fmt"))
        visit.notices.append("There was text in the paste box. Check what came of it, then go on.")
        return _acted_on(request, visit)

    return guarded


@csrf_exempt
@reads_paste_first
def choose_route(request: HttpRequest, product: str) -> HttpResponse:
    visit = read_wizard_request(request, product)
    workspace = visit.workspace
    if "_asked" in request.POST:
        workspace.route = posted_route(workspace.route.product, request.POST)
    skipping = "_skip" in request.POST and workspace.opened
    if skipping:
        workspace.route = make_route(workspace.route.product, {})
    route = workspace.route
    leaving = "_next" in request.POST or not route.product.facts
    if skipping or (leaving and route.complete and not route.refused):
        # 307 sends the draft on, to an address that holds the route.
        return HttpResponseRedirect(address("edit", route, visit.format), preserve_request=True)
    return route_page(request, visit, insist=leaving)


def route_page(request: HttpRequest, visit: WizardRequest, insist: bool = True) -> HttpResponse:
    context = {"questions": questions(visit.workspace.route), "insist": insist}
    return render(request, "builder/route.html", visit.context("route") | context)


def _evaluated(visit: WizardRequest) -> Evaluation:
    result = evaluate(visit.workspace.draft(visit.format))
    asked, visit.workspace.route = visit.workspace.route, result.route
    if asked.complete and asked.values != result.route.values:
        keys = listed(key for key in visit.format.implying if key in result.values)
        visit.notices.append(
            f"The route follows the document's {keys}. For another route, change that value first."
        )
    return result


@csrf_exempt
def edit(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    return _acted_on(request, read_wizard_request(request, product, fmt))


def _acted_on(request: HttpRequest, visit: WizardRequest) -> HttpResponse:
    apply_actions(visit, request.POST)
    if visit.needs_route:
        return route_page(request, visit)
    return edit_page(request, visit, read_paste=True)


def edit_page(
    request: HttpRequest, visit: WizardRequest, read_paste: bool = False, **extra: object
) -> HttpResponse:
    result = _evaluated(visit)
    context = visit.context("edit") | live_context(result) | extra
    # Text that was read has left the box. Any other stays, to be corrected.
    read = read_paste and not errors_in(visit.pasted)
    context |= {
        "pasted": visit.pasted,
        "paste_text": "" if read else request.POST.get("_paste", ""),
    }
    context |= {
        "form": ParametersForm(result),
        "others": other_keys(result),
        "insist": "_insist" in request.POST,
    }
    return render(request, "builder/edit.html", context)


@csrf_exempt
@require_POST
def check(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    """The live check: messages, the preview and which fields show. It draws no field."""
    visit = read_wizard_request(request, product, fmt)
    result = evaluate(visit.workspace.draft(visit.format))
    context = live_context(result) | {"safe_draft": visit.workspace.without_secrets().dumps()}
    if result.draft.opened:
        context |= {"others": other_keys(result), "resend_others": True}
    return HttpResponse(render_to_string("builder/edit.html#live", context))


@csrf_exempt
@require_POST
def link(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit = read_wizard_request(request, product, fmt)
    url = absolute(request, link_for(visit.workspace, visit.format))
    context = {"link": url if len(url) <= MAX_LINK else "", "link_length": len(url)}
    if HtmxDetails(request) or visit.needs_route:
        return render(request, "builder/link.html", context)
    return edit_page(request, visit, False, **context)


@csrf_exempt
@reads_paste_first
def export_page(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit = read_wizard_request(request, product, fmt)
    apply_actions(visit, request.POST)
    if visit.needs_route:
        return route_page(request, visit)
    result = _evaluated(visit)
    order = order_for(visit.workspace, result, request.POST)
    if kind := exports_for(visit.format).get(request.POST.get("_download", "")):
        try:
            output = export(kind, order)
        except ExportError:
            pass  # the page says why
        else:
            return attachment(output.text, "undo-" * order.undo + file_name(result, kind))
    context = visit.context("export") | export_context(order, request.POST)
    context["sends_something"] = bool(result.outgoing)
    if result.errors:
        context["preview"] = preview(result)
    return render(request, "builder/export.html", context)


@csrf_exempt
@reads_paste_first
def explain(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit = read_wizard_request(request, product, fmt)
    apply_actions(visit, request.POST)
    if visit.needs_route:
        return route_page(request, visit)
    result = _evaluated(visit)
    context = {
        "summary": summary(result),
        "risky_defaults": risky_defaults(result),
        "others": unknown_key_lines(result),
    }
    return render(request, "builder/explain.html", visit.context("explain") | context)
