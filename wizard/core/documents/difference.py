"""Compares what two documents mean: quoting and order make no difference."""

from os.path import commonprefix
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.change import baseline_of, can_undo, changed_keys
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import flattened
from wizard.core.jsontext import as_text, compact
from wizard.core.paths import ABSENT
from wizard.core.quoting import shortened
from wizard.core.secrets import masked, reference_name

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


def against_baseline(result: Evaluation) -> list[Difference]:
    return (
        differences(result.format, baseline_of(result), result.document) if can_undo(result) else []
    )
