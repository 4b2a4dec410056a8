"""Tells people of a review step. It runs after the step is committed, and never fails it."""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q
from django.http import HttpRequest

from wizard.accounts.models import User
from wizard.library.access import level_of
from wizard.review.models import Comment
from wizard.site.addresses import absolute

logger = logging.getLogger(__name__)


def _recipients(comment: Comment) -> list[str]:
    submission = comment.submission
    involved = Q(pk__in=[submission.submitted_by_id, submission.configuration.owner_id])
    involved |= Q(pk__in=submission.comments.values("author"))
    if comment.step == "submitted":
        involved = Q(is_reviewer=True) | Q(is_superuser=True)
    people = (
        User.objects.filter(involved, is_active=True)
        .exclude(email="")
        .exclude(pk=comment.author_id)
    )
    return [p.email for p in people if p.may_review or level_of(p, submission.configuration_id)]


def announce(request: HttpRequest, comment: Comment) -> None:
    if not settings.MAIL_ENABLED:
        return
    submission = comment.submission
    subject = f"{comment.author} {comment.step or 'commented on'} {submission}"
    link = absolute(request, submission.get_absolute_url())
    body = "\n\n".join(filter(None, (f"{subject}.", comment.parameter, comment.text, link)))
    try:
        mails = [EmailMessage(subject, body, to=[address]) for address in _recipients(comment)]
        with get_connection() as connection:
            for mail in mails:
                _send(connection, mail)
    except Exception as error:
        logger.warning("Mail about submission %s was not sent: %r", submission.pk, error)


def _send(connection: BaseEmailBackend, mail: EmailMessage) -> None:
    """One refused address does not keep the mail from the others."""
    try:
        connection.send_messages([mail])
    except SMTPRecipientsRefused as error:
        logger.warning("Mail was refused: %r", error)
