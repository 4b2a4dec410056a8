"""Servers that share a database must sign sessions with one key, and have no file in common."""

from django.conf import settings

from wizard.accounts.models import SharedKey


def adopt_shared_key() -> None:
    """Use the key in the database. The first server to start puts its own there."""
    if settings.KEY_IS_IN_DATABASE:
        shared, _ = SharedKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        settings.SECRET_KEY = shared.key
