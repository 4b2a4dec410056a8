"""What a document will do, in plain words."""

from typing import NamedTuple

from wizard.core.catalog.model import Json, Parameter
from wizard.core.documents import presets
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import container_of, read
from wizard.core.documents.validate import advice_for
from wizard.core.jsontext import as_text
from wizard.core.quoting import shortened
from wizard.core.secrets import MASK, masked, reference_name
from wizard.core.values import value_type_of

MAX_SAID = 300


class Line(NamedTuple):
    key: str
    label: str
    value: str
    effect: str = ""
    default: str = ""  # the vendor's default, where the value differs from it
    risk: str = ""


def say_value(result: Evaluation, key: str, value: Json) -> str:
    """A value in words, short, and with any secret masked."""
    if name := reference_name(value):
        return f"Supplied at export as {name}"
    value = masked(result.format, value, key)
    parameter = result.format.parameters.get(key)
    if parameter is None or value == MASK:
        return shortened(as_text(value), MAX_SAID)
    return shortened(str(value_type_of(parameter).describe(parameter, value)), MAX_SAID) or "Empty"


def label_of(result: Evaluation, parameter: Parameter) -> str:
    """The label, with its scope where the same one can stand in several."""
    entries = container_of(result.format, parameter.key).entries
    scope = entries.scopes[parameter.key.split("/")[-2]] if entries else None
    return f"{parameter.label}, in {scope.label}" if scope else parameter.label


def summary(result: Evaluation) -> list[Line]:
    """A line for each value that takes effect. A preset stands for its keys."""
    found = (f for f in result.findings if f.severity != "note")
    risks = {result.format.field_key(f.key): f.message for f in found}
    sent = read(result.format, result.outgoing).values
    lines = []
    covered: set[str] = set()
    for key, parameter in result.applicable.items():
        value = result.values.get(key)
        if parameter.type == "preset" and (chosen := presets.chosen(parameter, result.state)):
            covered.update(parameter.members)
            value = chosen.value
        elif key not in result.values or key in covered:
            continue
        if not any(each in sent for each in parameter.members or [key]):
            continue
        kind = value_type_of(parameter)
        choice = parameter.choice(as_text(kind.display(parameter, value)))
        differs = parameter.default not in (None, kind.display(parameter, value))
        default = kind.describe(parameter, parameter.default) if differs else ""
        effect = (choice and choice.help) or parameter.help
        said = say_value(result, key, value)
        lines.append(
            Line(key, label_of(result, parameter), said, effect, default, risks.get(key, ""))
        )
    return lines


def unknown_key_lines(result: Evaluation) -> list[Line]:
    """A line for each key that is unknown or has no effect, with what is known about it."""
    said = {finding.key: finding.message for finding in reversed(result.findings)}
    held = {key: value for key, value in result.values.items() if key not in result.applicable}
    held |= {key: other.value for key, other in result.unknown_keys.items()}
    return [
        Line(key, shortened(key, 120), say_value(result, key, value), said.get(key, ""))
        for key, value in held.items()
    ]


def risky_defaults(result: Evaluation) -> list[Line]:
    """What the vendor does, unless told otherwise, that the user should know of."""
    if result.draft.intent == "change":
        return []  # the running task may have other values
    lines = []
    for key, parameter in result.applicable.items():
        if parameter.default is None or key in result.values:
            continue
        finding = advice_for(parameter, {**result.state, key: frozenset([parameter.default])})
        if finding and finding.code == "risky-value" and parameter.when.holds(result.state):
            said = say_value(result, key, parameter.default)
            lines.append(Line(key, label_of(result, parameter), said, risk=finding.message))
    return lines
