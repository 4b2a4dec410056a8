from django.http import HttpRequest, HttpResponse

from wizard.site.middleware import Handler


def drop_body_for_head(get_response: Handler) -> Handler:
    """Empty the reply to a HEAD request. gunicorn would do it too, but logs a warning each time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD" and not response.streaming:
            response.content = b""
        return response

    return middleware
