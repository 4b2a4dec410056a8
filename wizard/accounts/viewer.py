"""Who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest

from wizard.accounts.models import User


class SignedInRequest(HttpRequest):
    """The type of a request that has passed `login_required`.

    A view that takes only POST uses `login_required(redirect_field_name=None)`. Otherwise, signing
    in would lead back to its address with a GET.
    """

    user: User


def viewer_of(request: HttpRequest) -> User | None:
    """Return the person who is signed in, or None."""
    if isinstance(request.user, User):
        return request.user
    return None


def signed_in(view: Callable[..., Any]) -> Callable[..., Any]:
    """Hand the view its viewer after the request, or send them to sign in."""

    @wraps(view)
    def with_viewer(request: HttpRequest, **arguments: Any) -> Any:
        return view(request, request.user, **arguments)

    return login_required(with_viewer)
