"""The backup file: gzipped lines of JSON.

    {"kind": "replication-wizard-backup", "migrations": [["accounts", "0001_initial"], ...]}
    {"table": "accounts_team", "columns": ["id", "name"]}
    [1, "Data"]
    [2, "Payments"]
    {"table": ...}

The first line names the migrations that the database had, which say what its tables were.
"""

import base64
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from django.utils.duration import duration_iso_string
from django.utils.translation import gettext as _

from wizard.site.backup import BackupError
from wizard.site.backup.tables import MigrationKey

KIND = "replication-wizard-backup"
BATCH_SIZE = 200  # rows in memory at once; one row can hold megabytes

Row = Sequence[Any]


@dataclass(kw_only=True)
class Batch:
    """Some rows of one table."""

    table: str
    columns: list[str]
    rows: list[Row] = field(default_factory=list)


def write_header(file: IO[str], migrations: list[MigrationKey]) -> None:
    _write_line(file, {"kind": KIND, "migrations": migrations})


def write_table(file: IO[str], table: str, columns: list[str], rows: Iterable[Row]) -> None:
    _write_line(file, {"table": table, "columns": columns})
    for row in rows:
        _write_line(file, row)


def _write_line(file: IO[str], line: Any) -> None:
    file.write(json.dumps(line, default=_as_text) + "\n")


def _as_text(value: Any) -> str:
    """Return a value that JSON has no type for, as text that its field's `to_python` reads.

    Django's own encoder would cut times to milliseconds.
    """
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, UUID | Decimal):
        return str(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def read_migrations(path: Path) -> list[MigrationKey]:
    """Return the migrations that a backup names, after checking that the whole file is sound."""
    lines = _read_lines(path)
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("kind") != KIND:
        raise BackupError(_("%(file)s is not a backup. Nothing was changed.") % {"file": path})
    for _line in lines:
        pass  # gzip compares its checksum at the end
    return [(app, name) for app, name in header["migrations"]]


def read_batches(path: Path) -> Iterator[Batch]:
    """Yield all the rows of a backup, a few at a time."""
    lines = _read_lines(path)
    next(lines)  # the header
    batch = Batch(table="", columns=[])
    for line in lines:
        starts_table = isinstance(line, dict)
        if batch.rows and (starts_table or len(batch.rows) == BATCH_SIZE):
            yield batch
            batch = Batch(table=batch.table, columns=batch.columns)
        if starts_table:
            batch = Batch(table=line["table"], columns=line["columns"])
        else:
            batch.rows.append(line)
    if batch.rows:
        yield batch


def _read_lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for line in file:
                yield json.loads(line)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        message = _("%(file)s is damaged, or is not a backup. Nothing was changed.")
        raise BackupError(message % {"file": path}) from None
