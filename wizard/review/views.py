"""The queue, submitting, and the review page."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from wizard.accounts.audit import RefusedError
from wizard.accounts.models import User
from wizard.accounts.viewer import signed_in
from wizard.builder.workspace import INTENT_LABELS
from wizard.library.access import configuration_for, level_of
from wizard.library.compare import compare
from wizard.library.models import Approval, Level, Revision
from wizard.library.texts import uncovered
from wizard.library.views.frame import explained, frame
from wizard.review import actions
from wizard.review.badge import sent_back_to
from wizard.review.forms import CommentForm, MessageForm
from wizard.review.mail import announce
from wizard.review.models import Comment, Status, Submission
from wizard.review.rules import why_cannot_approve, why_not_reviewable

PAGE = 25
STEPS: dict[str, tuple[Callable[..., Comment], str]] = {
    "approve": (actions.approve, "Approved."),
    "request-changes": (actions.request_changes, "Changes requested."),
    "withdraw": (actions.withdraw, "Withdrawn."),
    "revoke": (actions.revoke, "The approval is revoked."),
}


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 19 else 0


def _rows(found: QuerySet[Submission]) -> QuerySet[Submission]:
    related = ("configuration", "revision", "submitted_by", "decided_by")
    return found.select_related(*related).defer("revision__stored", "configuration__search_text")


@signed_in
def queue(request: HttpRequest, viewer: User) -> HttpResponse:
    """Those that wait, oldest first, or the decided ones. Only reviewers see everyone's."""
    found = (
        Submission.objects.all()
        if viewer.may_review
        else Submission.objects.filter(submitted_by=viewer)
    )
    decided, after = "decided" in request.GET, _number(request.GET.get("after", ""))
    if decided:
        found = found.exclude(status=Status.WAITING).order_by("-pk")
        found = found.filter(pk__lt=after) if after else found
    else:
        found = found.filter(status=Status.WAITING, pk__gt=after).order_by("pk")
    rows = list(_rows(found)[: PAGE + 1])
    context = {
        "rows": rows[:PAGE],
        "next": rows[PAGE - 1].pk if len(rows) > PAGE else None,
        "decided": decided,
        "sent_back": [] if decided else _rows(sent_back_to(viewer)).order_by("pk")[:PAGE],
    }
    return render(request, "review/queue.html", context)


def _last_approved(revision: Revision) -> Revision | None:
    earlier = Approval.objects.filter(
        revision__configuration=revision.configuration_id,
        revision__number__lt=revision.number,
        revoked_at=None,
    )
    approval = earlier.defer("frozen").order_by("-pk").first()
    return approval.revision if approval else None


def _under_review(revision: Revision, approved: Revision | None) -> dict[str, Any]:
    return explained(revision) | {
        "last_approved": approved,
        "parts": compare(approved.content if approved else None, revision.content),
        "uncovered": uncovered(revision.content),
    }


@signed_in
def submit(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    configuration, level = configuration_for(viewer, pk, Level.EDIT)
    form = MessageForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        number = _number(request.POST.get("revision", ""))
        try:
            step = actions.submit(
                actor=viewer, configuration=configuration, number=number, **form.cleaned_data
            )
        except RefusedError as refusal:
            waiting = configuration.submissions.filter(status=Status.WAITING, submitted_by=viewer)
            if same := waiting.filter(revision__number=number).first():  # a double click
                return redirect(same)
            form.add_error(None, str(refusal))
        else:
            announce(request, step)
            messages.success(request, "Submitted. It is now in the reviewers' queue.")
            return redirect(step.submission)
    revision = configuration.latest
    context = frame(configuration, level, "") | _under_review(revision, _last_approved(revision))
    return render(
        request, "review/submit.html", context | {"form": form, "bar": why_not_reviewable(revision)}
    )


def _take_step(
    request: HttpRequest, viewer: User, submission: Submission, form: CommentForm
) -> bool:
    given = {"actor": viewer, "submission": submission, "text": form.cleaned_data["text"]}
    about = form.cleaned_data["parameter"]
    try:
        if request.POST.get("do") in STEPS:
            action, done = STEPS[str(request.POST["do"])]
            step = action(
                **given
                | {
                    "text": f"{about}\n{given['text']}"
                    if about and given["text"]
                    else given["text"]
                }
            )
        else:
            step, done = actions.comment(**given, parameter=about), "Comment added."
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return False
    announce(request, step)
    messages.success(request, done)
    return True


@signed_in
def review(request: HttpRequest, viewer: User, pk: int) -> HttpResponse:
    submission = get_object_or_404(Submission, pk=pk)
    level = level_of(viewer, submission.configuration_id)
    if level == Level.NONE and not viewer.may_review:
        raise Http404
    revision, approved = submission.revision, _last_approved(submission.revision)
    contents = [each.content for each in (revision, approved) if each]
    form = CommentForm(contents, request.POST if request.method == "POST" else None)
    if form.is_valid() and _take_step(request, viewer, submission, form):
        return redirect(submission)
    submission.refresh_from_db(fields=["status", "decided_by", "decided_at", "approval"])
    waiting = submission.status == Status.WAITING
    context = _under_review(revision, approved) | {
        "submission": submission,
        "revision": revision,
        "route": revision.content.route,
        "intent": INTENT_LABELS[revision.content.intent],
        "form": form,
        "comments": submission.comments.select_related("author").order_by("pk"),
        "may_open": level >= Level.VIEW,
        "may_edit": level >= Level.EDIT,
        "may_decide": waiting and viewer.may_review,
        "bar": waiting
        and viewer.may_review
        and (why_cannot_approve(viewer, submission) or why_not_reviewable(revision)),
        "may_withdraw": waiting and actions.may_withdraw(viewer, submission),
        "may_revoke": submission.status == Status.APPROVED and viewer.may_review,
    }
    return render(
        request, "review/review.html", context, status=409 if form.non_field_errors() else 200
    )
