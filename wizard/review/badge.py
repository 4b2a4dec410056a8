"""What waits for the viewer, for the bar at the top of every page."""

from typing import Any

from django.db import DatabaseError, InterfaceError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from wizard.accounts.models import User
from wizard.accounts.viewer import viewer_of
from wizard.library.models import State
from wizard.review.models import Status, Submission

MAX_COUNT = 99  # counting stops here, so that a long queue does not slow every page


def sent_back_to(viewer: User) -> QuerySet[Submission]:
    """Return the viewer's submissions whose requested changes nobody has acted on."""
    later = Submission.objects.filter(
        configuration=OuterRef("configuration"), pk__gt=OuterRef("pk")
    )
    return Submission.objects.filter(
        ~Exists(later),
        submitted_by=viewer,
        status=Status.CHANGES_REQUESTED,
        configuration__state=State.CHANGES_REQUESTED,
        configuration__archived=False,
    )


def _count_waiting(viewer: User) -> int:
    count = sent_back_to(viewer)[: MAX_COUNT + 1].count()
    if viewer.may_review:
        from_others = (
            Submission.objects.filter(status=Status.WAITING)
            .exclude(submitted_by=viewer)
            .exclude(revision__author=viewer)
            .order_by("pk")
        )
        count += from_others[: MAX_COUNT + 1].count()
    return count


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Give every template the `viewer`, and the number of submissions `waiting` for them."""
    if getattr(request, "database_failed", False):  # asking again would only wait again
        return {}
    try:
        viewer = viewer_of(request)
        count = _count_waiting(viewer) if viewer else 0
    except (DatabaseError, InterfaceError):
        return {}  # building and exporting need no database
    if count > MAX_COUNT:
        return {"viewer": viewer, "waiting": f"{MAX_COUNT}+"}
    return {"viewer": viewer, "waiting": count}
