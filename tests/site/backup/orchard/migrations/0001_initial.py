import uuid

from django.conf import settings
from django.db import migrations, models


def add_first_variety(apps, schema_editor):
    apps.get_model("orchard", "Variety").objects.create(name="Cox")


class Migration(migrations.Migration):
    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            "Variety", [("name", models.CharField(primary_key=True, max_length=20))]
        ),
        migrations.CreateModel(
            "Tree",
            [
                ("id", models.UUIDField(primary_key=True, default=uuid.uuid4)),
                ("label", models.CharField(max_length=20)),
                ("age", models.IntegerField(default=0)),
                (
                    "keeper",
                    models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+"),
                ),
                ("varieties", models.ManyToManyField("orchard.Variety")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("planted_on", models.DateField(null=True)),
                ("watered_at", models.TimeField(null=True)),
                ("watered_for", models.DurationField(null=True)),
                ("price", models.DecimalField(max_digits=6, decimal_places=2, null=True)),
                ("photo", models.BinaryField(null=True)),
                ("notes", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            "Harvest",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("tree", models.ForeignKey("orchard.Tree", models.PROTECT)),
                ("kilograms", models.IntegerField()),
            ],
        ),
        migrations.RunPython(add_first_variety),
    ]
