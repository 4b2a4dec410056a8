"""Huawei's Kafka destination: what to type into the console, under the console's own labels."""

from wizard.core.catalog.model import Json
from wizard.core.exports import plain
from wizard.core.exports.base import Export, ExportRequest, Output, Pair
from wizard.core.jsontext import as_text, compact
from wizard.core.quoting import shortened
from wizard.core.values import value_type_of

OURS = (
    "Huawei documents no API keys for this form, so the top-level names are the wizard's own. "
    "Use the Console export to fill in the form."
)


def _text(order: ExportRequest, document: Json) -> Output:
    fmt, pairs = order.result.format, []
    for key, value in document.items():
        parameter = fmt.parameters.get(key)
        if key in fmt.containers and isinstance(value, dict):
            group = fmt.containers[key].label
            pairs += [
                Pair(name, as_text(item), group, copy_label=True) for name, item in value.items()
            ]
        elif parameter and parameter.type == "delimiter":
            pairs.append(
                Pair(
                    parameter.label,
                    as_text(value),
                    said=str(value_type_of(parameter).describe(parameter, value)),
                )
            )
        else:
            pairs.append(Pair(parameter.label if parameter else key, as_text(value)))
    lines = (
        f"{f'{pair.group}, ' * bool(pair.group)}{shortened(pair.label, 200)}: {_visible(pair)}"
        for pair in pairs
    )
    return Output("\n".join(lines), pairs=tuple(pairs))


def _visible(pair: Pair) -> str:
    plain_to_see = pair.value.isprintable() and pair.value == pair.value.strip()
    return (
        pair.value
        if plain_to_see
        else f"{compact(pair.value)}{f' ({pair.said})' * bool(pair.said)}"
    )


def _with_our_names(kind: Export) -> Export:
    return kind._replace(
        write=lambda order, document: kind.write(order, document)._replace(notes=(OURS,))
    )


EXPORTS = (
    Export("text", "Console", ".txt", _text),
    *map(_with_our_names, (plain.JSON, plain.STRING)),
)
