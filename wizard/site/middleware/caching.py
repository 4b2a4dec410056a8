"""Tells browsers and proxies what they may cache. WhiteNoise does that for static files."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

from wizard.site.middleware import Handler


def forbid_storing(get_response: Handler) -> Handler:
    """Mark every reply `no-store`, because any of them may hold a typed secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_cache_control(response, no_store=True)
        return response

    return middleware


def vary_on_htmx(get_response: Handler) -> Handler:
    """Say that one address can answer with a whole page or, to htmx, with a part of it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware
