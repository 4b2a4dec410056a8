from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from wizard.site.middleware import Handler


def answer_health_checks(get_response: Handler) -> Handler:
    """Answer /healthz.

    This is not a view, because a probe comes over plain HTTP and under any host name. Django
    would redirect or refuse it before it reached one.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        # Programs read these replies, so they are not translated.
        if "live" in request.GET or _database_answers():
            return JsonResponse({"status": "ok"})
        return JsonResponse({"status": "the database is unreachable"}, status=503)

    return middleware


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return False
    return True
