"""Approves the ticked submissions one by one, and tells people once."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext

from wizard.accounts.models import User
from wizard.accounts.refusal import RefusedError
from wizard.review import actions
from wizard.review.mail import announce_several
from wizard.review.models import Comment, Submission
from wizard.review.together.own_review import why_not_together
from wizard.review.webhook.outbox import add_to_outbox

MAX_AT_ONCE = 100
MAX_SECONDS = 10  # after which no further approval is begun


@dataclass
class Result:
    step_ids: list[int] = field(default_factory=list)  # of the approvals, also of an earlier click
    refused: list[tuple[str, str]] = field(default_factory=list)  # each name, with the reason
    left_count: int = 0  # for lack of time


def require_reviewer(person: User) -> None:
    if not person.may_review:
        raise PermissionDenied(gettext("Only a reviewer or an admin can decide."))


def approve_together(*, actor: User, rules_seen: Mapping[int, str]) -> Result:
    """`rules_seen` has what `approve` takes under that name, by the ID of each submission."""
    require_reviewer(actor)
    deadline = time.monotonic() + MAX_SECONDS
    submissions = Submission.objects.filter(pk__in=rules_seen).order_by("pk")
    ids = list(submissions.values_list("pk", flat=True))
    result = Result()
    new_ids: list[int] = []  # not the steps, since each holds its revision in memory
    try:
        for position, pk in enumerate(ids, start=1):
            submission = Submission.objects.select_related("revision").get(pk=pk)
            try:
                result.step_ids.append(_approve(actor, submission, rules_seen[pk], new_ids).pk)
            except RefusedError as refusal:
                result.refused.append((submission.revision.name, str(refusal)))
            if time.monotonic() > deadline:
                result.left_count = len(ids) - position
                break
    finally:
        _announce(result.step_ids, new_ids)
    return result


def _approve(actor: User, submission: Submission, seen: str, new_ids: list[int]) -> Comment:
    return actions.approve(
        actor=actor,
        submission=submission,
        rules_seen=seen,
        why_not=why_not_together,
        announce=lambda step: new_ids.append(step.pk),
    )


def _announce(step_ids: list[int], new_ids: list[int]) -> None:
    """The two requests of a double click share the work. The one that does the last part tells."""
    if step_ids and step_ids[-1] in new_ids:
        steps = Comment.objects.filter(pk__in=step_ids).order_by("pk")
        steps = steps.select_related("author", "submission__configuration", "submission__revision")
        approved = list(steps.defer("submission__revision__stored"))
        add_to_outbox(approved[-1], count=len(approved))
        announce_several(approved)
