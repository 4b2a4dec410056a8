"""What waits for the viewer, for the bar at the top of every page."""

from typing import Any

from django.db import DatabaseError, InterfaceError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from wizard.accounts.models import User
from wizard.accounts.viewer import viewer_of
from wizard.review.models import Status, Submission

MOST = 99


def sent_back_to(viewer: User) -> QuerySet[Submission]:
    """The viewer's submissions whose requested changes nobody has acted on."""
    later = Submission.objects.filter(
        configuration=OuterRef("configuration"), pk__gt=OuterRef("pk")
    )
    return Submission.objects.filter(
        ~Exists(later),
        submitted_by=viewer,
        status=Status.CHANGES_REQUESTED,
        configuration__state=Status.CHANGES_REQUESTED,
        configuration__archived=False,
    )


def _waiting(viewer: User) -> int:
    count = sent_back_to(viewer)[: MOST + 1].count()
    if viewer.may_review:
        others = Submission.objects.filter(status=Status.WAITING).exclude(submitted_by=viewer)
        count += others.exclude(revision__author=viewer).order_by("pk")[: MOST + 1].count()
    return count


def navigation(request: HttpRequest) -> dict[str, Any]:
    if getattr(request, "database_failed", False):  # asking again would only wait again
        return {}
    try:
        viewer = viewer_of(request)
        count = _waiting(viewer) if viewer else 0
    except (DatabaseError, InterfaceError):
        return {}  # building and exporting need no database
    return {"viewer": viewer, "waiting": f"{MOST}+" if count > MOST else count}
