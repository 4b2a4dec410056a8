"""Nothing has been checked yet, so each configuration that has named a task is marked."""

from typing import Any

from django.db import migrations

BATCH = 500


def mark_checks_due(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("library", "ListEntry").objects.exclude(region="").exclude(job_id="")
    marks = apps.get_model("drift", "CheckDue").objects
    ids = set(entries.values_list("revision__configuration", flat=True))
    marks.bulk_create([marks.model(configuration_id=pk) for pk in ids], batch_size=BATCH)


class Migration(migrations.Migration):
    dependencies = [("drift", "0001_initial")]

    operations = [migrations.RunPython(mark_checks_due, migrations.RunPython.noop)]
