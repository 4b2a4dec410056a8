"""SQLite whose writers take turns.

SQLite's own waiting is to sleep and retry, so under load an unlucky writer keeps losing until it
times out. A lock on a file wakes waiters in order, across processes, and a crash frees it.
"""

import fcntl
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITE_STATEMENTS = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    # Open while this connection has its turn to write. Closing the file releases the lock.
    lock_file: IO[str] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._execute_in_turn)

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.lock_file or not sql.startswith(WRITE_STATEMENTS):
            return execute(sql, *rest)
        try:
            self._wait_for_turn()
            return execute(sql, *rest)
        finally:
            # A transaction keeps its turn until it commits or rolls back.
            began_transaction = sql.startswith("BEGIN") and self.connection.in_transaction
            if not began_transaction:
                self._end_turn()

    def _wait_for_turn(self) -> None:
        started = time.monotonic()
        self.lock_file = Path(f"{self.settings_dict['NAME']}.lock").open("a")  # noqa: SIM115
        fcntl.flock(self.lock_file, fcntl.LOCK_EX)
        # Without this, each writer in the queue would wait its own full time for a stuck database.
        waited = time.monotonic() - started
        if waited > self.settings_dict["OPTIONS"]["timeout"]:
            raise OperationalError("database is locked")  # SQLite's own words

    def _end_turn(self) -> None:
        if self.lock_file:
            self.lock_file.close()
            self.lock_file = None

    def commit(self) -> None:
        super().commit()  # if it fails, a rollback follows
        self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()
