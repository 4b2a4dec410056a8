"""A person's own account: their password and their tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from wizard.accounts import actions
from wizard.accounts.access import tokens_of
from wizard.accounts.forms import ChangePasswordForm, TokenForm
from wizard.accounts.models import Token
from wizard.accounts.viewer import SignedInRequest


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    button = request.POST.get("do")
    password_form = ChangePasswordForm(request.user, request.POST if button == "password" else None)
    token_form = TokenForm(request.user, request.POST if button == "token" else None)

    if password_form.is_valid():
        person = password_form.save(commit=False)
        actions.change_password(actor=person, password_hash=person.password)
        update_session_auth_hash(request, person)
        messages.success(
            request, gettext("Your password is changed, and your other sessions have ended.")
        )
        return redirect("account")

    secret = ""
    if token_form.is_valid():
        secret = actions.create_token(actor=request.user, **token_form.cleaned_data)
        token_form = TokenForm(request.user)

    tokens = tokens_of(request.user).filter(revoked_at=None)
    context = {
        "password_form": password_form,
        "token_form": token_form,
        "tokens": tokens.select_related("team").order_by("pk"),
        "secret": secret,
    }
    return render(request, "accounts/account.html", context)


@require_POST
@login_required(redirect_field_name=None)
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=pk, revoked_at=None)
    actions.revoke_token(actor=request.user, token=token)
    messages.success(request, gettext("The token is revoked."))
    return redirect("account")
