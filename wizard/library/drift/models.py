"""A configuration's link to the task that it created, and the last report of `drift`."""

from datetime import timedelta

from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from wizard.accounts.models import User
from wizard.core.drift_reports import DriftState
from wizard.library.models import MAX_ID_LENGTH, Approval, Configuration

# After this long, the pages say that a result is old. The number is ours.
FRESH_FOR = timedelta(days=7)


class Outdated(models.TextChoices):
    """Why a report no longer counts."""

    NEW_APPROVAL = "new-approval"
    REVOKED = "revoked"
    LINK_CHANGED = "link-changed"
    APPLIED = "applied"
    UNDONE = "undone"


class TaskLink(models.Model):
    """Names the task that a configuration has created. It is no part of any revision."""

    configuration = models.OneToOneField(
        Configuration, models.PROTECT, primary_key=True, related_name="task_link"
    )
    region = models.CharField(max_length=MAX_ID_LENGTH)  # in lower case
    job_id = models.CharField(max_length=MAX_ID_LENGTH)
    linked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(Lower("region"), name="task_link_by_region"),
            models.Index(Lower("job_id"), name="task_link_by_job_id"),
        ]

    def __str__(self) -> str:
        return f"the link of {self.configuration} to {self.job_id}"


class DriftReport(models.Model):
    """What the list shows of the last report. It is small: `ReportedTask` has the values."""

    configuration = models.OneToOneField(
        Configuration, models.PROTECT, primary_key=True, related_name="drift_report"
    )
    # It counts only while this is the configuration's approval.
    approval = models.ForeignKey(Approval, models.PROTECT, related_name="+")
    # Copied from the approval, for the list.
    revision_number = models.PositiveIntegerField()
    state = models.CharField(max_length=20, db_index=True)  # a DriftState
    difference_count = models.PositiveBigIntegerField()
    # What was compared. Of a change, that is only what it sets.
    only_changes = models.BooleanField(default=False)
    left_out = models.JSONField(default=list)  # the formats that any of its tasks has left out
    checked_at = models.DateTimeField()
    reported_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # When differences were last seen, unless each part that had them has matched since.
    drifted_at = models.DateTimeField(null=True, db_index=True)
    # An Outdated, for the reasons that the approval does not tell.
    outdated_by = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return f"the drift report of {self.configuration}"

    @property
    def is_old(self) -> bool:
        return timezone.now() - self.checked_at > FRESH_FOR


class ReportedTask(models.Model):
    """What a report says of one running task."""

    report = models.ForeignKey(DriftReport, models.CASCADE, related_name="tasks")
    region = models.CharField(max_length=MAX_ID_LENGTH)
    job_id = models.CharField(max_length=MAX_ID_LENGTH)
    state = models.CharField(max_length=20)  # a DriftState
    # Both are JSON lists as text. A JSON column would reorder keys, and refuse a NUL in a value.
    differences = models.TextField()
    unread = models.TextField()
    total = models.PositiveIntegerField()  # of its differences, also those that were not sent
    unread_total = models.PositiveIntegerField(default=0)  # also those that were not kept
    only_changes = models.BooleanField(default=False)
    left_out = models.JSONField(default=list)  # the formats of which nothing is expected
    # When these differences were seen. If the task was not checked, they are an earlier report's.
    drifted_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(Lower("job_id"), name="reported_task_by_job_id")]

    def __str__(self) -> str:
        return f"{self.job_id}: {self.state}"

    @property
    def has_earlier_differences(self) -> bool:
        return self.state == DriftState.NOT_CHECKED and self.drifted_at is not None


class TouchedTask(models.Model):
    """When a run of `apply` last reported a call that may have changed this task."""

    region = models.CharField(max_length=MAX_ID_LENGTH)  # both in lower case
    job_id = models.CharField(max_length=MAX_ID_LENGTH)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["job_id", "region"], name="one_row_a_touched_task"),
        ]

    def __str__(self) -> str:
        return f"{self.job_id} in {self.region}"


class CheckDue(models.Model):
    """Marks a configuration that may be "Not checked", so that the filter reads no other.

    Each one in that state must have a mark. A mark too many does no harm.
    """

    configuration = models.OneToOneField(
        Configuration, models.PROTECT, primary_key=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"a check of {self.configuration} is due"
