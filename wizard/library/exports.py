"""A revision's exports: held to today's rules or, once it is approved, as they were frozen."""

from django.utils.text import slugify

from wizard.core.exports.base import ExportRequest
from wizard.core.exports.every_export import DocumentExports, ExportedText, export_task, with_launch
from wizard.library.approvals import thaw
from wizard.library.models import Revision
from wizard.rulebook.current import rules_in_force

MAX_NAME_IN_FILE_NAME = 60


def held_back_by_rules(revision: Revision) -> bool:
    """Return whether a team rule stops any export. It never stops one that is approved."""
    return not revision.live_approval and bool(revision.held_to(rules_in_force()).broken_rules)


def exports_of(revision: Revision) -> list[DocumentExports]:
    """Return the exports, with a first line in each command that says whether it is approved."""
    approval = revision.live_approval
    # Scripts read this line, so it is never translated.
    standing = f"approved, SHA-256 {approval.sha256}" if approval else "NOT APPROVED"
    line = f"# Configuration {revision.configuration_id}, revision {revision.number}: {standing}"
    # A waiver that is only asked for lets nothing through.
    every = thaw(approval) if approval else export_task(revision.held_to(rules_in_force()))
    marked = []
    for exports in every:
        texts = [_with_first_line(text, line) for text in exports.texts]
        if approval and revision.task.intent == "create":  # it keeps this only as notes
            fmt = revision.task.product.formats[exports.format]
            request = ExportRequest(evaluation=revision.evaluation, format=fmt)
            texts = [with_launch(text, request) for text in texts]
        marked.append(exports._replace(texts=texts))
    return marked


def _with_first_line(text: ExportedText, line: str) -> ExportedText:
    if not text.runnable or not text.text:
        return text
    return text._replace(text=f"{line}\n{text.text}")


def file_name(revision: Revision, exports: DocumentExports, text: ExportedText) -> str:
    name = slugify(revision.name, allow_unicode=True)[:MAX_NAME_IN_FILE_NAME]
    standing = "approved" if revision.live_approval else "not-approved"
    return f"{name or 'configuration'}-r{revision.number}-{exports.name}-{standing}{text.suffix}"
