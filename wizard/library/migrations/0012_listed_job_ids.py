"""A revision can have several job IDs, so the list finds it by rows of their own."""

from django.db import migrations, models
from django.db.models.functions import Lower


class Migration(migrations.Migration):
    dependencies = [("library", "0011_rule_standing")]

    operations = [
        migrations.AddField("listentry", "job_ids", models.JSONField(default=list)),
        migrations.RemoveIndex("listentry", "entry_by_job_id"),
        migrations.CreateModel(
            name="ListedJobId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job_id", models.CharField(max_length=100)),
                (
                    "revision",
                    models.ForeignKey(
                        "library.revision", models.PROTECT, related_name="+", db_index=False
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(Lower("job_id"), models.F("revision"), name="listed_by_job_id")
                ],
            },
        ),
    ]
