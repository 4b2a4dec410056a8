"""Which tables a backup holds: those of every app, with the few exceptions named here."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

# Not saved, and emptied by a restore.
CLEARED_APPS = {
    "importing",  # the result pages of imports, which are kept only for days
    "sessions",  # everyone signs in again, and a backup cannot be used to pose as them
    "webhook",  # unsent chat messages, which may have been sent since the backup
}
CLEARED_TABLES = {
    "accounts_passwordattempt",  # wrong passwords, which count only for minutes
}
# Earlier releases had these apps, and saved none of their rows. A migration drops their tables.
REMOVED_APPS = {"axes"}
# Not saved, and left as they are by a restore.
KEPT_TABLES = {
    "accounts_sharedkey",  # each installation has its own secret key, and no backup gives it away
}

MigrationKey = tuple[str, str]  # an app's label and a migration's name
Tables = dict[str, type[Model]]  # each model under the name of its table


def applied_migrations() -> list[MigrationKey]:
    """Return the migrations that the database has had."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    # A squashed migration stands for those that it replaces.
    for key, squashed in loader.replacements.items():
        if key in applied:
            applied.difference_update(squashed.replaces)
    return without_removed_apps(sorted(applied))


def without_removed_apps(migrations: list[MigrationKey]) -> list[MigrationKey]:
    return [(app, name) for app, name in migrations if app not in REMOVED_APPS]


def are_known(migrations: Iterable[MigrationKey]) -> bool:
    """Return whether this release has all these migrations. If not, a newer one wrote them."""
    graph = MigrationLoader(None).graph
    return all(key in graph.nodes for key in migrations)


def tables_after(migrations: list[MigrationKey]) -> Tables:
    """Return the tables that these migrations leave, with each model as it was then."""
    state = MigrationLoader(None).project_state(migrations)
    tables = {}
    # The automatic models are those of many-to-many tables.
    for model in state.apps.get_models(include_auto_created=True):
        if model._meta.managed and not model._meta.proxy:
            tables[model._meta.db_table] = model
    return tables


def is_saved(model: type[Model]) -> bool:
    """Return whether a backup holds this model's rows."""
    if model._meta.app_label in CLEARED_APPS:
        return False
    if model._meta.db_table in CLEARED_TABLES:
        return False
    return model._meta.db_table not in KEPT_TABLES
