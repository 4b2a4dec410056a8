"""Every change to a configuration. Each takes the actor, is atomic and writes the audit log."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime

from django.db import IntegrityError, transaction

from wizard.accounts.audit import RefusedError, record
from wizard.accounts.models import Team, User
from wizard.core.jsontext import JsonError, compact, parse
from wizard.core.paths import unescaped
from wizard.core.secrets import holds_secret
from wizard.library.compare import modifications
from wizard.library.content import STORED_VERSION, Content
from wizard.library.models import (
    Configuration,
    Grant,
    Level,
    Modification,
    Revision,
    ShareLink,
    State,
)


class ConflictError(RefusedError):
    """Someone else has saved since this edit began."""


@dataclass(frozen=True)
class NewRevision:
    content: Content
    name: str
    description: str = ""
    note: str = ""
    copied_from: Revision | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(16))


def locked(configuration: Configuration) -> Configuration:
    """As it is now, held until the transaction ends. SQLite's IMMEDIATE holds everything."""
    return Configuration.objects.select_for_update().get(pk=configuration.pk)


def already_saved(actor: User, key: str) -> Revision | None:
    return Revision.objects.filter(author=actor, save_key=key).first()


def create(*, actor: User, saving: NewRevision) -> Revision:
    try:
        with transaction.atomic():
            configuration = Configuration.objects.create(name=saving.name, owner=actor)
            Grant.objects.create(
                configuration=configuration, person=actor, level=Level.OWN, recency=0
            )
            return _append(actor, configuration, saving)
    except IntegrityError:
        if earlier := already_saved(actor, saving.key):
            return earlier
        raise


@transaction.atomic
def revise(
    *, actor: User, configuration: Configuration, after: int, saving: NewRevision
) -> Revision:
    """Add the revision that follows number `after`, if that is still the latest."""
    configuration = locked(configuration)
    if earlier := already_saved(actor, saving.key):
        return earlier
    if configuration.archived:
        raise RefusedError("This configuration is archived. Restore it, or save a copy.")
    if configuration.latest.number != after:
        latest = configuration.latest
        raise ConflictError(f"{latest.author} saved revision {latest.number} in the meantime.")
    return _append(actor, configuration, saving)


def _append(actor: User, configuration: Configuration, saving: NewRevision) -> Revision:
    content, previous = saving.content, configuration.head
    try:
        for document in content.documents.values():
            parse(compact(document))  # what is saved must open again
    except JsonError as error:
        raise RefusedError(f"This cannot be saved: {error.cause}.") from None
    if any(
        holds_secret(key)
        for result in content.results
        for key in map(unescaped, result.unknown_keys)
    ):
        raise RefusedError("The name of a key seems to hold a secret. Remove that key first.")
    revision = Revision.objects.create(
        configuration=configuration,
        number=previous.number + 1 if previous else 1,
        author=actor,
        name=saving.name,
        description=saving.description,
        note=saving.note,
        stored=content.dumps(),
        stored_version=STORED_VERSION,
        catalog_version=content.route.product.vendor.rules_version,
        copied_from=saving.copied_from,
        save_key=saving.key,
    )
    Modification.objects.bulk_create(
        Modification(configuration=configuration, revision=revision, at=revision.created_at, **row)
        for row in modifications(previous, revision)
    )
    configuration.head = revision
    configuration.name, configuration.description = saving.name, saving.description
    configuration.headline = content.route.headline
    configuration.source = content.facts.get("source", "")
    configuration.dest = content.facts.get("dest", "")
    about = (saving.name, saving.description, configuration.headline, content.route.product.title)
    configuration.search_text = " ".join(about).casefold()
    if configuration.state != State.IN_REVIEW:
        configuration.state = State.DRAFT
    configuration.save()
    configuration.grants.update(recency=revision.pk)
    record(actor, "saved", revision, revision.get_absolute_url())
    return revision


@transaction.atomic
def set_archived(*, actor: User, configuration: Configuration, archived: bool) -> None:
    configuration = locked(configuration)
    if archived and configuration.state == State.IN_REVIEW:
        raise RefusedError("This configuration is in review. Withdraw it first.")
    configuration.archived = archived
    configuration.save(update_fields=["archived"])
    record(actor, "archived" if archived else "restored", configuration)


def _grant(
    configuration: Configuration, holder: User | Team, level: int, link: ShareLink | None = None
) -> Grant:
    terms = {"level": level, "link": link, "expires_at": link and link.expires_at}
    team, person = (holder, None) if isinstance(holder, Team) else (None, holder)
    grant: Grant = configuration.grants.update_or_create(
        team=team, person=person, defaults=terms | {"recency": configuration.head_id}
    )[0]
    return grant


@transaction.atomic
def share(*, actor: User, configuration: Configuration, holder: User | Team, level: int) -> None:
    configuration = locked(configuration)
    if holder == configuration.owner:
        raise RefusedError("The owner has access already.")
    grant = _grant(configuration, holder, level)
    record(actor, "shared", f"{configuration} with {grant}: {Level(level).label.lower()}")


@transaction.atomic
def unshare(*, actor: User, grant: Grant) -> None:
    record(actor, "unshared", f"{grant.configuration} with {grant}")
    grant.delete()


@transaction.atomic
def create_link(*, actor: User, configuration: Configuration, expires_at: datetime | None) -> None:
    link = ShareLink.objects.create(configuration=configuration, expires_at=expires_at)
    record(actor, "created", link)


@transaction.atomic
def revoke_link(*, actor: User, link: ShareLink) -> None:
    locked(link.configuration)
    record(actor, "revoked", link)
    link.delete()


@transaction.atomic
def follow_link(*, actor: User, link: ShareLink) -> None:
    """The visitor can view for as long as the link lasts, and shows among those with access."""
    configuration = locked(link.configuration)
    revoked = not configuration.links.filter(pk=link.pk).exists()
    if not revoked and not configuration.grants.live().filter(person=actor).exists():
        _grant(configuration, actor, Level.VIEW, link)
        record(actor, "followed", link)
