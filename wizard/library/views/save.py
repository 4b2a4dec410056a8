"""Between the wizard and the library: opening a revision there, and saving what comes back."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from wizard.accounts.access import an_admin_exists
from wizard.accounts.models import User
from wizard.accounts.refusal import RefusedError
from wizard.accounts.signin import SignInForm
from wizard.accounts.viewer import SignedInRequest, viewer_of
from wizard.builder.links import address
from wizard.builder.views import edit_page, reads_paste_first, route_page
from wizard.builder.wizard_request import WizardRequest, read_wizard_request
from wizard.builder.workspace import Origin, Workspace
from wizard.core.documents.flatten import flattened
from wizard.core.documents.summary import unknown_key_lines
from wizard.core.secrets import reference_name, references
from wizard.library import actions
from wizard.library.access import configuration_for, revision_of
from wizard.library.compare import compare, compare_revisions
from wizard.library.content import Content, content_of
from wizard.library.forms import SaveForm, SeenRevisionForm
from wizard.library.models import Level, Revision
from wizard.library.views.manage import save_key

logger = logging.getLogger(__name__)


def _opened(revision: Revision) -> WizardRequest:
    configuration, content = revision.configuration, revision.content
    origin = Origin(configuration.pk, revision.number, configuration.name)
    return WizardRequest(content.workspace(origin), content.results[0].format)


def _in_wizard(request: HttpRequest, visit: WizardRequest) -> HttpResponse:
    return route_page(request, visit) if visit.needs_route else edit_page(request, visit)


@login_required
def edit(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    visit = _opened(revision_of(configuration_for(request.user, pk)[0], number))
    if "change" in request.GET:  # this revision becomes the baseline
        visit.workspace.intent, visit.workspace.baselines = "change", {}
    return _in_wizard(request, visit)


def _source(viewer: User, workspace: Workspace) -> tuple[Revision | None, bool]:
    """The revision that the workspace was opened from, and whether the viewer can save over it."""
    if workspace.origin is None:
        return None, False
    try:
        configuration, level = configuration_for(viewer, workspace.origin.configuration)
        revision = revision_of(configuration, workspace.origin.revision)
    except (Http404, PermissionDenied):
        return None, False
    same_product = revision.content.product == workspace.route.product.id
    return revision, same_product and level >= Level.EDIT and not configuration.archived


def _last_look(content: Content) -> dict[str, Any]:
    results = content.all_results
    held = [(r.format, flattened(r.format, r.document)) for r in results]
    blanked = [
        (key, name) for _, values in held for key in values for name in references(values[key])
    ]
    unknown = (line for r in results for line in unknown_key_lines(r) if line.key in r.unknown_keys)
    whole = {key for _, values in held for key in values if reference_name(values[key])}
    return {
        "saved_titles": [result.format.title for result in results if result.document],
        "error_count": len(content.errors),
        "blanked": blanked,
        "unknown": [line for line in unknown if line.key not in whole],
    }


def _save_page(
    request: HttpRequest, visit: WizardRequest, form: SaveForm | None = None, status: int = 200
) -> HttpResponse:
    visit.workspace = workspace = visit.workspace.without_secrets()
    context, viewer = visit.context("save"), viewer_of(request)
    if viewer is None:
        context |= {"form": SignInForm(), "set_up": an_admin_exists()}
        return render(request, "library/save_signed_out.html", context)
    content = content_of(workspace, visit.format)
    source, may_revise = _source(viewer, workspace)
    initial: dict[str, Any] = {"name": str(workspace.route.headline)}
    if source:
        configuration, latest = source.configuration, source.configuration.latest
        initial = {"name": configuration.name, "description": configuration.description}
        context |= {"source": source, "latest": latest, "mine": compare(source.content, content)}
        if may_revise and source != latest:
            context |= {"conflict": True, "theirs": compare_revisions(source, latest)}
    context |= _last_look(content) | {
        "form": form
        or SaveForm(initial=initial | workspace.memo, prefix="memo", use_required_attribute=False),
        "may_revise": may_revise,
        "key": secrets.token_hex(16),
        "confirm_url": address("confirm-save", workspace.route, visit.format),
    }
    return render(request, "library/save.html", context, status=status)


def survives_outage(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """If the database fails, hand the input back. Its key keeps a retry from saving twice."""

    @wraps(view)
    def guarded(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
        try:
            return view(request, product, fmt)
        except (OperationalError, InterfaceError) as error:
            logger.error("A save failed: %s", error)
        request.database_failed = True  # type: ignore[attr-defined]
        visit = read_wizard_request(request, product, fmt)
        visit.workspace = visit.workspace.without_secrets()
        again = {name: request.POST[name] for name in ("_key", "_as") if name in request.POST}
        again |= {f"memo-{name}": text for name, text in visit.workspace.memo.items()}
        context = visit.context("save") | {"again": again, "again_url": request.get_full_path()}
        return render(request, "library/save_failed.html", context, status=503)

    return guarded


@csrf_exempt  # it only shows what would be saved
@reads_paste_first
@survives_outage
def save(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit = read_wizard_request(request, product, fmt)
    return route_page(request, visit) if visit.needs_route else _save_page(request, visit)


@require_POST
@survives_outage
def confirm(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit, viewer = read_wizard_request(request, product, fmt), viewer_of(request)
    if visit.needs_route:
        return route_page(request, visit)
    if viewer is None or visit.notices:  # a notice here means that the draft was damaged
        return _save_page(request, visit)
    source, may_revise = _source(viewer, visit.workspace)
    if source and request.POST.get("_as") == "merge":
        return _in_wizard(request, _on_top(visit, source))
    form = SaveForm(request.POST, prefix="memo", use_required_attribute=False)
    if not form.is_valid():
        return _save_page(request, visit, form)
    saving = actions.NewRevision(
        content_of(visit.workspace, visit.format),
        **form.cleaned_data,
        copied_from=source,
        key=save_key(request),
    )
    try:
        revision = _store(request, viewer, saving, may_revise)
    except RefusedError as refusal:
        if not isinstance(refusal, actions.ConflictError):  # the page shows a conflict itself
            form.add_error(None, str(refusal))
        return _save_page(request, visit, form, status=409)
    messages.success(request, f"Saved as revision {revision.number}.")
    return redirect(revision.configuration)


def _store(
    request: HttpRequest,
    viewer: User,
    saving: actions.NewRevision,
    may_revise: bool,
) -> Revision:
    wish, source = request.POST.get("_as", "new"), saving.copied_from
    if wish == "new":
        return actions.create(actor=viewer, saving=saving)
    if not (source and may_revise):
        raise RefusedError("You can no longer change the original. You can still save a copy.")
    # "over:N" is the choice to replace revision N, made on the page that showed the conflict.
    seen = SeenRevisionForm({"revision": wish.removeprefix("over:")})
    after = seen.number() if seen.is_valid() else source.number
    if source.number == after:
        saving = replace(saving, copied_from=None)
    return actions.revise(
        actor=viewer, configuration=source.configuration, after=after, saving=saving
    )


def _on_top(mine: WizardRequest, source: Revision) -> WizardRequest:
    """The latest revision, with the edits that were made to `source`."""
    latest, started = source.configuration.latest, source.content.workspace()
    merged, workspace = _opened(latest), mine.workspace
    for name, edits in workspace.edits.items():
        untouched = started.edits.get(name, {})
        own = {
            key: edits.get(key, "")
            for key in (*edits, *untouched)
            if edits.get(key) != untouched.get(key)
        }
        merged.workspace.edits[name] = merged.workspace.edits.get(name, {}) | own
    if workspace.route.values != started.route.values:
        merged.workspace.route = workspace.route
    if workspace.intent != started.intent:
        merged.workspace.intent = workspace.intent
    if workspace.intent == "change":  # it still changes the task as that was when it began
        merged.workspace.baselines = workspace.opened | workspace.baselines
    saved = {"name": source.name, "description": source.description}
    merged.workspace.memo = {k: text for k, text in workspace.memo.items() if text != saved.get(k)}
    notice = f"This is revision {latest.number} with your changes on top. Check it, then save."
    return WizardRequest(merged.workspace, mine.format, [notice])
