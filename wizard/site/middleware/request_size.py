from django.conf import settings
from django.http import HttpRequest, HttpResponse

from wizard.site import errors
from wizard.site.middleware import Handler

MAX_LENGTH_DIGITS = 12


def refuse_large_requests(get_response: Handler) -> Handler:
    """Answer 413 before the body is read. Django's own limit leaves out uploaded files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_too_large(request):
            return errors.too_large(request)
        return get_response(request)

    return middleware


def _is_too_large(request: HttpRequest) -> bool:
    length = request.META.get("CONTENT_LENGTH") or "0"
    if len(length) > MAX_LENGTH_DIGITS:  # int() raises on thousands of digits
        return True
    return length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
