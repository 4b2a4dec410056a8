"""The People page, where an admin invites people and resets passwords."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from wizard.accounts import actions
from wizard.accounts.forms import InviteForm
from wizard.accounts.models import OneTimeLink, User
from wizard.accounts.viewer import SignedInRequest
from wizard.accounts.views.join import join_path
from wizard.site.addresses import absolute


@login_required
def people(request: SignedInRequest) -> HttpResponse:
    _hide_unless_admin(request)
    form = InviteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _people_page(request, form)
    secret = actions.invite(actor=request.user, **form.cleaned_data)
    about = gettext("Send this to %(label)s. It works once, within 7 days.")
    about %= {"label": form.cleaned_data["label"]}
    return _people_page(request, InviteForm(), secret=secret, about=about)


@require_POST
@login_required(redirect_field_name=None)
def reset_password(request: SignedInRequest, pk: int) -> HttpResponse:
    _hide_unless_admin(request)
    person = get_object_or_404(User, pk=pk, is_active=True)
    secret = actions.offer_reset(actor=request.user, person=person)
    about = gettext("With this, %(person)s can set a new password. It works once, within a day.")
    about %= {"person": person}
    return _people_page(request, InviteForm(), secret=secret, about=about)


@require_POST
@login_required(redirect_field_name=None)
def cancel_link(request: SignedInRequest, pk: int) -> HttpResponse:
    _hide_unless_admin(request)
    link = get_object_or_404(OneTimeLink.objects.live(), pk=pk)
    actions.cancel_link(actor=request.user, link=link)
    messages.success(request, gettext("The link is cancelled."))
    return redirect("people")


def _hide_unless_admin(request: SignedInRequest) -> None:
    if not request.user.is_superuser:
        raise Http404


def _people_page(
    request: HttpRequest, form: InviteForm, *, secret: str = "", about: str = ""
) -> HttpResponse:
    """Draw the page. With a `secret`, it shows that new link once, and `about` explains it."""
    # The server made the first-admin links, and they no longer work.
    open_links = OneTimeLink.objects.live().exclude(created_by=None)
    context = {
        "form": form,
        "people": User.objects.prefetch_related("teams"),
        "links": open_links.select_related("person"),
        "secret": absolute(request, join_path(secret)) if secret else "",
        "about": about,
    }
    return render(request, "accounts/people.html", context)
