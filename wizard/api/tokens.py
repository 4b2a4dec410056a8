"""Bearer tokens."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from wizard.accounts.models import Token, digest_of
from wizard.library.access import Reader


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Reader | None:
        live = Token.objects.filter(digest=digest_of(token.strip()), revoked_at=None)
        found = live.exclude(person__is_active=False).select_related("person", "team").first()
        if found is None:
            return None
        now = timezone.now()
        if found.used_at is None or now - found.used_at > timedelta(hours=1):  # spares a write
            Token.objects.filter(pk=found.pk).update(used_at=now)
        return found.person or found.team
