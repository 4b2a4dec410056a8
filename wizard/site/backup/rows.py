"""Copies a table's rows out of the database, and into it."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import Model

from wizard.site.backup.file_format import BATCH_SIZE, Row


def stored_columns(model: type[Model]) -> list[str]:
    """Return the columns of the model's own table, without those that the database computes."""
    fields = model._meta.local_concrete_fields
    return [field.attname for field in fields if not field.generated]


def select_rows(model: type[Model], columns: list[str]) -> Iterator[Row]:
    rows = model._base_manager.order_by("pk").values_list(*columns)
    return rows.iterator(chunk_size=BATCH_SIZE)


def insert_rows(model: type[Model], columns: list[str], rows: list[Row]) -> None:
    """Insert the rows exactly as they are.

    `bulk_create` would not: it resets `auto_now` fields, and refuses a model with a parent table.
    """
    fields_by_column = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [fields_by_column[column] for column in columns]

    prepared_rows = []
    for row in rows:
        prepared = []
        for field, value in zip(fields, row, strict=True):
            prepared.append(field.get_db_prep_save(field.to_python(value), connection))
        prepared_rows.append(prepared)

    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    names = ", ".join(quote(field.column) for field in fields)
    places = ", ".join("%s" for _field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", prepared_rows)
