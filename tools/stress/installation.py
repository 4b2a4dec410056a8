"""A throwaway installation on either database."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from tools.postgres import Postgres, postgres
from tools.server import Served, served


@dataclass(kw_only=True)
class Installation:
    folder: Path
    disk: Path  # where the database's files are
    postgres: Postgres | None  # None for SQLite

    @property
    def sqlite_file(self) -> Path:
        return self.disk / "wizard.sqlite3"

    def server(self, name: str = "server", **settings: str) -> AbstractContextManager[Served]:
        if self.postgres:
            settings["DATABASE_URL"] = self.postgres.url
        else:
            settings["WIZARD_DATA_DIR"] = str(self.disk)
        return served(self.folder / name, 0, **settings)

    def query(self, sql: str) -> list[Any]:
        """Ask the database directly, so that the product does not vouch for itself."""
        with closing(self._connect()) as connection:
            return list(connection.execute(sql).fetchall())

    def _connect(self) -> Any:
        if self.postgres:
            return psycopg.connect(self.postgres.url)
        return sqlite3.connect(self.sqlite_file)


@contextmanager
def _small_disk(folder: Path) -> Iterator[None]:
    if os.geteuid() != 0:
        sys.exit("Filling a disk needs root, to mount a small one. Name the other trials in ARGS.")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def temporary_installation(database: str, *, small_disk: bool = False) -> Iterator[Installation]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="wizard-stress-")))
        disk = folder / "disk"
        disk.mkdir()
        folder.chmod(0o755)  # PostgreSQL runs as another user
        if small_disk:
            stack.enter_context(_small_disk(disk))
        postgres_server = None
        if database == "PostgreSQL":
            postgres_server = stack.enter_context(postgres(disk))
        yield Installation(folder=folder, disk=disk, postgres=postgres_server)
