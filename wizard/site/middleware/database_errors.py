import logging

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from wizard.site import errors

logger = logging.getLogger("wizard.requests")


class DatabaseErrorMiddleware(MiddlewareMixin):
    """Answers a database's error with a page that says what happened, in place of a 500."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            return errors.database_unavailable(request)
        if isinstance(error, DataError):
            # The database cannot hold this text, such as a NUL in one of the admin's filters.
            return errors.bad_request(request, error)
        if isinstance(error, OverflowError) and "SQLite" in str(error):
            # Django hands an ID of any size in a multiple choice on to SQLite.
            return errors.bad_request(request, error)
        return None
