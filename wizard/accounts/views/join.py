"""Following a one-time link, to create an account or to set a new password."""

from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from wizard.accounts import actions
from wizard.accounts.access import live_link
from wizard.accounts.forms import JoinForm, NewPasswordForm
from wizard.accounts.models import OneTimeLink
from wizard.accounts.refusal import RefusedError
from wizard.site.errors import error_page


def join_path(secret: str) -> str:
    """Return the join URL. The secret goes in the query string, which is never logged."""
    return f"{reverse('join')}?token={secret}"


def join(request: HttpRequest) -> HttpResponse:
    link = live_link(request.GET.get("token", ""))
    if link is None:
        return _dead_link_page(request)

    data = request.POST if request.method == "POST" else None
    form = NewPasswordForm(link.person, data) if link.person else JoinForm(data)
    context = {"form": form, "link": link}
    if not form.is_valid():
        return render(request, "accounts/join.html", context)

    person = form.save(commit=False)
    try:
        actions.redeem(link=link, person=person)
    except RefusedError:
        return _dead_link_page(request)
    except IntegrityError:
        form.add_error("username", gettext("Someone has just taken this username."))
        return render(request, "accounts/join.html", context)

    login(request, person, "django.contrib.auth.backends.ModelBackend")
    if link.purpose == OneTimeLink.Purpose.FIRST_ADMIN:
        return redirect("people")
    return redirect("configurations")


def _dead_link_page(request: HttpRequest) -> HttpResponse:
    title = gettext("This link does not work")
    return error_page(request, 404, title, str(actions.LINK_IS_SPENT))
