"""Which submissions can be approved together, and what a reviewer is shown of each."""

from dataclasses import dataclass

from django.db.models import QuerySet

from wizard.accounts.models import User
from wizard.builder.outlines import Outline, short_outlines
from wizard.library.rule_report import RuleReport, rule_report
from wizard.review.comparisons import Comparison, compare_with, earlier_submissions
from wizard.review.models import Status, Step, Submission
from wizard.review.risks import Risks, risks_of
from wizard.review.together.own_review import as_they_run, why_not_together
from wizard.review.verdict import verdict_on
from wizard.review.waivers import standing_by
from wizard.rules.model import TeamRules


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
    approved = earlier_submissions(revision, reviewer, submission).last_approved
    submitted = submission.comments.filter(step=Step.SUBMITTED)
    return Candidate(
        submission=submission,
        why_not=why_not_together(reviewer, submission, verdict),
        rules_seen=standing.mark,
        message=submitted.values_list("text", flat=True).first() or "",
        outlines=short_outlines(revision.evaluation),
        risks=risks_of(verdict.evaluation, restarts=[]),
        report=rule_report(verdict.evaluation, rules),
        against_approved=compare_with(approved, revision) if approved else None,
    )
