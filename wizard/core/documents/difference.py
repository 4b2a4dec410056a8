"""Compares what two documents mean: quoting and order make no difference."""

from os.path import commonprefix
from typing import NamedTuple

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.flatten import ABSENT
from wizard.core.jsontext import as_text, compact
from wizard.core.quoting import shortened
from wizard.core.secrets import masked, reference_name
from wizard.core.values import value_type_of

MAX_SHOWN = 2000
CONTEXT = 80
UNCOMPARED = (
    "The routes or details around the two documents differ too. Only the documents are compared."
)


class Difference(NamedTuple):
    key: str
    label: str
    before: Json  # masked; ABSENT where there is none
    after: Json

    @property
    def change(self) -> str:
        return (
            "added" if self.before is ABSENT else "removed" if self.after is ABSENT else "changed"
        )

    @property
    def texts(self) -> tuple[str, str]:
        """Both sides to show. Of two long values, the part where they begin to differ."""
        before, after = _text(self.before), _text(self.after)
        long = max(len(before), len(after)) > MAX_SHOWN
        skip = max(len(commonprefix([before, after])) - CONTEXT, 0) if long else 0  # noqa: RUF071
        return _window(before, skip), _window(after, skip)

    def as_json(self) -> dict[str, Json]:
        sides = {"before": self.before, "after": self.after}
        present = {name: value for name, value in sides.items() if value is not ABSENT}
        return {"key": self.key, "change": self.change, **present}


def _text(value: Json) -> str:
    if name := reference_name(value):
        return f"secret {name}"
    if value is ABSENT:
        return ""
    text = as_text(value)
    return text if text.strip() and text == text.strip(" \t") else compact(text)  # to show spaces


def _window(text: str, skip: int) -> str:
    return "…" * bool(skip) + shortened(text[skip:], MAX_SHOWN)


def flattened(fmt: Format, document: Json) -> dict[str, Json]:
    reading = flatten.read(fmt, document)
    return {
        k: reading.values[k] if k in reading.values else reading.unknown_keys[k].value
        for k in reading.paths
        if k in reading.values or k in reading.unknown_keys
    }


def _plain(value: Json) -> Json:
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if value is None else token(value)


def meaning(fmt: Format, key: str, value: Json) -> Json:
    parameter = fmt.parameters.get(key)
    if value is ABSENT or value is None:
        return value
    return _plain(value_type_of(parameter).meaning(parameter, value) if parameter else value)


def changed_keys(fmt: Format, before: dict[str, Json], after: dict[str, Json]) -> list[str]:
    return [
        key
        for key in {**before, **after}
        if (old := before.get(key, ABSENT)) is not (new := after.get(key, ABSENT))
        and meaning(fmt, key, old) != meaning(fmt, key, new)
    ]


def differences(fmt: Format, first: Json, second: Json) -> list[Difference]:
    before, after = flattened(fmt, first), flattened(fmt, second)
    return [
        Difference(
            key,
            fmt.parameters[key].label if key in fmt.parameters else "",
            *(masked(fmt, side[key], key) if key in side else ABSENT for side in (before, after)),
        )
        for key in changed_keys(fmt, before, after)
    ]
