"""Servers that share a database must sign sessions with one key, and have no file in common."""

from django.conf import settings

from wizard.accounts.models import SharedKey


def adopt_shared_key() -> None:
    if settings.KEY_IS_IN_DATABASE:
        kept = SharedKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})[0]
        settings.SECRET_KEY = kept.key
