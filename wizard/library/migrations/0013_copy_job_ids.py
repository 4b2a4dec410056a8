"""Lists the one job ID that each earlier revision can have."""

from typing import Any

from django.db import migrations

BATCH = 500


def copy_job_ids(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("library", "ListEntry").objects
    listed_ids = apps.get_model("library", "ListedJobId").objects
    rows = entries.exclude(job_id="").only("job_id").order_by("pk")
    last_id = 0
    while batch := list(rows.filter(pk__gt=last_id)[:BATCH]):
        for entry in batch:
            entry.job_ids = [entry.job_id]
        entries.bulk_update(batch, ["job_ids"])
        listed_ids.bulk_create(
            listed_ids.model(revision_id=entry.pk, job_id=entry.job_id) for entry in batch
        )
        last_id = batch[-1].pk


def forget_job_ids(apps: Any, schema_editor: Any) -> None:
    apps.get_model("library", "ListedJobId").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("library", "0012_listed_job_ids")]

    operations = [migrations.RunPython(copy_job_ids, forget_job_ids)]
