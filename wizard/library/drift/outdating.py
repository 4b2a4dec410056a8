"""What a run of `apply` means for the reports of the task that it touches."""

from django.db.models.functions import Lower

from wizard.library.drift.models import DriftReport, Outdated, ReportedTask


def outdate_reports_of(*, region: str, job_id: str) -> None:
    """Say that `apply` or an undo may have changed this task. The caller has checked access.

    It holds for every configuration of that task, and not only for the one that was applied.
    """
    rows = ReportedTask.objects.alias(lower_job_id=Lower("job_id"))
    rows = rows.filter(region=region.lower(), lower_job_id=job_id.lower())
    reports = DriftReport.objects.filter(pk__in=rows.values("report"), outdated_by="")
    reports.update(outdated_by=Outdated.APPLIED)
