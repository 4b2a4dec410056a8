"""Every step of a review. The rules live here, so that the pages and the API cannot differ."""

from django.db import transaction
from django.utils import timezone

from wizard.accounts.audit import RefusedError, record
from wizard.accounts.models import User
from wizard.library.access import level_of
from wizard.library.actions import locked
from wizard.library.models import Approval, Configuration, Level, State
from wizard.library.texts import freeze
from wizard.review.models import Comment, Status, Submission
from wizard.review.rules import why_cannot_approve, why_not_reviewable


def _step(
    actor: User, submission: Submission, step: str, text: str, parameter: str = ""
) -> Comment:
    record(actor, step or "commented on", submission, submission.get_absolute_url())
    comment: Comment = Comment.objects.create(
        submission=submission, author=actor, step=step, text=text, parameter=parameter
    )
    return comment


def _current(submission: Submission, expected: Status) -> tuple[Configuration, Submission]:
    """Both as they are now, under the configuration's lock, so that of two decisions one wins."""
    configuration = locked(submission.configuration)
    submission = configuration.submissions.get(pk=submission.pk)
    if submission.status != expected:
        by = f" ({submission.decided_by})" if submission.decided_by else ""
        raise RefusedError(
            f"This is now “{submission.get_status_display()}”{by}, so nothing was done."
        )
    return configuration, submission


def _close(
    actor: User, configuration: Configuration, submission: Submission, status: Status
) -> None:
    submission.status, submission.decided_by, submission.decided_at = status, actor, timezone.now()
    submission.save()
    last = configuration.submissions.latest("pk")
    unanswered = last.decided_at and last.decided_at >= configuration.latest.created_at
    if last.status == Status.WAITING:
        configuration.state = State.IN_REVIEW
    elif configuration.latest.approvals.filter(revoked_at=None).exists():
        configuration.state = State.APPROVED
    elif last.status == Status.CHANGES_REQUESTED and unanswered:
        configuration.state = State.CHANGES_REQUESTED
    else:
        configuration.state = State.DRAFT
    configuration.save(update_fields=["state", "approval"])


@transaction.atomic
def submit(*, actor: User, configuration: Configuration, number: int, text: str = "") -> Comment:
    """Submit the latest revision, which the actor knows as `number`. It replaces one that waits."""
    configuration = locked(configuration)
    revision = configuration.latest
    waiting = configuration.submissions.filter(status=Status.WAITING).first()
    if configuration.archived:
        raise RefusedError("This configuration is archived.")
    if revision.number != number:
        raise RefusedError(
            f"Only the latest revision can be submitted, and that is now {revision.number}."
        )
    if revision.live_approval or (waiting and waiting.revision == revision):
        raise RefusedError(
            f"This revision is already {'approved' if revision.live_approval else 'in review'}."
        )
    if bar := why_not_reviewable(revision):
        raise RefusedError(f"This cannot be submitted. {bar}")
    if waiting:
        _close(actor, configuration, waiting, Status.WITHDRAWN)
        _step(actor, waiting, "withdrew", f"Replaced by revision {number}.")
    submission = Submission.objects.create(
        configuration=configuration, revision=revision, submitted_by=actor
    )
    configuration.state = State.IN_REVIEW
    configuration.save(update_fields=["state"])
    return _step(actor, submission, "submitted", text)


@transaction.atomic
def approve(*, actor: User, submission: Submission, text: str = "") -> Comment:
    configuration, submission = _current(submission, Status.WAITING)
    revision = submission.revision
    if bar := why_cannot_approve(actor, submission) or why_not_reviewable(revision):
        raise RefusedError(bar)
    frozen, sha256 = freeze(revision.content)
    configuration.approval = submission.approval = Approval.objects.create(
        revision=revision,
        approved_by=actor,
        submitted_by=submission.submitted_by,
        author=revision.author,
        frozen=frozen,
        sha256=sha256,
    )
    _close(actor, configuration, submission, Status.APPROVED)
    return _step(actor, submission, "approved", text)


@transaction.atomic
def request_changes(*, actor: User, submission: Submission, text: str) -> Comment:
    configuration, submission = _current(submission, Status.WAITING)
    if not actor.may_review:
        raise RefusedError("Only a reviewer or an admin can decide.")
    if not text:
        raise RefusedError("Say what should change.")
    _close(actor, configuration, submission, Status.CHANGES_REQUESTED)
    return _step(actor, submission, "requested changes to", text)


def may_withdraw(actor: User, submission: Submission) -> bool:
    needed = Level.EDIT if actor.pk == submission.submitted_by_id else Level.OWN
    return level_of(actor, submission.configuration_id) >= needed


@transaction.atomic
def withdraw(*, actor: User, submission: Submission, text: str = "") -> Comment:
    configuration, submission = _current(submission, Status.WAITING)
    if not may_withdraw(actor, submission):
        raise RefusedError("Only the submitter or the owner can withdraw this.")
    _close(actor, configuration, submission, Status.WITHDRAWN)
    return _step(actor, submission, "withdrew", text)


@transaction.atomic
def revoke(*, actor: User, submission: Submission, text: str) -> Comment:
    configuration, submission = _current(submission, Status.APPROVED)
    if not actor.may_review:
        raise RefusedError("Only a reviewer or an admin can revoke an approval.")
    if not text:
        raise RefusedError("Say why the approval is revoked.")
    Approval.objects.filter(pk=submission.approval_id or 0).update(revoked_at=timezone.now())
    if configuration.approval_id == submission.approval_id:
        configuration.approval = None
    _close(actor, configuration, submission, Status.REVOKED)
    return _step(actor, submission, "revoked the approval of", text)


@transaction.atomic
def comment(*, actor: User, submission: Submission, text: str, parameter: str = "") -> Comment:
    if not text:
        raise RefusedError("Write a comment first.")
    return _step(actor, submission, "", text, parameter)
