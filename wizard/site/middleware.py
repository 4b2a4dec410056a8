"""What happens around every request."""

import logging
import time
from collections.abc import Callable
from urllib.parse import quote

from csp.utils import build_policy
from django.conf import settings
from django.db import DatabaseError, DataError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.gzip import GZipMiddleware

from wizard.core.values.syntax import is_ip
from wizard.site import errors

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger("wizard.requests")


def front_door(get_response: View) -> View:
    """Answer health checks under any name, see through the proxy, and refuse what is too large."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = answer(request)
        if request.method == "HEAD" and not response.streaming:
            response.content = b""  # gunicorn would log a warning for each
        return response

    def answer(request: HttpRequest) -> HttpResponse:
        if request.path in ("/healthz", "/healthz/"):
            return _health(with_database="live" not in request.GET)
        meta = request.META
        if settings.HTTPS:
            meta["wsgi.url_scheme"] = "https"
        if settings.PROXY_HOPS:
            # Each proxy adds one address at the end. Those before are only the client's word.
            added = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")[-settings.PROXY_HOPS :]
            meta["REMOTE_ADDR"] = (
                added[0].strip() if is_ip(added[0].strip()) else meta["REMOTE_ADDR"]
            )
        length = meta.get("CONTENT_LENGTH") or "0"
        if len(length) > 12 or (
            length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        ):
            return errors.too_large(request)
        return get_response(request)

    return middleware


def _health(with_database: bool) -> HttpResponse:
    try:
        if with_database:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "the database is unreachable"}, status=503)
    return JsonResponse({"status": "ok"})


class Pages:
    """Headers, the request log, and an answer for when the database fails."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response
        self.compressor = GZipMiddleware(get_response)
        self.policy = build_policy()  # once: csp's own middleware does it twice for each request

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self.get_response(request)
        if not (settings.DEBUG and response.status_code in (404, 500)):  # Django's own pages
            response["Content-Security-Policy"] = self.policy
        # Any reply may hold a typed secret, so none is stored.
        response["Cache-Control"] = "no-store"
        vary = response.get("Vary")
        response["Vary"] = f"{vary}, HX-Request" if vary else "HX-Request"
        # Only on GET: a reply to a POST can put a secret beside text that a stranger chose.
        if request.method == "GET":
            self.compressor.process_response(request, response)
        keystroke = request.path.endswith("/check/")
        if response.status_code >= 400 or not keystroke:
            taken = (time.perf_counter() - began) * 1000
            logger.info(
                "%s %s %d %.0f ms", request.method, quote(request.path), response.status_code, taken
            )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            return errors.unavailable(request)
        # Text that the database cannot hold, such as a NUL in one of the admin's filters.
        return errors.bad_request(request, error) if isinstance(error, DataError) else None
