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


@dataclass
class Rig:
    folder: Path
    disk: Path  # where the database's files are
    postgres: Postgres | None

    @property
    def sqlite(self) -> Path:
        return self.disk / "wizard.sqlite3"

    def server(
        self, name: str = "server", port: int = 0, **settings: str
    ) -> AbstractContextManager[Served]:
        where = (
            {"DATABASE_URL": self.postgres.url}
            if self.postgres
            else {"WIZARD_DATA_DIR": str(self.disk)}
        )
        return served(self.folder / name, port, **where, **settings)

    def query(self, sql: str) -> list[Any]:
        """Straight from the database, so that the product does not vouch for itself."""
        with closing(
            psycopg.connect(self.postgres.url) if self.postgres else sqlite3.connect(self.sqlite)
        ) as db:
            return list(db.execute(sql).fetchall())


@contextmanager
def _small_disk(folder: Path) -> Iterator[None]:
    if os.geteuid():
        sys.exit("Filling a disk needs root, to mount a small one. Name the other trials in ARGS.")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def rig(database: str, small_disk: bool = False) -> Iterator[Rig]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="wizard-stress-")))
        disk = folder / "disk"
        disk.mkdir()
        folder.chmod(0o755)  # PostgreSQL runs as another user
        if small_disk:
            stack.enter_context(_small_disk(disk))
        yield Rig(
            folder, disk, stack.enter_context(postgres(disk)) if database == "PostgreSQL" else None
        )
