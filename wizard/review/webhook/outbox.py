"""What an action calls to have the channel told of its step."""

from django.conf import settings
from django.db import transaction

from wizard.review.models import Comment
from wizard.review.webhook.events import SENTENCES
from wizard.review.webhook.models import OutboxMessage
from wizard.review.webhook.sender import SENDER


def add_to_outbox(comment: Comment, count: int = 1) -> None:
    """Store the message in the action's transaction, so that both are kept or neither is.

    With a `count`, it stands for that many submissions or approvals, of which `comment` is one.
    """
    if settings.WEBHOOK is None or comment.step not in SENTENCES:
        return
    OutboxMessage.objects.create(comment=comment, count=count)
    transaction.on_commit(SENDER.wake, robust=True)
