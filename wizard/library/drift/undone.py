"""A task is not meant to have a change that was undone, so a difference from it is no drift."""

from wizard.library.drift.models import DriftReport, Outdated, ReportedTask
from wizard.library.drift.outdating import mark_check_due
from wizard.library.models import Configuration, ListedIntent
from wizard.library.runs.progress import Progress
from wizard.library.runs.standing import standing_of


def progress_of_change(configuration: Configuration) -> Progress | None:
    """Return None unless the approved revision is a change."""
    approval = configuration.approval
    if approval is None or approval.revision.listed.intent != ListedIntent.CHANGE:
        return None
    return standing_of(configuration, approval.revision).progress


def forget_drift_if_undone(configuration: Configuration) -> None:
    """The caller has checked access, and holds the configuration's lock."""
    drifted = DriftReport.objects.filter(configuration=configuration).exclude(drifted_at=None)
    if not drifted.exists() or progress_of_change(configuration) is not Progress.UNDONE:
        return
    drifted.update(outdated_by=Outdated.UNDONE, drifted_at=None)
    ReportedTask.objects.filter(report=configuration.pk).update(drifted_at=None)
    mark_check_due([configuration.pk])
