"""Joining, one's own account and tokens, and an admin's invitations."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from wizard.accounts import actions, forms
from wizard.accounts.audit import RefusedError, record
from wizard.accounts.models import OneTimeLink, Token, User
from wizard.accounts.viewer import admin_only, signed_in
from wizard.site.addresses import absolute
from wizard.site.errors import error_page


def join_path(secret: str) -> str:
    """In the query, which is never logged."""
    return f"{reverse('join')}?token={secret}"


def join(request: HttpRequest) -> HttpResponse:
    link = actions.live_link(request.GET.get("token", ""))
    if link is None:
        return error_page(request, 404, "This link does not work", actions.SPENT)
    data = request.POST if request.method == "POST" else None
    form = forms.NewPasswordForm(link.person, data) if link.person else forms.JoinForm(data)
    if form.is_valid():
        person = form.save(commit=False)
        try:
            actions.redeem(link=link, person=person)
        except RefusedError as refusal:
            return error_page(request, 404, "This link does not work", str(refusal))
        except IntegrityError:
            form.add_error("username", "Someone has just taken this username.")
        else:
            login(request, person, "django.contrib.auth.backends.ModelBackend")
            return redirect(
                "people" if link.purpose == link.Purpose.FIRST_ADMIN else "configurations"
            )
    return render(request, "accounts/join.html", {"form": form, "link": link})


def _tokens(viewer: User) -> QuerySet[Token]:
    held = Q(person=viewer) | Q(team__in=forms.teams_of(viewer))
    return Token.objects.filter(held, revoked_at=None).select_related("team").order_by("pk")


@signed_in
def account(request: HttpRequest, viewer: User) -> HttpResponse:
    doing = request.POST.get("do")
    password = forms.ChangePasswordForm(viewer, request.POST if doing == "password" else None)
    token = forms.TokenForm(viewer, request.POST if doing == "token" else None)
    context: dict[str, Any] = {"password_form": password, "token_form": token}
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        record(viewer, "changed the password of", viewer)
        messages.success(request, "Your password is changed, and your other sessions have ended.")
        return redirect("account")
    if token.is_valid():
        secret = actions.create_token(actor=viewer, **token.cleaned_data)
        context |= {"secret": secret, "token_form": forms.TokenForm(viewer)}
    return render(request, "accounts/account.html", context | {"tokens": _tokens(viewer)})


@require_POST
@signed_in
def revoke_token(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    actions.revoke_token(actor=viewer, token=get_object_or_404(_tokens(viewer), pk=pk))
    messages.success(request, "The token is revoked.")
    return redirect("account")


def _people_page(
    request: HttpRequest, form: forms.InviteForm, secret: str = "", about: str = ""
) -> HttpResponse:
    context = {
        "form": form,
        "people": User.objects.prefetch_related("teams"),
        "links": OneTimeLink.objects.live().exclude(created_by=None).select_related("person"),
        "secret": secret and absolute(request, join_path(secret)),
        "about": about,
    }
    return render(request, "accounts/people.html", context)


@admin_only
def people(request: HttpRequest, viewer: User) -> HttpResponse:
    form = forms.InviteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _people_page(request, form)
    secret = actions.invite(actor=viewer, **form.cleaned_data)
    about = f"Send this to {form.cleaned_data['label']}. It works once, within 7 days."
    return _people_page(request, forms.InviteForm(), secret, about)


@require_POST
@admin_only
def reset_password(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_active=True)
    secret = actions.offer_reset(actor=viewer, person=person)
    about = f"With this, {person} can set a new password. It works once, within a day."
    return _people_page(request, forms.InviteForm(), secret, about)


@require_POST
@admin_only
def cancel_link(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    actions.cancel_link(actor=viewer, link=get_object_or_404(OneTimeLink.objects.live(), pk=pk))
    messages.success(request, "The link is cancelled.")
    return redirect("people")
