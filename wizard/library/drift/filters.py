"""The list's filter by what `drift` last reported. It says in SQL what standing.py says."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from wizard import vendors
from wizard.core.drift_reports import DriftState
from wizard.library.drift.models import CheckDue, DriftReport
from wizard.library.drift.running_tasks import has_running_tasks
from wizard.library.models import Configuration, ListedIntent

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


def in_drift_state(state: str) -> QuerySet[Any]:
    """Return rows whose `pk` is that of each configuration in this state.

    One that had drifted, and could not be checked since, is also among the drifted ones. Otherwise
    a single failed check would take it off the list of those who watch for drift.
    """
    # No report is of a later approval than the one in force, so this asks for the same one. For
    # "=", PostgreSQL would expect a single match, and read them all before it fills a page.
    counts = Q(drift_report__approval__gte=F("approval"), drift_report__outdated_by="")
    if state == DriftState.MATCHES:
        return Configuration.objects.filter(counts, drift_report__state=state)
    if state == DriftState.DRIFTED:
        # Every time is later than this one. SQLite would use no index for "is not null".
        return Configuration.objects.filter(counts, drift_report__drifted_at__gt=LONG_AGO)
    reports = DriftReport.objects.filter(
        configuration=OuterRef("pk"), approval=OuterRef("approval"), outdated_by=""
    )
    checked = reports.exclude(state=DriftState.NOT_CHECKED)
    unchecked = _with_running_tasks().filter(~Exists(checked), pk=OuterRef("pk"))
    return CheckDue.objects.filter(Exists(unchecked))


def _with_running_tasks() -> QuerySet[Configuration]:
    products = [each for each in vendors.vendor_ids() if has_running_tasks(each)]
    by_approved = _has_tasks("approval__revision__listed")
    by_latest = Q(approval=None) & _has_tasks("head__listed")
    return Configuration.objects.filter(by_approved | by_latest, product__in=products)


def _has_tasks(entry: str) -> Q:
    """Return the condition that the revision whose entry is at this path has a running task."""
    has_region = Q(**{f"{entry}__region__gt": ""})
    has_job_id = Q(**{f"{entry}__job_id__gt": ""})
    takes_a_link = Q(**{f"{entry}__intent": ListedIntent.CREATE}) | Q(**{f"{entry}__job_id": ""})
    return (has_region & has_job_id) | (takes_a_link & Q(task_link__isnull=False))
