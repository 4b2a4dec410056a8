"""Give a comment the columns that 0003 fills.

They are two migrations because PostgreSQL cannot always alter a table and its rows in one.
"""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.RenameField("comment", old_name="parameter", new_name="key"),
        migrations.AddField("comment", "document", models.CharField(blank=True, max_length=40)),
        migrations.AddField("comment", "replaced_by", models.PositiveIntegerField(null=True)),
        migrations.AlterField("comment", "step", models.CharField(max_length=40)),
    ]
