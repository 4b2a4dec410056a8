"""A configuration's links and unlinks, for its History. The audit log has them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from wizard.accounts.models import AuditEvent
from wizard.library.models import Configuration
from wizard.library.runs.csv_lines import Line

LINKS_IN_HISTORY = 25
KINDS = (AuditEvent.Kind.TASK_LINKED, AuditEvent.Kind.TASK_UNLINKED)


def link_events_of(configuration: Configuration) -> QuerySet[AuditEvent]:
    """Return them newest first."""
    events = AuditEvent.objects.filter(target_configuration=configuration.pk, kind__in=KINDS)
    return events.order_by("-pk")


def lines_of_links(events: QuerySet[AuditEvent]) -> Iterator[Line]:
    """A link belongs to no revision, so that cell is empty. Scripts read the fixed words."""
    for event in events.iterator():
        task = f"{event.data['region']}/{event.data['job_id']}"
        sides = ["", task] if event.kind == AuditEvent.Kind.TASK_LINKED else [task, ""]
        yield event.at, [event.actor, "", "link", "task", *sides]
