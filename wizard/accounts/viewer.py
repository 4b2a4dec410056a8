"""Who is asking."""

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
