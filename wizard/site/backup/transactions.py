"""The two kinds of transaction that backups need and `atomic` alone does not give."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

SCHEMA_CHANGE = re.compile(r"\b(ALTER|CREATE|DROP|TRUNCATE)\b", re.IGNORECASE)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the data as it is at one moment, and hold up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        else:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def atomic_with_migrations() -> Iterator[None]:
    """Commit every change of tables and of rows in the block, or none of them."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.execute_wrapper(_check_before_schema_change):
            yield
        return
    # SQLite migrates with its foreign keys off, and cannot turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        connection.check_constraints()


def _check_before_schema_change(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Run the foreign key checks that wait for the commit.

    PostgreSQL refuses to change a table that has any ("pending trigger events").
    """
    if SCHEMA_CHANGE.search(sql):
        connection.check_constraints()
    return execute(sql, *rest)
