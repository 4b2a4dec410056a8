import logging
import time
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

from wizard.site.middleware import Handler

logger = logging.getLogger("wizard.requests")


def log_requests(get_response: Handler) -> Handler:
    """Log a line for each request, without its query string, which can hold typed values."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        milliseconds = (time.perf_counter() - started) * 1000
        # A live check comes with each keystroke, so it is logged only if it fails.
        is_live_check = request.path.endswith("/check/")
        if is_live_check and response.status_code < 400:
            return response
        path = quote(request.path)
        logger.info("%s %s %d %.0f ms", request.method, path, response.status_code, milliseconds)
        return response

    return middleware
