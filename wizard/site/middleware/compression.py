from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class GZipGetMiddleware(GZipMiddleware):
    """Compresses replies to GET, and no others.

    A reply to a POST can put a typed secret beside text that a stranger chose. Its compressed
    length would then tell the stranger how much of the secret they had guessed (BREACH).
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method != "GET":
            return response
        return super().process_response(request, response)
