"""All exports of a document, as the Export pages show them and approvals keep them."""

from collections.abc import Sequence
from typing import NamedTuple

from wizard.core.calls import Call
from wizard.core.catalog.model import Format, Json
from wizard.core.documents.undo import can_undo
from wizard.core.exports.base import CommandExport, Export, ExportError, ExportRequest, Pair
from wizard.core.exports.export import Exporter, exports_for
from wizard.core.exports.launch import Launch
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.task_evaluation import TaskEvaluation


class ExportedText(NamedTuple):
    """One export, or why there is none. What an approval of version 1 froze is already worded."""

    id: str
    title: Text | str
    suffix: str
    runnable: bool
    text: str = ""
    notes: tuple[Text | str, ...] = ()
    pairs: tuple[Pair, ...] = ()
    refusal: Text | str = ""
    launch: Launch | None = None  # its notes have the same sentences


class DocumentExports(NamedTuple):
    """A document as it goes out, or the change that undoes it, in each of its exports."""

    format: str
    undo: bool
    document: Json
    texts: list[ExportedText]
    calls: Sequence[Call] = ()  # none if no command can be written

    @property
    def name(self) -> str:
        return f"undo-{self.format}" if self.undo else self.format


def export_document(
    request: ExportRequest, *, commands_under: Format | None = None
) -> DocumentExports:
    """`commands_under` is another format whose commands send this document, and stand for it."""
    exporter = Exporter(request)
    texts = []
    for kind in exports_for(request.format).values():
        if kind.runnable and commands_under:
            texts.append(_pointer_to(commands_under, kind))
        else:
            texts.append(_text_of(kind, exporter))
    return DocumentExports(
        format=request.format.id,
        undo=request.undo,
        document=request.outgoing,
        texts=[with_launch(text, request) for text in texts],
        calls=[] if commands_under else _calls_if_possible(exporter),
    )


def export_task(evaluation: TaskEvaluation) -> list[DocumentExports]:
    """Return the exports of each document that is sent, with references in place of secrets.

    Commands that send several documents are under the first of them alone, so that someone who
    runs every command makes each call once.
    """
    # A change may leave some of its documents alone. Those are not sent.
    sent = [result for result in evaluation.documents if result.outgoing]
    exports = []
    senders: dict[tuple[str, bool], Format] = {}  # by a document's format, and whether it is undone
    for result in sent or evaluation.documents[:1]:
        fmt = result.format
        for undo in (False, True) if can_undo(result) else (False,):
            request = ExportRequest(
                evaluation=evaluation, format=fmt, undo=undo, keep_references=True
            )
            exported = export_document(request, commands_under=senders.get((fmt.id, undo)))
            exports.append(exported)
            for call in exported.calls:
                senders |= {(name, undo): fmt for name in call.documents}
    return exports


def with_launch(text: ExportedText, request: ExportRequest) -> ExportedText:
    """Return a new task's command with what it buys, starts and bills, and any other as it is."""
    kind = exports_for(request.format).get(text.id)
    if not isinstance(kind, CommandExport) or text.refusal:
        return text
    return text._replace(launch=kind.launch(request))


def _pointer_to(sender: Format, kind: Export) -> ExportedText:
    text = Message(
        "The commands under {sender} send this document too.", sender=CatalogText(sender.title)
    )
    return ExportedText(kind.id, kind.title, kind.suffix, kind.runnable, refusal=text)


def _text_of(kind: Export, exporter: Exporter) -> ExportedText:
    empty = ExportedText(kind.id, kind.title, kind.suffix, kind.runnable)
    try:
        output = exporter.write(kind)
    except ExportError as error:
        return empty._replace(refusal=error.summary)
    return empty._replace(text=output.text, notes=output.notes, pairs=output.pairs)


def _calls_if_possible(exporter: Exporter) -> list[Call]:
    fmt = exporter.request.format
    if fmt.id not in fmt.product.vendor.calls:
        return []
    try:
        return exporter.calls
    except ExportError:
        return []
