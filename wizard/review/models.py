from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from wizard.accounts.models import AppendOnly, User
from wizard.library.models import Approval, Configuration, Revision


class Status(models.TextChoices):
    WAITING = "in-review", "Waiting"
    APPROVED = "approved"
    CHANGES_REQUESTED = "changes-requested", "Changes requested"
    WITHDRAWN = "withdrawn"
    REVOKED = "revoked", "Approval revoked"


class Submission(models.Model):
    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="submissions")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="submissions")
    submitted_by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    submitted_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=20, choices=Status.choices, default=Status.WAITING)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    approval = models.OneToOneField(Approval, models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["status", "id"]),
            models.Index(fields=["submitted_by", "status", "id"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["configuration"],
                condition=Q(status="in-review"),
                name="one_waiting_submission",
            ),
            models.CheckConstraint(
                condition=~Q(status="approved")
                | (Q(approval__isnull=False) & ~Q(decided_by=F("submitted_by"))),
                name="approved_by_another",
            ),
        ]

    def __str__(self) -> str:
        return str(self.revision)

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])


class Comment(AppendOnly):
    """A remark on the whole or on one parameter, or the reason that came with a step."""

    submission = models.ForeignKey(Submission, models.PROTECT, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    step = models.CharField(max_length=40, blank=True)
    parameter = models.TextField(blank=True)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.author} {self.step or 'commented'}"
