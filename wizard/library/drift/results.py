"""What the last report says of each task, as the Overview draws it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from wizard.accounts.models import User
from wizard.core.compare.difference import ROUTE, Difference
from wizard.core.drift_reports import CONFIGURED, DriftState
from wizard.library.access import grants_of
from wizard.library.drift.models import DriftReport, ReportedTask
from wizard.library.drift.objects_in_words import split_off_objects
from wizard.library.drift.reports import differences_in, unread_in
from wizard.library.drift.set_by_runs import LastValues
from wizard.library.drift.standing import label_of
from wizard.library.drift.wording import WordedUnread, worded_unread
from wizard.library.models import Revision
from wizard.library.runs.models import Run
from wizard.library.worded_differences import WordedSection, worded_sections


class Group(NamedTuple):
    """The differences that one run has caused or, without a run, all the others."""

    run: Run | None
    may_see_run: bool
    sections: list[WordedSection]


@dataclass(frozen=True, kw_only=True)
class TaskResult:
    row: ReportedTask
    label: str
    was_configured: bool  # the approved revision describes an instance with no task
    groups: list[Group]
    differences_left_out: int
    unread: list[WordedUnread]
    unread_left_out: int


def results_of(report: DriftReport, shown: Revision, viewer: User) -> list[TaskResult]:
    """Return a result for each task. If every one matches, there is no more to say."""
    if report.state == DriftState.MATCHES:
        return []
    revision = shown  # the page has evaluated it already
    if shown.number != report.revision_number:
        revision = shown.configuration.revisions.get(number=report.revision_number)
    rows = list(report.tasks.order_by("pk"))
    last_values = LastValues([row for row in rows if row.total])
    grants = grants_of(viewer).filter(configuration__in=last_values.configuration_ids)
    visible_ids = set(grants.values_list("configuration", flat=True))
    return [_result(row, revision, last_values, visible_ids) for row in rows]


def _result(
    row: ReportedTask, revision: Revision, last_values: LastValues, visible_ids: set[int]
) -> TaskResult:
    differences = differences_in(row)
    values = [each for each in differences if (each.document, each.key) != (ROUTE, CONFIGURED)]
    by_run: dict[Run | None, list[Difference]] = defaultdict(list)
    for difference in values:
        by_run[last_values.run_that_set(row.job_id, difference)].append(difference)

    groups = []
    # What no run explains needs a look most, so it comes first.
    for run in sorted(by_run, key=lambda run: run.pk if run else 0):
        # One section draws either objects or values, so the two are worded apart.
        objects, others = split_off_objects(revision.task, by_run[run])
        sections = worded_sections(revision.evaluation, objects)
        sections += worded_sections(revision.evaluation, others)
        may_see_run = run is not None and run.configuration_id in visible_ids
        groups.append(Group(run, may_see_run, sections))

    unread = unread_in(row)
    return TaskResult(
        row=row,
        label=label_of(row),
        was_configured=len(values) < len(differences),
        groups=groups,
        differences_left_out=row.total - len(differences),
        unread=[worded_unread(revision.task.product, each) for each in unread],
        unread_left_out=row.unread_total - len(unread),
    )
