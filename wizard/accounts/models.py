import hashlib
import secrets
import unicodedata
from typing import Any, NoReturn, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac


def new_secret(prefix: str = "") -> str:
    return prefix + secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    """These secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Team(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="team_name_unique",
                violation_error_message="There is already a team of this name.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class User(AbstractUser):
    """An admin is a superuser. People are deactivated, never deleted, so history keeps them."""

    is_superuser = models.BooleanField(
        "admin", default=False, help_text="Manages people and teams, and may review."
    )
    is_reviewer = models.BooleanField(
        "reviewer", default=False, help_text="May approve what others submit. Admins always may."
    )
    teams = models.ManyToManyField(Team, related_name="members", blank=True)
    session_epoch = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["username"]
        verbose_name, verbose_name_plural = "person", "people"

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return unicodedata.normalize("NFKC", str(username or "")).strip().lower()

    @property
    def may_review(self) -> bool:
        return self.is_active and (self.is_reviewer or self.is_superuser)

    def get_session_auth_hash(self) -> str:
        """Raising the epoch ends every session, and reactivating does not bring one back."""
        value = f"{self.password}:{self.session_epoch}"
        return salted_hmac("wizard.session", value, algorithm="sha256").hexdigest()


class LinkQuerySet(models.QuerySet["OneTimeLink"]):
    def live(self) -> Self:
        return self.filter(spent_at=None, expires_at__gt=timezone.now())


class OneTimeLink(models.Model):
    class Purpose(models.TextChoices):
        FIRST_ADMIN = "first-admin"
        INVITATION = "invitation"
        RESET = "reset", "Password reset"

    purpose = models.CharField(max_length=16, choices=Purpose.choices)
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=150, blank=True)
    person = models.ForeignKey(User, models.PROTECT, null=True, related_name="resets")
    makes_reviewer = models.BooleanField(default=False)
    makes_admin = models.BooleanField(default=False)
    teams = models.ManyToManyField(Team, related_name="+", blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()
    spent_at = models.DateTimeField(null=True)  # used or cancelled

    objects = LinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} for {self.person or self.label}"


class Token(models.Model):
    """Acts as its person, or reads what is shared with its team."""

    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    person = models.ForeignKey(User, models.PROTECT, null=True, related_name="tokens")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(person=None, team__isnull=False) | Q(person__isnull=False, team=None),
                name="token_has_one_holder",
            )
        ]

    def __str__(self) -> str:
        return self.name


class AppendOnlyQuerySet(models.QuerySet[Any]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} is never changed.")

    def delete(self) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} is never deleted.")


class AppendOnly(models.Model):
    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} is never changed.")
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} is never deleted.")


class AuditEvent(AppendOnly):
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=150)  # the name at that time
    action = models.CharField(max_length=40)
    subject = models.TextField()
    page = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = "audit event", "audit log"

    def __str__(self) -> str:
        return f"{self.actor} {self.action} {self.subject}"


class SharedKey(models.Model):
    key = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "the key that signs sessions"
