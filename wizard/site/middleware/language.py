"""Words the core's messages in the language that Django has active."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, trans_real

from wizard.core.messages import translated_with
from wizard.site.middleware import Handler


def translate_core_messages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with translated_with(trans_real.translation(get_language())):
            return get_response(request)

    return middleware
