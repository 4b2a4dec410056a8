"""A revision's exports: written afresh or, once it is approved, as they were frozen."""

import hashlib
import json
from typing import NamedTuple

from wizard.builder.exporting import Text, text_of
from wizard.core.catalog.model import Json
from wizard.core.documents.change import can_undo, undo_of
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import flattened
from wizard.core.exports.base import ExportRequest, Pair
from wizard.core.exports.export import exports_for
from wizard.core.jsontext import compact
from wizard.core.quoting import shortened
from wizard.core.secrets import references
from wizard.library.content import Content
from wizard.library.models import Approval, Revision


class DocumentExports(NamedTuple):
    """A document as it goes out, or the change that undoes it, in each export."""

    format: str
    title: str
    undo: bool
    document: Json
    texts: list[Text]


def _sendable(content: Content, result: Evaluation, undo: bool) -> DocumentExports:
    fmt, order = (
        result.format,
        ExportRequest(result, {}, content.details_result, undo, keep_references=True),
    )
    document = undo_of(result).document if undo else result.outgoing
    return DocumentExports(
        fmt.id, fmt.title, undo, document, [text_of(k, order) for k in exports_for(fmt).values()]
    )


def written(content: Content) -> list[DocumentExports]:
    # A change may leave one of its documents alone. That one is not sent.
    results = [result for result in content.results if result.outgoing] or content.results
    return [
        _sendable(content, result, undo)
        for result in results
        for undo in ((False, True) if can_undo(result) else (False,))
    ]


def uncovered(content: Content) -> list[str]:
    """What whoever runs it decides: details that were left open, and every blanked value."""
    used = (key for each in written(content) for text in each.texts for key in text.details)
    fields = content.route.product.details.parameters
    labels = [fields[key].label for key in used if key not in content.details]
    for result in content.all_results:
        known = result.format.parameters
        held = flattened(result.format, result.outgoing).items()
        blanked = (key for key, value in held if any(references(value)))
        labels += [known[key].label if key in known else shortened(key) for key in blanked]
    return list(dict.fromkeys(labels))


def freeze(content: Content) -> tuple[str, str]:
    """The text to keep with an approval, and its SHA-256."""
    sendables = [s._asdict() | {"texts": [t._asdict() for t in s.texts]} for s in written(content)]
    frozen = compact({"content": json.loads(content.dumps()), "sendables": sendables})
    return frozen, hashlib.sha256(frozen.encode()).hexdigest()


def _thawed_text(kept: dict[str, Json]) -> Text:
    return Text(**kept)._replace(pairs=tuple(map(Pair._make, kept["pairs"])))


def thawed(approval: Approval) -> list[DocumentExports]:
    if hashlib.sha256(approval.frozen.encode()).hexdigest() != approval.sha256:
        raise ValueError(f"The text of approval {approval.pk} no longer matches its SHA-256.")
    kept = json.loads(approval.frozen)["sendables"]
    return [
        DocumentExports(**each | {"texts": [_thawed_text(t) for t in each["texts"]]})
        for each in kept
    ]


def sendables(revision: Revision) -> list[DocumentExports]:
    """With a first line that says whether it is approved, in each export that can have comments."""
    approval = revision.live_approval
    standing = f"approved, SHA-256 {approval.sha256}" if approval else "NOT APPROVED"
    mark = f"# Configuration {revision.configuration_id}, revision {revision.number}: {standing}\n"
    return [
        each._replace(
            texts=[
                t._replace(text=mark + t.text) if t.runnable and t.text else t for t in each.texts
            ]
        )
        for each in (thawed(approval) if approval else written(revision.content))
    ]
