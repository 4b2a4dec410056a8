"""Who may approve, and what may be submitted."""

from wizard.accounts.models import User
from wizard.library.models import Revision, has_live_approval
from wizard.library.texts import written
from wizard.review.models import Submission


def contributors(revision: Revision) -> set[int]:
    """Whoever saved anything that leads to `revision` since an approval, through copies too."""
    people: set[int] = set()
    seen: set[int] = set()
    starts = [(revision.configuration_id, revision.number)]
    while starts:
        configuration, number = starts.pop()
        chain = Revision.objects.filter(configuration=configuration, number__lte=number).annotate(
            approved=has_live_approval()
        )
        columns = ("pk", "approved", "author", "copied_from__configuration", "copied_from__number")
        for pk, is_approved, author, *source in chain.order_by("-number").values_list(*columns):
            if is_approved or pk in seen:
                break
            seen.add(pk)
            people.add(author)
            if source[0]:
                starts.append((source[0], source[1]))
    return people


def why_cannot_approve(person: User, submission: Submission) -> str:
    """Why `person` may not approve this. Empty if they may. It holds for admins too."""
    if not person.may_review:
        return "Only a reviewer or an admin can decide."
    if person.pk == submission.submitted_by_id:
        return "You submitted this, so someone else must approve it."
    if person.pk in contributors(submission.revision):
        return (
            "This holds a change of yours since the last approval, so someone else must approve it."
        )
    return ""


def why_not_reviewable(revision: Revision) -> str:
    """Why this revision is not fit to be approved. Empty if it is."""
    content = revision.content
    if content.route.refused:
        return "Its route is no longer known. Choose it again and save."
    if content.intent is None:
        return "It does not say whether it creates a task or changes one. Choose that and save."
    if count := len(content.errors):
        return f"It has {count} error{'s' * (count > 1)} to fix first."
    refusals = [each.texts[0].refusal for each in written(content) if not each.undo]
    return next(filter(None, refusals), "")
