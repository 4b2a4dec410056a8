"""What a person's `apply` reported: the run, and each call that it made."""

import json

from django.db import models
from django.urls import reverse
from django.utils import timezone

from wizard.accounts.models import User
from wizard.core.catalog.model import Json
from wizard.core.run_records import ChangedValue, Outcome, changed_value_from
from wizard.library.models import MAX_ID_LENGTH, Approval, Configuration
from wizard.library.runs.limits import MAX_WORD_LENGTH

# What can become of a step. Every other outcome is final.
LATER_OUTCOMES: dict[str, tuple[Outcome, ...]] = {
    Outcome.SENDING: (Outcome.NOT_CONFIRMED, Outcome.APPLIED, Outcome.ALREADY, Outcome.FAILED),
    Outcome.NOT_CONFIRMED: (Outcome.APPLIED,),
}


class Run(models.Model):
    """One use of `apply`. Only its end is ever added to it."""

    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="runs")
    approval = models.ForeignKey(Approval, models.PROTECT, related_name="runs")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    undo = models.BooleanField()
    # A digest of the command's own name for the run, so that a repeated request starts only one.
    key = models.CharField(max_length=64)
    started_at = models.DateTimeField(default=timezone.now)
    # A run that was killed never gets these three.
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=20, blank=True)  # an Ending
    code = models.CharField(max_length=MAX_WORD_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["configuration", "author", "key"], name="run_started_once"
            ),
        ]

    def __str__(self) -> str:
        return f"run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.configuration_id, self.pk])


class RunStep(models.Model):
    """One call to one task. Its values never change, and its outcome only moves forward."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    region = models.CharField(max_length=MAX_ID_LENGTH)
    job_id = models.CharField(max_length=MAX_ID_LENGTH)
    action = models.CharField(max_length=MAX_WORD_LENGTH)
    outcome = models.CharField(max_length=20)  # an Outcome
    request_id = models.CharField(max_length=MAX_WORD_LENGTH, blank=True)
    code = models.CharField(max_length=MAX_WORD_LENGTH, blank=True)
    # These three describe `changes`, so that a page need not read that.
    can_be_read_back = models.BooleanField()
    change_count = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # in bytes
    more_changes = models.PositiveIntegerField()
    # Text, not a JSON column, which would reorder keys and respell numbers.
    changes = models.TextField()

    class Meta:
        ordering = ["run_id", "number"]
        indexes = [models.Index(fields=["job_id"], name="step_by_job_id")]
        constraints = [
            models.UniqueConstraint(fields=["run", "number"], name="step_recorded_once"),
        ]

    def __str__(self) -> str:
        return f"step {self.number} of run {self.run_id}"

    def changes_as_data(self) -> list[Json]:
        changes: list[Json] = json.loads(self.changes)
        return changes

    def changed_values(self) -> list[ChangedValue]:
        return [changed_value_from(change) for change in self.changes_as_data()]
