"""What imports did: kept for the result page, and to tell an older file from a newer one."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from wizard.accounts.models import User
from wizard.library.models import Configuration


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


class LastPull(models.Model):
    """When the newest imported file that agreed with a configuration was read from the service."""

    configuration = models.OneToOneField(
        Configuration, models.CASCADE, primary_key=True, related_name="+"
    )
    read_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"the last pull of {self.configuration}"
