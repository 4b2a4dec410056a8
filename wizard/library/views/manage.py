"""The buttons on a configuration's page: copy, step back, archive and share."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from wizard.accounts.models import User, digest_of
from wizard.accounts.viewer import signed_in
from wizard.library import actions
from wizard.library.access import configuration_for, level_of, revision_of
from wizard.library.forms import LinkForm, ShareForm
from wizard.library.models import Level, ShareLink
from wizard.library.views.frame import flash_result


def save_key(request: HttpRequest) -> str:
    """The same for a form that is sent twice, and different for each of its buttons."""
    return digest_of(f"{request.path} {request.POST.get('_key') or secrets.token_hex()}")


@require_POST
@signed_in
def duplicate(request: HttpRequest, viewer: User, pk: int, number: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk)
    revision = revision_of(configuration, number)
    name, note = f"Copy of {configuration.name}"[:120], f"Copied from revision {number} of #{pk}"
    saving = actions.NewRevision(
        revision.content, name, configuration.description, note, revision, save_key(request)
    )
    copy = actions.create(actor=viewer, saving=saving)
    messages.success(request, "This copy is yours, and private until you share it.")
    return redirect(copy.configuration)


@require_POST
@signed_in
def go_back(request: HttpRequest, viewer: User, pk: int, number: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.EDIT)
    revision = revision_of(configuration, number)
    about = (configuration.name, configuration.description, f"Back to revision {number}")
    saving = actions.NewRevision(revision.content, *about, revision, save_key(request))
    seen = request.POST.get("_after", "")
    with flash_result(request, f"Saved a new revision with the content of revision {number}."):
        after = int(seen) if seen.isdecimal() and len(seen) < 10 else 0
        actions.revise(actor=viewer, configuration=configuration, after=after, saving=saving)
    return redirect(configuration)


@require_POST
@signed_in
def archive(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.OWN)
    archived = "restore" not in request.POST
    with flash_result(
        request, "Archived. You can restore it at any time." if archived else "Restored."
    ):
        actions.set_archived(actor=viewer, configuration=configuration, archived=archived)
    return redirect(configuration)


@require_POST
@signed_in
def share(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.OWN)
    form = ShareForm(configuration.owner, request.POST)
    if form.is_valid():
        with flash_result(request, f"Shared with {form.cleaned_data['holder']}."):
            actions.share(actor=viewer, configuration=configuration, **form.cleaned_data)
    else:
        messages.error(request, "Choose a person or a team to share with.")
    return redirect(configuration)


@require_POST
@signed_in
def unshare(request: HttpRequest, viewer: User, pk: int, grant: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.OWN)
    found = get_object_or_404(configuration.grants.exclude(level=Level.OWN), pk=grant)
    with flash_result(request, f"No longer shared with {found}."):
        actions.unshare(actor=viewer, grant=found)
    return redirect(configuration)


@require_POST
@signed_in
def create_link(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.OWN)
    form = LinkForm(request.POST)
    if form.is_valid():
        actions.create_link(actor=viewer, configuration=configuration, expires_at=form.expiry())
        messages.success(request, "The link is ready to copy, under “Who has access”.")
    else:
        messages.error(request, "Choose how long the link lasts.")
    return redirect(configuration)


@require_POST
@signed_in
def revoke_link(request: HttpRequest, viewer: User, pk: int, link: int) -> HttpResponse:
    configuration, _ = configuration_for(viewer, pk, Level.OWN)
    actions.revoke_link(actor=viewer, link=get_object_or_404(configuration.links, pk=link))
    messages.success(request, "The link is revoked, also for those who have used it.")
    return redirect(configuration)


@signed_in
def follow_link(request: HttpRequest, viewer: User, code: str) -> HttpResponse:
    link = get_object_or_404(ShareLink.objects.live(), code=code)
    if level_of(viewer, link.configuration_id) == Level.NONE:
        actions.follow_link(actor=viewer, link=link)
    return redirect(link.configuration)
