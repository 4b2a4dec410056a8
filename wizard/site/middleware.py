"""Headers for every page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware

View = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: View) -> View:
    """Any reply may hold a typed secret, so none is stored. Whole pages are compressed."""
    compressor = GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Cache-Control"] = "no-store"
        vary = response.get("Vary")
        response["Vary"] = f"{vary}, HX-Request" if vary else "HX-Request"
        # Only on GET: a reply to a POST can put a secret beside text that a stranger chose.
        if request.method == "GET":
            compressor.process_response(request, response)
        return response

    return middleware
