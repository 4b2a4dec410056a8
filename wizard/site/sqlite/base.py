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

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    turn: IO[str] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.turn or not sql.startswith(WRITES):
            return execute(sql, *rest)
        began = time.monotonic()
        self.turn = Path(f"{self.settings_dict['NAME']}.lock").open("a")  # noqa: SIM115
        try:
            fcntl.flock(self.turn, fcntl.LOCK_EX)
            # Else each writer in the queue would wait its own full time for a stuck database.
            if time.monotonic() - began > self.settings_dict["OPTIONS"]["timeout"]:
                raise OperationalError("database is locked")
            return execute(sql, *rest)
        finally:
            if not (sql.startswith("BEGIN") and self.connection.in_transaction):
                self._end_turn()

    def _end_turn(self) -> None:
        if self.turn:
            self.turn.close()
            self.turn = None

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
