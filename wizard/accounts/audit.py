"""What every action has in common: it is refused with a reason, or done and recorded."""

from wizard.accounts.models import AuditEvent, User


class RefusedError(Exception):
    """The action is not possible as things stand. The message is for the person who asked."""


def record(actor: User, action: str, subject: object, page: str = "") -> None:
    AuditEvent.objects.create(actor=actor.username, action=action, subject=str(subject), page=page)
