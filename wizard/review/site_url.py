"""The server's own address, for the links in mail.

An action has no request. Without WIZARD_PUBLIC_URL, the address is the one that the current
request came to, so a middleware notes it.
"""

from collections.abc import Callable
from contextvars import ContextVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse

# Outside a request, this is where `serve` listens by default.
_requested_url = ContextVar("requested_url", default="http://127.0.0.1:8000")


def site_url() -> str:
    """Return the scheme and host, with no slash at the end."""
    public_url: str = settings.PUBLIC_URL
    return public_url or _requested_url.get()


class SiteUrlMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        previous = _requested_url.set(f"{request.scheme}://{request.get_host()}")
        try:
            return self.get_response(request)
        finally:
            _requested_url.reset(previous)
