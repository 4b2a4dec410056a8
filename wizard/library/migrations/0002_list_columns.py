"""The list words each headline when it is shown, so it keeps the route in place of the words."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="configuration",
            name="product",
            field=models.CharField(default="", max_length=40),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="configuration",
            name="facts",
            field=models.JSONField(default=dict),
        ),
        # A default, so that going back to an older backup's state can add the column again.
        migrations.AlterField(
            model_name="configuration",
            name="headline",
            field=models.CharField(default="", max_length=200),
        ),
        migrations.RemoveField(model_name="configuration", name="headline"),
        # The history is worked out from the revisions. These rows were cut copies of that.
        migrations.DeleteModel(name="Modification"),
    ]
