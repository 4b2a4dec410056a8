"""Who is asking, and in which time zone."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from wizard.accounts.models import User
from wizard.core.values.timestamp import zone_names

View = Callable[..., Any]


def viewer_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and isinstance(user, User) else None


def zone_named(name: str) -> ZoneInfo:
    return ZoneInfo(zone_names().get(name.lower(), "UTC"))


def signed_in(view: View) -> View:
    """Hand the view its viewer after the request, or send them to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        viewer = viewer_of(request)
        if viewer is None:
            # The address of a POST may not answer a GET.
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        with timezone.override(zone_named(request.COOKIES.get("zone", ""))):
            return view(request, viewer, **arguments)

    return guarded


def admin_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, viewer: User, **arguments: Any) -> HttpResponse:
        if not viewer.is_superuser:
            raise Http404
        response: HttpResponse = view(request, viewer, **arguments)
        return response

    return signed_in(guarded)
