"""The outbox. A backup holds none of it, so that a restore sends nothing again."""

import uuid

from django.db import models
from django.utils import timezone

from wizard.review.models import Comment
from wizard.review.webhook.failures import Failure, Problem


class OutboxMessage(models.Model):
    """A step of a review that the channel has not been told of. It is deleted once it is sent."""

    comment = models.OneToOneField(Comment, models.CASCADE, related_name="+")
    # More than 1 for imported tasks that were submitted or approved together.
    count = models.PositiveIntegerField(default=1)
    # The same in every attempt, so that a receiver can tell a repeat.
    public_id = models.UUIDField(default=uuid.uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    failed_attempts = models.PositiveIntegerField(default=0)
    # These two are the last Failure.
    problem = models.CharField(max_length=20, blank=True)
    code = models.CharField(max_length=40, blank=True)
    # Set once a later message has got through. This one then holds up no other.
    postponed_until = models.DateTimeField(null=True)
    given_up_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.public_id)

    @property
    def last_failure(self) -> Failure:
        return Failure(Problem(self.problem or Problem.NEVER_TRIED), self.code)


class Schedule(models.Model):
    """The one row by which all workers, on all servers, take turns to send."""

    next_attempt_at = models.DateTimeField(default=timezone.now)
    # The first message keeps failing, so the next attempt is made with a later one.
    skips_first = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"the next attempt is at {self.next_attempt_at}"
