"""Adds, renames and drops tables and columns, around data code that cannot be reversed."""

from django.db import migrations, models


def sum_harvests(apps, schema_editor):
    Harvest = apps.get_model("orchard", "Harvest")
    Yield = apps.get_model("orchard", "Yield")
    for tree in apps.get_model("orchard", "Tree").objects.all():
        weights = Harvest.objects.filter(tree=tree).values_list("kilograms", flat=True)
        if any(weight < 0 for weight in weights):
            raise ValueError("A harvest weighs less than nothing.")
        Yield.objects.create(tree=tree, kilograms=sum(weights))


class Migration(migrations.Migration):
    # PostgreSQL cannot change rows and then their table in one transaction.
    atomic = False

    dependencies = [("orchard", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Yield",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("tree", models.ForeignKey("orchard.Tree", models.PROTECT)),
                ("kilograms", models.IntegerField()),
            ],
        ),
        migrations.RunPython(sum_harvests),
        migrations.RenameField("Yield", "kilograms", "total"),
        migrations.DeleteModel("Harvest"),
        migrations.RenameModel("Variety", "Cultivar"),
        migrations.RenameField("Tree", "label", "name"),
        migrations.RemoveField("Tree", "age"),
        migrations.AddField("Tree", "height", models.IntegerField(default=1)),
    ]
