"""Who may see, withdraw and approve a submission, and what may be submitted."""

from django.utils.translation import gettext, ngettext

from wizard.accounts.models import User
from wizard.core.exports.every_export import export_task
from wizard.library.access import level_of
from wizard.library.models import Level, Revision, has_live_approval
from wizard.review.models import Submission


def may_see(person: User, submission: Submission) -> bool:
    """Return whether the person may read the submission and comment on it."""
    if person.may_review:
        return True
    return level_of(person, submission.configuration_id) >= Level.VIEW


def may_withdraw(person: User, submission: Submission) -> bool:
    """Return whether the person is the owner, or the submitter and still able to edit."""
    level = level_of(person, submission.configuration_id)
    if person.pk == submission.submitted_by_id:
        return level >= Level.EDIT
    return level == Level.OWN


def contributors(revision: Revision) -> set[int]:
    """Return the IDs of everyone who saved something that leads to `revision`.

    The walk goes back through earlier revisions and through the sources of copies. On each path,
    it stops at an approved revision.
    """
    author_ids: set[int] = set()
    visited_ids: set[int] = set()
    starts = [(revision.configuration_id, revision.number)]
    while starts:
        configuration_id, number = starts.pop()
        newest_first = (
            Revision.objects.filter(configuration=configuration_id, number__lte=number)
            .annotate(approved=has_live_approval())
            .order_by("-number")
            .values("pk", "approved", "author", "copied_from__configuration", "copied_from__number")
        )
        for row in newest_first:
            if row["approved"] or row["pk"] in visited_ids:
                break
            visited_ids.add(row["pk"])
            author_ids.add(row["author"])
            if row["copied_from__configuration"]:
                starts.append((row["copied_from__configuration"], row["copied_from__number"]))
    return author_ids


def why_cannot_approve(person: User, submission: Submission) -> str:
    """Return why the person may not approve this, or an empty string. Admins are no exception."""
    if not person.may_review:
        return gettext("Only a reviewer or an admin can decide.")
    if person.pk == submission.submitted_by_id:
        return gettext("You submitted this, so someone else must approve it.")
    if person.pk in contributors(submission.revision):
        return gettext(
            "This holds a change of yours since the last approval, so someone else must approve it."
        )
    return ""


def why_not_reviewable(revision: Revision) -> str:
    """Return why this revision is not fit to be approved, or an empty string."""
    task = revision.task
    if task.route.refused:
        return gettext("Its route is no longer known. Choose it again and save.")
    if task.intent is None:
        return gettext(
            "It does not say whether it creates a task or changes one. Choose that and save."
        )
    if count := len(revision.evaluation.errors):
        message = ngettext(
            "It has %(count)s error to fix first.", "It has %(count)s errors to fix first.", count
        )
        return message % {"count": count}
    for exports in export_task(revision.evaluation):
        refusal = exports.texts[0].refusal
        if refusal and not exports.undo:
            return str(refusal)
    return ""
