"""A configuration's running tasks and their last report, as the API gives them."""

from typing import Any

from wizard.library.drift.models import DriftReport, ReportedTask
from wizard.library.drift.reports import differences_in, unread_in
from wizard.library.drift.running_tasks import link_of, tasks_to_check
from wizard.library.drift.standing import DriftStanding, standing_of
from wizard.library.drift.undone import progress_of_change
from wizard.library.models import Approval, Configuration


def running_reply(configuration: Configuration) -> dict[str, Any]:
    link = link_of(configuration)
    standing = standing_of(configuration)
    return {
        "link": {"region": link.region, "job_id": link.job_id} if link else None,
        "running_tasks": [task._asdict() for task in tasks_to_check(configuration)],
        "drift": _standing_reply(standing) if standing else None,
    }


def report_reply(configuration: Configuration) -> dict[str, Any]:
    standing = standing_of(configuration) or DriftStanding()
    report = standing.report
    rows = report.tasks.order_by("pk") if report else []
    return _standing_reply(standing) | {
        "sha256": _sha256_of(report) if report else None,
        "progress": progress_of_change(configuration),
        "tasks": [_task_reply(row) for row in rows],
    }


def _sha256_of(report: DriftReport) -> str:
    """The approval's text can be large, so it is not fetched."""
    return Approval.objects.values_list("sha256", flat=True).get(pk=report.approval_id)


def _standing_reply(standing: DriftStanding) -> dict[str, Any]:
    report = standing.report
    return {
        "state": standing.state,
        "covered": _covered(report) if report else None,
        "checked_at": report.checked_at if report else None,
        "reported_by": report.reported_by.username if report else None,
        "revision": report.revision_number if report else None,
        "outdated_by": standing.outdated_by,
        "drifted_at": report.drifted_at if report else None,
    }


def _task_reply(row: ReportedTask) -> dict[str, Any]:
    return {
        "region": row.region,
        "job_id": row.job_id,
        "state": row.state,
        "differences": [each.as_json() for each in differences_in(row)],
        "total": row.total,
        "unread": [each.as_json() for each in unread_in(row)],
        "unread_total": row.unread_total,
        "covered": _covered(row),
        "drifted_at": row.drifted_at,
    }


def _covered(result: DriftReport | ReportedTask) -> dict[str, Any]:
    return {"only_changes": result.only_changes, "left_out": result.left_out}
