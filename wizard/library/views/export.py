"""A revision's exports, each marked as approved or not."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from wizard.accounts.viewer import SignedInRequest
from wizard.builder.exporting import Text, attachment, coloured, open_tab
from wizard.core.exports.base import ExportError, ExportRequest
from wizard.core.exports.export import exports_for
from wizard.core.exports.gate import with_secrets
from wizard.core.secrets import references
from wizard.library.access import configuration_for, revision_of
from wizard.library.models import Revision
from wizard.library.texts import DocumentExports, sendables
from wizard.library.views.frame import frame


def file_name(revision: Revision, sendable: DocumentExports, text: Text) -> str:
    standing = "approved" if revision.live_approval else "not-approved"
    name = slugify(revision.configuration.name, allow_unicode=True)[:60] or "configuration"
    document = "undo-" * sendable.undo + sendable.format
    return f"{name}-r{revision.number}-{document}-{standing}{text.suffix}"


def _with_secrets(
    revision: Revision, sendable: DocumentExports, text: Text, secrets: dict[str, str]
) -> Text:
    """An export that is the document itself needs the secrets that were just typed."""
    if text.runnable or text.refusal or not secrets:
        return text
    result = next(each for each in revision.content.results if each.format.id == sendable.format)
    order = ExportRequest(result, secrets)
    try:
        document = with_secrets(order, sendable.document)
        output = exports_for(result.format)[text.id].write(order, document)
    except ExportError as error:
        return text._replace(text="", refusal=error.summary)
    return text._replace(text=output.text, pairs=output.pairs)


@login_required
def export(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    configuration, level = configuration_for(request.user, pk)
    revision = revision_of(configuration, number)
    choices = {f"{'undo-' * each.undo}{each.format}": each for each in sendables(revision)}
    chosen = request.GET.get("document", next(iter(choices)))
    if chosen not in choices:
        raise Http404
    sendable = choices[chosen]
    secrets = {
        name: request.POST.get(f"_secret:{name}", "") for name in references(sendable.document)
    }
    texts = {text.id: _with_secrets(revision, sendable, text, secrets) for text in sendable.texts}
    wanted = texts.get(request.POST.get("_download", ""))
    if wanted and not wanted.refusal:
        return attachment(wanted.text, file_name(revision, sendable, wanted))
    context = frame(configuration, level, "export", revision) | {
        "choices": choices,
        "chosen": chosen,
        "secrets": secrets,
        "panels": [coloured(text) for text in texts.values()],
        "open_tab": open_tab(request.POST, texts),
    }
    return render(request, "library/export.html", context)
