"""Every change to people, links and tokens."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from wizard.accounts.audit import RefusedError, record
from wizard.accounts.models import OneTimeLink, Team, Token, User, digest_of, new_secret

Purpose = OneTimeLink.Purpose
LIFETIMES = {
    Purpose.FIRST_ADMIN: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.RESET: timedelta(days=1),
}
SPENT = "This link has been used, was cancelled or has expired. Ask an admin for a new one."


def an_admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _issue(purpose: Purpose, **fields: object) -> tuple[OneTimeLink, str]:
    secret, expiry = new_secret(), timezone.now() + LIFETIMES[purpose]
    link = OneTimeLink.objects.create(
        purpose=purpose, digest=digest_of(secret), expires_at=expiry, **fields
    )
    return link, secret


def first_admin_secret() -> str | None:
    return None if an_admin_exists() else _issue(Purpose.FIRST_ADMIN, makes_admin=True)[1]


@transaction.atomic
def invite(*, actor: User, label: str, reviewer: bool, admin: bool, teams: Iterable[Team]) -> str:
    roles = {"makes_reviewer": reviewer, "makes_admin": admin}
    link, secret = _issue(Purpose.INVITATION, label=label, created_by=actor, **roles)
    link.teams.set(teams)
    record(actor, "invited", label + " as an admin" * admin + " as a reviewer" * (reviewer > admin))
    return secret


@transaction.atomic
def offer_reset(*, actor: User, person: User) -> str:
    person.resets.filter(spent_at=None).update(spent_at=timezone.now())
    record(actor, "offered a password reset to", person)
    return _issue(Purpose.RESET, person=person, created_by=actor)[1]


@transaction.atomic
def cancel_link(*, actor: User, link: OneTimeLink) -> None:
    OneTimeLink.objects.filter(pk=link.pk).update(spent_at=timezone.now())
    record(actor, "cancelled", link)


def live_link(secret: str) -> OneTimeLink | None:
    link = OneTimeLink.objects.live().filter(digest=digest_of(secret)).first()
    return None if link and link.purpose == Purpose.FIRST_ADMIN and an_admin_exists() else link


@transaction.atomic
def redeem(*, link: OneTimeLink, person: User) -> None:
    """Save `person`, who is new or has a new password, if the link is still unspent."""
    # Every server prints a first-admin link of its own, and the first one used ends them all.
    same = Q(purpose=link.purpose) if link.purpose == Purpose.FIRST_ADMIN else Q(pk=link.pk)
    if not OneTimeLink.objects.live().filter(same).update(spent_at=timezone.now()):
        raise RefusedError(SPENT)
    if link.purpose == Purpose.RESET:
        person.save(update_fields=["password"])
        record(person, "reset the password of", person)
        return
    person.is_reviewer = link.makes_reviewer
    person.is_superuser = person.is_staff = link.makes_admin
    person.save()
    person.teams.set(link.teams.all())
    record(
        person,
        "joined",
        f"by the invitation for {link.label}" if link.label else "as the first admin",
    )


@transaction.atomic
def end_access(*, actor: User, person: User) -> None:
    """Deactivate: sessions, tokens and open links end for good. Work and history stay."""
    now = timezone.now()
    User.objects.filter(pk=person.pk).update(is_active=False, session_epoch=F("session_epoch") + 1)
    person.tokens.filter(revoked_at=None).update(revoked_at=now)
    OneTimeLink.objects.live().filter(Q(person=person) | Q(created_by=person)).update(spent_at=now)
    record(actor, "deactivated", person)


@transaction.atomic
def create_token(*, actor: User, name: str, team: Team | None) -> str:
    secret = new_secret("rw_")
    Token.objects.create(
        name=name, digest=digest_of(secret), person=None if team else actor, team=team
    )
    record(actor, "created the token", f"{name} for {team or actor}")
    return secret


@transaction.atomic
def revoke_token(*, actor: User, token: Token) -> None:
    Token.objects.filter(pk=token.pk).update(revoked_at=timezone.now())
    record(actor, "revoked the token", f"{token} of {token.team or token.person}")
