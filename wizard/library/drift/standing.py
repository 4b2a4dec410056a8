"""Whether a configuration matches its running tasks, as far as its last report still tells."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from wizard import vendors
from wizard.core.drift_reports import DriftState
from wizard.core.messages import AllOf, CatalogText, Text
from wizard.library.drift.models import DriftReport, Outdated, ReportedTask
from wizard.library.drift.running_tasks import known_tasks
from wizard.library.models import Configuration

STATE_LABELS = {
    DriftState.MATCHES: _("Matches"),
    DriftState.DRIFTED: _("Drifted"),
    DriftState.NOT_CHECKED: _("Not checked"),
}


def label_of(result: DriftReport | ReportedTask) -> str:
    """A plain "Matches" is only for a task that was compared in full."""
    state = DriftState(result.state)
    if state == DriftState.MATCHES and result.only_changes:
        return gettext("Has this change")
    if state == DriftState.MATCHES and result.left_out:
        return gettext("Matches in part")
    return str(STATE_LABELS[state])


@dataclass(frozen=True, kw_only=True)
class DriftStanding:
    report: DriftReport | None = None
    outdated_by: Outdated | None = None

    @property
    def state(self) -> DriftState:
        if self.report is None or self.outdated_by:
            return DriftState.NOT_CHECKED
        return DriftState(self.report.state)

    @property
    def label(self) -> str:
        if self.report is None or self.outdated_by:
            return str(STATE_LABELS[self.state])
        return label_of(self.report)

    @property
    def left_out(self) -> Text | None:
        """The titles of the documents that were not compared, since nothing is expected there."""
        if self.report is None or not self.report.left_out:
            return None
        formats = vendors.product(self.report.configuration.product).formats
        return AllOf([CatalogText(formats[name].title) for name in self.report.left_out])

    @property
    def is_old_match(self) -> bool:
        return self.state == DriftState.MATCHES and bool(self.report and self.report.is_old)

    @property
    def had_drifted_at(self) -> datetime | None:
        """When differences were last seen, if the state no longer says so."""
        if self.report is None or self.state != DriftState.NOT_CHECKED:
            return None
        return self.report.drifted_at


def standing_of(configuration: Configuration) -> DriftStanding | None:
    """Return None for a configuration that has no running task."""
    if not known_tasks(configuration):
        return None
    report: DriftReport | None = getattr(configuration, "drift_report", None)
    if report is None:
        return DriftStanding()
    return DriftStanding(report=report, outdated_by=_why_outdated(report, configuration))


def _why_outdated(report: DriftReport, configuration: Configuration) -> Outdated | None:
    if configuration.approval_id is None:
        return Outdated.REVOKED
    if configuration.approval_id != report.approval_id:
        return Outdated.NEW_APPROVAL
    return Outdated(report.outdated_by) if report.outdated_by else None
