"""Holds a request to its limits before anything decodes it."""

import sys

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from wizard.core.limits import (
    KIB,
    MAX_ACCOUNT_FIELD_LENGTH,
    MAX_ENCODED_FORM_BYTES,
    MAX_UPLOAD_BYTES,
    MAX_UPLOAD_FIELDS,
    size_in_words,
)
from wizard.site import errors
from wizard.site.large_forms import DRAFT_FIELDS, read_large_form
from wizard.site.middleware import Handler
from wizard.site.past_limit import PastLimitError

MAX_LENGTH_DIGITS = 12
ACCOUNT_PAGES = ("/accounts/", "/admin/")
ENCODED_FORM = "application/x-www-form-urlencoded"
MULTIPART_FORM = "multipart/form-data"
SMALL_FORM_BYTES = 64 * KIB  # Django's own decoder is cheap enough for this much


def refuse_large_requests(get_response: Handler) -> Handler:
    """Answer 413 before the body is read. Django's own limit leaves out uploaded files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = _announced_length(request)
        is_encoded_form = _is_form_of_a_page(request, ENCODED_FORM)
        is_upload = _is_form_of_a_page(request, MULTIPART_FORM)
        if is_upload and length > MAX_UPLOAD_BYTES:
            message = gettext(
                "A form may have at most %(limit)s together with its files. "
                "Choose fewer or smaller files."
            )
            return errors.too_large(request, message % {"limit": size_in_words(MAX_UPLOAD_BYTES)})
        limit = MAX_ENCODED_FORM_BYTES if is_encoded_form else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length > limit and not is_upload:
            return errors.too_large(request)
        if is_encoded_form and length > SMALL_FORM_BYTES:
            read_large_form(request)
        if request.content_type == MULTIPART_FORM and length > SMALL_FORM_BYTES:
            _refuse_many_parts(request)
        if request.path.startswith(ACCOUNT_PAGES):
            _refuse_long_account_fields(request)
        return get_response(request)

    return middleware


def _refuse_many_parts(request: HttpRequest) -> None:
    boundary = (request.content_params or {}).get("boundary", "")
    # `request.body` would hold the files to the limit for fields. Django parses what is left here.
    request._body = request.read()
    parts = request.body.count(f"--{boundary}".encode(errors="replace")) - 1  # one ends the last
    if parts > MAX_UPLOAD_FIELDS:
        if request.body.count(b'; filename="') > settings.DATA_UPLOAD_MAX_NUMBER_FILES:
            raise TooManyFilesSent  # its message says what to do
        message = gettext("A multipart form may have at most %(limit)s fields.")
        raise PastLimitError(message % {"limit": MAX_UPLOAD_FIELDS})


def _refuse_long_account_fields(request: HttpRequest) -> None:
    """A name is normalized, looked up and drawn again. A draft only rides along."""
    for name, text in request.POST.items():
        if name not in DRAFT_FIELDS and len(text) > MAX_ACCOUNT_FIELD_LENGTH:
            message = gettext("A field of this form may have at most %(limit)s characters.")
            raise PastLimitError(message % {"limit": f"{MAX_ACCOUNT_FIELD_LENGTH:,}"})


def _announced_length(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or "0"
    if len(length) > MAX_LENGTH_DIGITS:  # int() raises on thousands of digits
        return sys.maxsize
    return int(length) if length.isdecimal() else 0


def _is_form_of_a_page(request: HttpRequest, content_type: str) -> bool:
    # The API reads its body as JSON under any label, and ENCODED_FORM is curl's default.
    is_page = not request.path.startswith("/api/")
    return is_page and request.method == "POST" and request.content_type == content_type
