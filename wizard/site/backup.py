"""Backups: gzipped lines of JSON that either database can write and read.

The first line names the migrations that were applied. Each table then has a line with its name and
columns, and a line for each row. Restoring goes back to those migrations first and forward again
after, so a backup opens in every later release.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

KIND = "replication-wizard-backup"
APPS = ("accounts", "library", "review")
# Each installation has its own key. Django's groups and permissions are not used.
OWN = ("accounts_sharedkey", "accounts_user_groups", "accounts_user_user_permissions")
# What is neither restored nor cleared. Sessions are cleared, so everyone signs in again.
KEPT = ("django_migrations", "django_content_type", "auth_permission", "accounts_sharedkey")
BATCH = 200

Node = tuple[str, str]


class BackupError(Exception):
    pass


def _tables(apps: Apps) -> dict[str, type[models.Model]]:
    found = (m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in APPS)
    return {model._meta.db_table: model for model in found if model._meta.db_table not in OWN}


def _state(loader: MigrationLoader, nodes: list[Node]) -> Apps:
    if not set(nodes) <= loader.graph.nodes.keys():
        raise BackupError("This is from a newer Replication Wizard. Upgrade first.")
    return loader.project_state(nodes).apps


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view of the data, which holds up no writer."""
    with connection.cursor() as cursor:
        postgres = connection.vendor == "postgresql"
        cursor.execute(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN DEFERRED"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(model: type[models.Model], columns: list[str]) -> Iterator[tuple[Any, ...]]:
    rows, last = model._default_manager.order_by("pk").values_list("pk", *columns), 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        yield from (row[1:] for row in batch)
        last = batch[-1][0]


def _lines() -> Iterator[Any]:
    loader = MigrationLoader(connection)
    nodes = sorted(node for node in loader.applied_migrations if node[0] in APPS)
    if not nodes:
        raise BackupError("There is nothing to back up. Check WIZARD_DATA_DIR and DATABASE_URL.")
    yield {"kind": KIND, "migrations": nodes}
    for table, model in _tables(_state(loader, nodes)).items():
        columns = [field.attname for field in model._meta.concrete_fields]
        yield {"table": table, "columns": columns}
        yield from _rows(model, columns)


def back_up(path: Path) -> None:
    """The file appears whole or not at all, for its owner alone, and never replaces another."""
    if path.exists():
        raise BackupError(f"{path} exists already. Choose another name.")
    if not os.access(path.parent, os.W_OK):
        raise BackupError(f"{path.parent} is not a folder that this user can write to.")
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".backup-") as raw:
        with _snapshot(), gzip.open(raw, "wt", 6, "utf-8") as file:
            file.writelines(
                json.dumps(line, default=datetime.isoformat) + "\n" for line in _lines()
            )
        raw.flush()
        os.fsync(raw.fileno())
        os.link(raw.name, path)


def _read(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            yield from map(json.loads, file)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise BackupError(f"{path} is damaged, or is not a backup. Nothing was changed.") from None


def _holds_data() -> bool:
    """Everything that is stored belongs to a person."""
    with connection.cursor() as cursor:
        if "accounts_user" not in connection.introspection.table_names(cursor):
            return False
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None


def restore(path: Path, overwrite: bool) -> None:
    lines = _read(path)
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("kind") != KIND:
        raise BackupError(f"{path} is not a backup. Nothing was changed.")
    for _ in lines:  # to its checksum, before anything is touched
        pass
    nodes = [(app, name) for app, name in header["migrations"]]
    tables = _tables(_state(MigrationLoader(None), nodes))
    if _holds_data() and not overwrite:
        raise BackupError("This installation has data. Add --overwrite to replace all of it.")
    call_command("migrate", interactive=False, verbosity=0)
    for latest in dict(nodes).items():
        MigrationExecutor(connection).migrate([latest])
    try:
        _replace_all(path, tables)
    finally:
        call_command("migrate", interactive=False, verbosity=0)


@transaction.atomic
def _replace_all(path: Path, tables: dict[str, type[models.Model]]) -> None:
    cleared = set(connection.introspection.django_table_names(only_existing=True)) - set(KEPT)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(cleared)))
    heading: dict[str, Any] = {}
    for is_row, run in groupby(islice(_read(path), 1, None), lambda line: isinstance(line, list)):
        if not is_row:
            *_, heading = run
            continue
        model = tables[heading["table"]]
        while batch := list(islice(run, BATCH)):
            rows = (model(**dict(zip(heading["columns"], row, strict=True))) for row in batch)
            model._default_manager.bulk_create(rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
