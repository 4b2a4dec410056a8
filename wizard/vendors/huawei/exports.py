"""Huawei's Kafka destination: what to type into the console, under the console's own labels."""

from dataclasses import replace

from wizard.core.catalog.model import Format, Json
from wizard.core.exports import plain
from wizard.core.exports.base import DocumentExport, ExportRequest, Output, Pair
from wizard.core.jsontext import as_text, compact
from wizard.core.messages import ENGLISH, Message, translated_with
from wizard.core.quoting import shortened
from wizard.core.values import value_type_of

NAMES_ARE_OURS = Message(
    "Huawei documents no API keys for this form, so the top-level names are the wizard's own. "
    "Use the Console export to fill in the form."
)


def _console_form(request: ExportRequest, document: Json) -> Output:
    pairs = []
    for key, value in document.items():
        pairs += _pairs(request.format, key, value)
    # An exported text is the same in every language.
    with translated_with(ENGLISH):
        lines = [_line(pair) for pair in pairs]
    return Output("\n".join(lines), pairs=tuple(pairs))


def _pairs(fmt: Format, key: str, value: Json) -> list[Pair]:
    if key in fmt.containers and isinstance(value, dict):
        group = fmt.containers[key].label
        return [Pair(name, as_text(item), group, copy_label=True) for name, item in value.items()]
    parameter = fmt.parameters.get(key)
    if parameter is None:
        return [Pair(key, as_text(value))]
    if parameter.type == "delimiter":
        said = value_type_of(parameter).describe(parameter, value)
        return [Pair(parameter.label, as_text(value), said=said)]
    return [Pair(parameter.label, as_text(value))]


def _line(pair: Pair) -> str:
    label = shortened(pair.label, 200)
    if pair.group:
        label = f"{pair.group}, {label}"
    if pair.value.isprintable() and pair.value == pair.value.strip():
        return f"{label}: {pair.value}"
    if pair.said:
        return f"{label}: {compact(pair.value)} ({pair.said})"
    return f"{label}: {compact(pair.value)}"


def _noting_our_names(kind: DocumentExport) -> DocumentExport:
    def write(request: ExportRequest, document: Json) -> Output:
        return kind.write(request, document)._replace(notes=(NAMES_ARE_OURS,))

    return replace(kind, write=write)


EXPORTS = (
    DocumentExport("text", Message("Console"), ".txt", _console_form),
    _noting_our_names(plain.JSON),
    _noting_our_names(plain.STRING),
)
