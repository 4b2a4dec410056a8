"""Turn each comment's English step into an enum, and what it is about into a document and a key."""

import re
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

STEPS = {
    "": "commented",
    "submitted": "submitted",
    "approved": "approved",
    "requested changes to": "changes-requested",
    "withdrew": "withdrawn",
    "revoked the approval of": "approval-revoked",
}
# The titles that release 0.1.0 wrote, as in "Reserve: maxRetryTime".
DOCUMENTS = {
    "Reserve": "reserve",
    "Parameters": "parameters",
    "Runtime arguments": "datafusion",
    "Kafka destination": "huawei-kafka",
    "Details": "details",
}
BATCH_SIZE = 500


def every_comment(apps: Apps) -> Iterator[Any]:
    """Yield each comment. They are fetched in batches, so that the caller can save them."""
    comments = (
        apps.get_model("review", "Comment").objects.select_related("submission").order_by("pk")
    )
    batch = list(comments[:BATCH_SIZE])
    while batch:
        yield from batch
        batch = list(comments.filter(pk__gt=batch[-1].pk)[:BATCH_SIZE])


def read_replacement(apps: Apps, comment: Any) -> None:
    """Recognise the sentence that was stored when a later revision was submitted."""
    match = re.fullmatch(r"Replaced by revision ([0-9]{1,9})\.", comment.text)
    if not match:
        return
    number = int(match[1])
    later_submissions = apps.get_model("review", "Submission").objects.filter(
        configuration=comment.submission.configuration_id,
        pk__gt=comment.submission_id,
        revision__number=number,
    )
    if later_submissions.exists():
        comment.step = "replaced"
        comment.replaced_by = number
        comment.text = ""


def read_key_of_decision(apps: Apps, comment: Any) -> None:
    """Take the key from the first line of a decision's text, where it was stored."""
    first_line, _, reason = comment.text.partition("\n")
    title, _, key = first_line.partition(": ")
    if title not in DOCUMENTS or not key or not reason:
        return
    # A person may have typed "Details: see below". A real key is in one of the revisions.
    name = key.rpartition("/")[2]
    revisions_with_key = apps.get_model("library", "Revision").objects.filter(
        configuration=comment.submission.configuration_id,
        stored__contains=f'"{name}"',
    )
    if revisions_with_key.exists():
        comment.document = DOCUMENTS[title]
        comment.key = key
        comment.text = reason


def prose_to_data(apps: Apps, schema_editor: object) -> None:
    for comment in every_comment(apps):
        comment.step = STEPS[comment.step]
        if comment.key:
            title, _, key = comment.key.partition(": ")
            comment.document = DOCUMENTS.get(title, title)
            comment.key = key
        if comment.step == "withdrawn":
            read_replacement(apps, comment)
        if comment.step not in ("commented", "submitted"):
            read_key_of_decision(apps, comment)
        comment.save()


def data_to_prose(apps: Apps, schema_editor: object) -> None:
    """Go back. Restoring an older backup does so before it loads the rows."""
    old_steps = {step: old for old, step in STEPS.items()}
    titles = {document: title for title, document in DOCUMENTS.items()}
    for comment in every_comment(apps):
        if comment.document:
            title = titles.get(comment.document, comment.document)
            comment.key = f"{title}: {comment.key}"
        if comment.key and comment.step != "commented":
            comment.text = f"{comment.key}\n{comment.text}"
            comment.key = ""
        if comment.step == "replaced":
            comment.step = "withdrawn"
            comment.text = f"Replaced by revision {comment.replaced_by}."
        comment.step = old_steps.get(comment.step, "")
        comment.document = ""
        comment.replaced_by = None
        comment.save()


class Migration(migrations.Migration):
    dependencies = [("review", "0002_comment_columns")]

    operations = [migrations.RunPython(prose_to_data, data_to_prose)]
