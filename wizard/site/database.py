"""What starting, backing up and restoring need of the database."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection, connections

LOCK_NUMBER = 0x57495A  # any number that no other program on this database uses


@contextmanager
def reachable() -> Iterator[None]:
    """Stop with one line, not a traceback, if the database cannot be used."""
    try:
        yield
    except OperationalError as error:
        name = "DATABASE_URL" if connection.vendor == "postgresql" else "WIZARD_DATA_DIR"
        sys.exit(f"The database cannot be used ({str(error).splitlines()[0]}). Check {name}.")


@contextmanager
def alone() -> Iterator[None]:
    """One process at a time, so that two servers can start at once. A crash frees the lock."""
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
    """Before a fork: a connection must not be shared between processes."""
    connections.close_all()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
