"""What an import did, kept for its result page."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from wizard.accounts.models import User


class Import(models.Model):
    """One press of Import. It has no part of any file: only names, and what became of each."""

    person = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # Names the form and its files, so that sending them twice imports once.
    key = models.CharField(max_length=64)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    lines = models.JSONField(default=list)  # each is a Line's `as_data`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "key"], name="imported_once")]

    def __str__(self) -> str:
        return f"an import by {self.person}"

    def get_absolute_url(self) -> str:
        return reverse("import-result", args=[self.pk])
