"""What makes a new check due: a run of `apply`, or another revision, approval or link."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models.functions import Lower
from django.utils import timezone

from wizard.library.drift.models import CheckDue, DriftReport, Outdated, ReportedTask, TouchedTask


def mark_check_due(configuration_ids: Iterable[int]) -> None:
    """Call this whenever a configuration may become "Not checked"."""
    marks = [CheckDue(configuration_id=pk) for pk in configuration_ids]
    CheckDue.objects.bulk_create(marks, ignore_conflicts=True)


def mark_due_after_decision(configuration_id: int) -> None:
    """Its approval has changed. Without a report, it has kept any mark that it needs."""
    reports = DriftReport.objects.filter(pk=configuration_id)
    mark_check_due(reports.values_list("pk", flat=True))


def outdate_reports_of(*, region: str, job_id: str) -> None:
    """Say that `apply` or an undo may have changed this task. The caller has checked access.

    It holds for every configuration of that task, and not only for the one that was applied.
    """
    region = region.lower()
    job_id = job_id.lower()
    TouchedTask.objects.update_or_create(
        region=region, job_id=job_id, defaults={"at": timezone.now()}
    )
    rows = ReportedTask.objects.alias(lower_job_id=Lower("job_id"))
    rows = rows.filter(region=region, lower_job_id=job_id)
    reports = DriftReport.objects.filter(pk__in=rows.values("report"))
    reports = reports.filter(outdated_by__in=["", Outdated.UNDONE])  # it may be applied again
    configuration_ids = list(reports.values_list("pk", flat=True))
    reports.update(outdated_by=Outdated.APPLIED)
    mark_check_due(configuration_ids)


def was_touched_since(rows: list[ReportedTask], read_at: datetime) -> bool:
    """Return whether a run may have changed one of these tasks after `drift` read it."""
    tasks = {(row.region, row.job_id.lower()) for row in rows}
    job_ids = [job_id for _, job_id in tasks]
    touched = TouchedTask.objects.filter(job_id__in=job_ids, at__gt=read_at)
    return not tasks.isdisjoint(touched.values_list("region", "job_id"))
