"""Finds the shares, share links and approvals that ended after a backup."""

from collections.abc import Callable, Iterator
from functools import partial

from wizard.accounts.models import User
from wizard.accounts.restore_wording import Ended
from wizard.library.drift.outdating import mark_due_after_decision
from wizard.library.grants import end_link
from wizard.library.models import Approval, Grant, Level, ShareLink, State
from wizard.recovery.later_events import LaterEvents
from wizard.recovery.replaced import Replaced, RevokedApproval, grant_key
from wizard.recovery.revocation import Revocation
from wizard.review.models import Comment, Status, Step, Submission


def reduced_grants(replaced: Replaced, later: LaterEvents) -> Iterator[Revocation]:
    for grant in Grant.objects.live().exclude(level=Level.OWN).order_by("pk"):
        level = _newer_level(grant, replaced)
        if level >= grant.level:
            continue
        ended = Ended.TEAM_ACCESS if grant.team_id else Ended.PERSON_ACCESS
        if not later.may_have_ended(
            ended, configuration=grant.configuration_id, person=grant.person_id, team=grant.team_id
        ):
            continue
        row = Grant.objects.filter(pk=grant.pk)
        repeat: Callable[[], object] = row.delete
        if level != Level.NONE:
            repeat = partial(row.update, level=level)
        yield Revocation(
            ended=ended,
            configuration=grant.configuration,
            person=grant.person,
            team=grant.team,
            repeat=repeat,
        )


def _newer_level(grant: Grant, replaced: Replaced) -> int:
    """Return this grant's level in the replaced database. A share can have taken a link's place."""
    key = grant_key(grant)
    shared_level = replaced.grant_levels.get(key._replace(link_id=None), Level.NONE)
    return replaced.grant_levels.get(key, shared_level)


def revoked_share_links(replaced: Replaced, later: LaterEvents) -> Iterator[Revocation]:
    for link in ShareLink.objects.live().order_by("pk"):
        if link.code in replaced.share_link_codes:
            continue
        if later.may_have_ended(
            Ended.SHARE_LINK, configuration=link.configuration_id, link=link.pk
        ):
            yield Revocation(
                ended=Ended.SHARE_LINK,
                configuration=link.configuration,
                link_id=link.pk,
                repeat=partial(end_link, link),
            )


def revoked_approvals(replaced: Replaced) -> Iterator[Revocation]:
    rows = Submission.objects.filter(status=Status.APPROVED).order_by("pk")
    for pk, approved_at, sha256 in rows.values_list(
        "pk", "approval__approved_at", "approval__sha256"
    ):
        revoked = replaced.revoked_approvals.get((approved_at, sha256))
        if revoked:
            submission = Submission.objects.get(pk=pk)
            yield Revocation(
                ended=Ended.APPROVAL,
                configuration=submission.configuration,
                submission_id=submission.pk,
                data={"revision": submission.revision.number},
                repeat=partial(_revoke, submission, revoked, replaced),
            )


def _revoke(submission: Submission, revoked: RevokedApproval, replaced: Replaced) -> None:
    """Leave what the review's own action leaves. That needs an actor, who may have joined later."""
    assert submission.approval_id  # a constraint gives every approved submission one
    Approval.objects.filter(pk=submission.approval_id).update(revoked_at=revoked.at)

    submission.status = Status.REVOKED
    submission.decided_at = revoked.at
    submission.decided_by = None
    for person in User.objects.filter(pk__in=[revoked.by_id]):
        if replaced.same_person(person):
            submission.decided_by = person
    submission.save()
    _add_step(submission, revoked)

    configuration = submission.configuration
    configuration.refresh_from_db()  # it can have several approvals to revoke
    if configuration.approval_id == submission.approval_id:
        configuration.approval = None
        mark_due_after_decision(configuration.pk)
    if configuration.state == State.APPROVED and not configuration.latest.live_approval:
        configuration.state = State.DRAFT
    configuration.save(update_fields=["state", "approval"])


def _add_step(submission: Submission, revoked: RevokedApproval) -> None:
    """Put the revocation into the thread. The notices on the owner's pages come from that step."""
    step = Comment(submission=submission, author=submission.decided_by, step=Step.APPROVAL_REVOKED)
    if revoked.step:
        step.at = revoked.step.at
        step.text = revoked.step.text
        step.document = revoked.step.document
        step.key = revoked.step.key
        if step.author is None:
            step.absent_author = revoked.step.author_name
    elif revoked.at:
        step.at = revoked.at
    step.save()
