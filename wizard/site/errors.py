"""Error pages. They never repeat what was sent, and work without the database."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

KEPT = "Go back to carry on: what you entered is still in this tab."


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(
            {"detail": f"{title}. {advice.removesuffix(KEPT)}".strip()}, status=status
        )
    context = {"status": status, "title": title, "advice": advice}
    # Only these come from a sound request, whose viewer the bar at the top can show.
    sound = request if status in (403, 404) else None
    return HttpResponse(render_to_string("error.html", context, sound), status=status)


def too_large(request: HttpRequest) -> HttpResponse:
    advice = f"A document may have up to 4 MiB and 5,000 keys, and a request up to 32 MiB. {KEPT}"
    return error_page(request, 413, "That is too much to send", advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = (
            "To serve it under this one, set WIZARD_PUBLIC_URL, or add it to WIZARD_ALLOWED_HOSTS."
        )
        return error_page(request, 400, "This server does not answer to that name", advice)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request)
    return error_page(request, 400, "That request could not be read", KEPT)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "You may not do that", str(exception) or KEPT)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    over_http = settings.HTTPS and request.headers.get("Origin", "").startswith("http://")
    if reason.startswith(("Origin", "Referer")) or over_http:
        advice = (
            "It came from another address than this server's. If a proxy stands in front, "
            "its operator must set WIZARD_PUBLIC_URL to the address in your browser."
        )
        return error_page(request, 403, "That form was not accepted", advice)
    advice = "Go back, reload the page and try again. Signing in needs cookies."
    return error_page(request, 403, "That form is out of date", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The address may be mistyped or out of date, or what it names is not shared with you."
    return error_page(request, 404, "There is nothing here", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, "Something went wrong on the server", KEPT)


def unavailable(request: HttpRequest) -> HttpResponse:
    advice = f"It is stopped, busy or full. Building, checking and exporting still work. {KEPT}"
    response = error_page(request, 503, "The database cannot be used right now", advice)
    response["Retry-After"] = "10"
    return response
