"""A revision's exports, each marked as approved or not."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import render

from wizard.accounts.viewer import SignedInRequest
from wizard.builder.downloads import attachment, tabs_context
from wizard.builder.step_fields import StepFields
from wizard.core.exports.base import DocumentExport, ExportError, ExportRequest
from wizard.core.exports.every_export import DocumentExports, ExportedText
from wizard.core.exports.export import exports_for, sent_later
from wizard.core.exports.gate import with_secrets
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.secrets import references
from wizard.library.access import configuration_for, revision_of
from wizard.library.exports import exports_of, file_name, held_back_by_rules
from wizard.library.models import Revision
from wizard.library.old_approvals import faults_of
from wizard.library.views.frame import frame


@login_required
def export(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    configuration, level = configuration_for(request.user, pk)
    revision = revision_of(configuration, number)
    by_name = {exports.name: exports for exports in exports_of(revision)}
    chosen = request.GET.get("document", next(iter(by_name)))
    if chosen not in by_name:
        raise Http404
    exports = by_name[chosen]
    fmt = revision.task.product.formats[exports.format]
    posted = StepFields.from_post(request.POST)
    secrets = {name: posted.secrets.get(name, "") for name in references(exports.document)}
    texts = [_with_secrets(revision, exports, text, secrets) for text in exports.texts]
    for text in texts:
        if text.id == posted.download and not text.refusal:
            return attachment(text.text, file_name(revision, exports, text))
    context = {
        **frame(configuration, level, "export", revision),
        **tabs_context(texts, posted.tab),
        "choices": {name: _title(revision, each) for name, each in by_name.items()},
        "chosen": chosen,
        "sent_later": sent_later(revision.evaluation, fmt),
        "secrets": secrets,
        "breaks_rules": held_back_by_rules(revision),
        "faults": faults_of(revision.live_approval) if revision.live_approval else [],
    }
    return render(request, "library/export.html", context)


def _title(revision: Revision, exports: DocumentExports) -> Text:
    title = CatalogText(revision.task.product.formats[exports.format].title)
    return Message("Undo {document}", document=title) if exports.undo else title


def _with_secrets(
    revision: Revision, exports: DocumentExports, text: ExportedText, secrets: dict[str, str]
) -> ExportedText:
    """An export that is the document itself needs the secrets that were just typed."""
    fmt = revision.task.product.formats[exports.format]
    kind = exports_for(fmt).get(text.id)
    if not isinstance(kind, DocumentExport) or text.refusal or not secrets:
        return text
    request = ExportRequest(evaluation=revision.evaluation, format=fmt, secrets=secrets)
    try:
        output = kind.write(request, with_secrets(request, exports.document))
    except ExportError as error:
        return text._replace(text="", refusal=error.summary)
    return text._replace(text=output.text, pairs=output.pairs)
