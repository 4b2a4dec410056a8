"""Every change to people, teams, one-time links and tokens.

Each action is atomic, checks that its actor may do it, and writes the audit log.
"""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from wizard.accounts.access import an_admin_exists, lock_actor, lock_admin, teams_of, tokens_of
from wizard.accounts.audit import record
from wizard.accounts.models import (
    AuditEvent,
    OneTimeLink,
    Team,
    Token,
    User,
    digest_of,
    new_secret,
)
from wizard.accounts.refusal import RefusedError

Kind = AuditEvent.Kind
Purpose = OneTimeLink.Purpose

LINK_LIFETIMES = {
    Purpose.FIRST_ADMIN: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.RESET: timedelta(days=1),
}
LINK_IS_SPENT = gettext_lazy(
    "This link has been used, was cancelled or has expired. Ask an admin for a new one."
)


# One-time links


def _issue_link(purpose: Purpose, **fields: object) -> tuple[OneTimeLink, str]:
    """Return a new link and its secret. Only the secret's digest is stored."""
    secret = new_secret()
    link = OneTimeLink.objects.create(
        purpose=purpose,
        digest=digest_of(secret),
        expires_at=timezone.now() + LINK_LIFETIMES[purpose],
        **fields,
    )
    return link, secret


def first_admin_secret() -> str | None:
    """Return the secret of a new link that makes the first admin, or None if there is an admin."""
    if an_admin_exists():
        return None
    _, secret = _issue_link(Purpose.FIRST_ADMIN, makes_admin=True)
    return secret


@transaction.atomic
def invite(*, actor: User, label: str, reviewer: bool, admin: bool, teams: Iterable[Team]) -> str:
    """Return the secret of a new invitation."""
    actor = lock_admin(actor)
    link, secret = _issue_link(
        Purpose.INVITATION,
        label=label,
        created_by=actor,
        makes_reviewer=reviewer,
        makes_admin=admin,
    )
    link.teams.set(teams)
    if admin:
        role = "admin"
    elif reviewer:
        role = "reviewer"
    else:
        role = "member"
    record(actor, Kind.INVITED, link_id=link.pk, label=label, role=role)
    return secret


@transaction.atomic
def offer_reset(*, actor: User, person: User) -> str:
    """Return the secret of a link that sets a new password. Earlier such links end."""
    actor = lock_admin(actor)
    person.resets.filter(spent_at=None).update(spent_at=timezone.now())
    link, secret = _issue_link(Purpose.RESET, person=person, created_by=actor)
    record(actor, Kind.RESET_OFFERED, link_id=link.pk, person=person)
    return secret


@transaction.atomic
def cancel_link(*, actor: User, link: OneTimeLink) -> None:
    actor = lock_admin(actor)
    OneTimeLink.objects.filter(pk=link.pk).update(spent_at=timezone.now())
    if link.purpose == Purpose.INVITATION:
        record(actor, Kind.INVITATION_CANCELLED, link_id=link.pk, label=link.label)
    elif link.purpose == Purpose.RESET:
        record(actor, Kind.RESET_CANCELLED, link_id=link.pk, person=link.person)
    else:
        record(actor, Kind.FIRST_ADMIN_LINK_CANCELLED, link_id=link.pk)


@transaction.atomic
def redeem(*, link: OneTimeLink, person: User) -> None:
    """Spend the link and save `person`, who is new or has a new password.

    Nobody is signed in yet, so holding the link is what gives access.
    """
    # A reset is for one person. Other links name nobody, and a new person has no ID yet.
    if person.pk != link.person_id:
        raise PermissionDenied(gettext("This link is for someone else."))
    if link.purpose == Purpose.RESET:
        lock_actor(person)
        _spend(link)
        person.save(update_fields=["password"])
        record(person, Kind.PASSWORD_RESET, link_id=link.pk, person=person)
    else:
        _spend(link)
        _join(link, person)


def _spend(link: OneTimeLink) -> None:
    """Mark the link as used, or refuse if it no longer works."""
    live_links = OneTimeLink.objects.live()
    now = timezone.now()
    if link.purpose != Purpose.FIRST_ADMIN:
        spent_count = live_links.filter(pk=link.pk).update(spent_at=now)
    elif an_admin_exists():
        spent_count = 0
    else:
        # Every server prints a first-admin link of its own, and the first one used ends them all.
        spent_count = live_links.filter(purpose=Purpose.FIRST_ADMIN).update(spent_at=now)
    if spent_count == 0:
        raise RefusedError(str(LINK_IS_SPENT))


def _join(link: OneTimeLink, person: User) -> None:
    person.is_reviewer = link.makes_reviewer
    person.is_superuser = link.makes_admin
    person.is_staff = link.makes_admin
    person.save()
    person.teams.set(link.teams.all())
    if link.purpose == Purpose.FIRST_ADMIN:
        record(person, Kind.JOINED_AS_FIRST_ADMIN, link_id=link.pk, person=person)
    else:
        record(person, Kind.JOINED, link_id=link.pk, person=person, label=link.label)


# People


@transaction.atomic
def change_password(*, actor: User, password_hash: str) -> None:
    """Store the actor's new password. Hashing is slow, so the caller does it before the lock."""
    actor = lock_actor(actor)
    actor.password = password_hash
    actor.save(update_fields=["password"])
    record(actor, Kind.PASSWORD_CHANGED, person=actor)


@transaction.atomic
def change_person(*, actor: User, person: User, changes: dict[str, Any]) -> None:
    """Set any of `email`, `is_active`, `is_reviewer`, `is_superuser` and `teams`."""
    # Both rows are locked in one order, so that two admins who change each other cannot deadlock.
    both = User.objects.filter(pk__in=[actor.pk, person.pk]).order_by("pk")
    list(both.select_for_update(no_key=True))
    actor = lock_admin(actor)
    person = User.objects.get(pk=person.pk)

    deactivates = changes.get("is_active") is False
    demotes = changes.get("is_superuser") is False
    if person == actor and (deactivates or demotes):  # so there is always an admin left
        raise RefusedError(gettext("You cannot end your own access. Ask another admin."))

    recorded_changes: dict[str, Any] = {}
    for field in ("email", "is_active", "is_reviewer", "is_superuser"):
        if field in changes:
            setattr(person, field, changes[field])
            recorded_changes[field] = changes[field]
    person.is_staff = person.is_superuser
    person.save()
    if "teams" in changes:
        person.teams.set(changes["teams"])
        recorded_changes["teams"] = [team.name for team in changes["teams"]]

    if deactivates:
        _end_access(actor, person)
    elif demotes:
        for link in OneTimeLink.objects.live().filter(created_by=person):
            cancel_link(actor=actor, link=link)
    record(actor, Kind.PERSON_CHANGED, person=person, changes=recorded_changes)


def _end_access(actor: User, person: User) -> None:
    """End the person's sessions, tokens and open links for good. Their work and history stay."""
    now = timezone.now()
    User.objects.filter(pk=person.pk).update(session_epoch=F("session_epoch") + 1)
    person.tokens.filter(revoked_at=None).update(revoked_at=now)
    open_links = OneTimeLink.objects.live().filter(Q(person=person) | Q(created_by=person))
    open_links.update(spent_at=now)
    record(actor, Kind.PERSON_DEACTIVATED, person=person)


# Teams


@transaction.atomic
def save_team(*, actor: User, team: Team, members: Iterable[User]) -> None:
    """Save a team that is new or may have a new name, and set its members."""
    actor = lock_admin(actor)
    members = list(members)
    stored = Team.objects.filter(pk=team.pk).first()
    team.save()

    changes: dict[str, Any] = {}
    if stored is None or stored.name != team.name:
        changes["name"] = team.name
    if set(members) != set(team.members.all()):
        team.members.set(members)
        changes["members"] = [member.username for member in members]
    kind = Kind.TEAM_ADDED if stored is None else Kind.TEAM_CHANGED
    record(actor, kind, team=team, changes=changes)


@transaction.atomic
def delete_team(*, actor: User, team: Team) -> None:
    actor = lock_admin(actor)
    record(actor, Kind.TEAM_DELETED, team=team)
    team.delete()


# Tokens


@transaction.atomic
def create_token(*, actor: User, name: str, team: Team | None) -> str:
    """Return the secret of a new token, which is the team's or else the actor's own."""
    actor = lock_actor(actor)
    secret = new_secret("rw_")
    if team is None:
        token = Token.objects.create(name=name, digest=digest_of(secret), person=actor)
        record(actor, Kind.TOKEN_CREATED, token=token, person=actor)
        return secret

    if not teams_of(actor).contains(team):
        raise PermissionDenied(gettext("Only a member or an admin may make a team's token."))
    token = Token.objects.create(name=name, digest=digest_of(secret), team=team)
    record(actor, Kind.TEAM_TOKEN_CREATED, token=token, team=team)
    return secret


@transaction.atomic
def revoke_token(*, actor: User, token: Token) -> None:
    actor = lock_actor(actor)
    if not tokens_of(actor).contains(token):
        raise Http404
    Token.objects.filter(pk=token.pk).update(revoked_at=timezone.now())
    if token.team:
        record(actor, Kind.TEAM_TOKEN_REVOKED, token=token, team=token.team)
    else:
        record(actor, Kind.TOKEN_REVOKED, token=token, person=token.person)
