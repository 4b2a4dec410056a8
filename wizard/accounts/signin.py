"""Signing in. A draft that is on its way to being saved rides along in the form."""

from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext

from wizard.accounts.access import an_admin_exists
from wizard.accounts.models import User, digest_of

DRAFT_FIELDS = ("_draft", "_parked", "_format")


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name that django-axes counts failures under.

    It is hashed, because people sometimes type their password into the name's box.
    """
    typed = (credentials or request.POST).get("username", "")
    return digest_of(User.normalize_username(typed))


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """Answer 429 with the form, which already says why and may hold a draft."""
    response.status_code = 429
    response["Retry-After"] = "900"
    return response


class SignInForm(AuthenticationForm):
    def clean_username(self) -> Any:
        return User.normalize_username(self.cleaned_data["username"])

    def get_invalid_login_error(self) -> ValidationError:
        if getattr(self.request, "axes_locked_out", False):
            return ValidationError(gettext("Too many wrong passwords. Try again in 15 minutes."))
        return ValidationError(
            gettext("That username and password do not match an active account.")
        )


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        posted = self.request.POST
        carried = {name: posted[name] for name in DRAFT_FIELDS if name in posted}
        return super().get_context_data(**context, carried=carried, set_up=an_admin_exists())

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        if "_draft" in self.request.POST:
            # The browser repeats this POST at the Save page, so the draft arrives there.
            return HttpResponseRedirect(self.get_success_url(), preserve_request=True)
        return response
