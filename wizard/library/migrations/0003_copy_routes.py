"""Copies each configuration's route from its latest revision, for the list."""

import json
from typing import Any

from django.db import migrations


def copy_routes(apps: Any, schema_editor: Any) -> None:
    configurations = apps.get_model("library", "Configuration").objects
    revisions = apps.get_model("library", "Revision").objects
    for pk, head_id in list(configurations.values_list("pk", "head_id")):
        stored = json.loads(revisions.get(pk=head_id).stored)
        configurations.filter(pk=pk).update(product=stored["product"], facts=stored["facts"])


class Migration(migrations.Migration):
    dependencies = [("library", "0002_list_columns")]

    operations = [migrations.RunPython(copy_routes, migrations.RunPython.noop)]
