"""Which submissions can be approved together, and what a reviewer is shown of each."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from wizard.accounts.models import User
from wizard.builder.outlines import Outline, short_outlines
from wizard.core.as_it_runs import is_kept_as_it_runs
from wizard.library.models import ListedIntent
from wizard.library.rule_report import RuleReport, rule_report
from wizard.review.comparisons import (
    Comparison,
    EarlierSubmissions,
    compare_with,
    earlier_submissions,
)
from wizard.review.models import AskedWaiver, Status, Step, Submission
from wizard.review.other_tags import tag_trials
from wizard.review.permissions import why_cannot_approve, why_not_reviewable
from wizard.review.risks import Risks, risks_of
from wizard.review.tag_changes import tag_changes
from wizard.review.verdict import Verdict, verdict_on
from wizard.review.waivers import standing_by
from wizard.rules.model import TeamRules


def as_they_run() -> QuerySet[Submission]:
    """Return the submissions that only describe a running task, and ask for no waiver.

    One that would take the place of an approved change or new task is not among them.
    """
    has_waivers = Exists(AskedWaiver.objects.filter(submission=OuterRef("pk")))
    submissions = Submission.objects.filter(
        ~has_waivers, revision__listed__intent=ListedIntent.NONE, revision__listed__job_id__gt=""
    )
    sends_calls = [ListedIntent.CREATE, ListedIntent.CHANGE]
    return submissions.exclude(configuration__approval__revision__listed__intent__in=sends_calls)


def waiting_for(reviewer: User) -> QuerySet[Submission]:
    waiting = as_they_run().filter(status=Status.WAITING)
    return waiting.exclude(submitted_by=reviewer).order_by("pk")


@dataclass(frozen=True, kw_only=True)
class Candidate:
    submission: Submission
    why_not: str  # it then has no tick
    rules_seen: str
    message: str  # of its submitter
    outlines: list[Outline]
    risks: Risks
    report: RuleReport | None
    against_approved: Comparison | None


def candidate_of(reviewer: User, submission: Submission, rules: TeamRules) -> Candidate:
    revision = submission.revision
    verdict = verdict_on(revision, rules)
    standing = standing_by(verdict, submission)
    earlier = earlier_submissions(revision, reviewer, submission)
    approved = earlier.last_approved
    submitted = submission.comments.filter(step=Step.SUBMITTED)
    why_not = (
        why_cannot_approve(reviewer, submission)
        or why_not_reviewable(revision)
        or standing.why_blocked
        or why_own_review(submission)
        or _why_earlier_ones_matter(reviewer, verdict, earlier)
    )
    return Candidate(
        submission=submission,
        why_not=why_not,
        rules_seen=standing.mark,
        message=submitted.values_list("text", flat=True).first() or "",
        outlines=short_outlines(revision.evaluation),
        risks=risks_of(verdict.evaluation, restarts=[]),
        report=rule_report(verdict.evaluation, rules),
        against_approved=compare_with(approved, revision) if approved else None,
    )


def why_own_review(submission: Submission) -> str:
    """Return why this must be decided on its own page. It is asked again when approving."""
    is_listed = as_they_run().filter(pk=submission.pk).exists()
    if not is_listed or not is_kept_as_it_runs(submission.revision.task):
        return gettext("This does more than describe a running task, so it needs its own review.")
    if submission.comments.filter(step=Step.COMMENTED).exists():
        return gettext("Someone has commented on this, so it needs its own review.")
    return ""


def _why_earlier_ones_matter(reviewer: User, verdict: Verdict, earlier: EarlierSubmissions) -> str:
    """Only the full review shows the conversation, and what a tag means for the team's rules."""
    previous = earlier.previous
    if previous and previous.status in (Status.CHANGES_REQUESTED, Status.REVOKED):
        return gettext("It was sent back or revoked before, so it needs its own review.")
    if any(change.dropped or change.escaped for change in tag_changes(verdict, earlier, reviewer)):
        return gettext("Its tags have changed, so it needs its own review.")
    if tag_trials(verdict, already_shown=set()).misspelt:
        return gettext("One of its tags may be misspelt, so it needs its own review.")
    return ""
