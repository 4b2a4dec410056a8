"""What starting, backing up and restoring need of the database."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection, connections
from django.utils.translation import gettext as _

LOCK_NUMBER = 0x57495A  # any number that no other program on this database uses


@contextmanager
def exit_if_unreachable() -> Iterator[None]:
    """Stop with one line, not a traceback, if the database cannot be used."""
    try:
        yield
    except OperationalError as error:
        reason = str(error).partition("\n")[0]
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "WIZARD_DATA_DIR"
        message = _("The database cannot be used (%(reason)s). Check %(setting)s.")
        sys.exit(message % {"reason": reason, "setting": setting})


@contextmanager
def startup_lock() -> Iterator[None]:
    """Let one process at a time migrate or restore the database. A crash frees the lock."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "start.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_NUMBER])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_NUMBER])


def disconnect() -> None:
    """Close every connection, and PostgreSQL's pool. A forked process must not inherit one."""
    connections.close_all()
    if hasattr(connection, "close_pool"):
        connection.close_pool()
