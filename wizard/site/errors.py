"""Error pages. They never repeat what was sent, and never touch the database."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

KEPT = "Go back to carry on: your draft is still in this tab."


def error_page(status: int, title: str, advice: str) -> HttpResponse:
    context = {"status": status, "title": title, "advice": advice}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "To serve the wizard under this name, add it to WIZARD_ALLOWED_HOSTS."
        return error_page(400, "This server does not answer to that name", advice)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        advice = f"A document may have up to 4 MiB and 5,000 keys. {KEPT}"
        return error_page(413, "That is too much to send", advice)
    return error_page(400, "That request could not be read", KEPT)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(403, "You may not do that", str(exception) or KEPT)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. Signing in needs cookies."
    return error_page(403, "That form is out of date", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        404,
        "There is nothing here",
        "The address may be mistyped or out of date, or what it names is not shared with you.",
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(500, "Something went wrong on the server", KEPT)
