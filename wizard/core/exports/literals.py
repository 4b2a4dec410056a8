"""JSON as a literal of the shell, HCL or Python, with an expression for each `$secret`."""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.jsontext import compact
from wizard.core.secrets import reference_name, references


class Language(NamedTuple):
    scalar: Callable[[Json], str]
    secret: Callable[[str], str]
    member: str
    indent: str


def literal(language: Language, value: Json, margin: str = "") -> str:
    if name := reference_name(value):
        return language.secret(name)
    if not isinstance(value, dict | list):
        return language.scalar(value)
    inner = margin + language.indent
    if isinstance(value, dict):
        brackets = "{}"
        items = [
            language.scalar(key) + language.member + literal(language, item, inner)
            for key, item in value.items()
        ]
    else:
        brackets, items = "[]", [literal(language, item, inner) for item in value]
    lines = "".join(f"\n{inner}{item}," for item in items)
    return brackets[0] + (lines and f"{lines}\n{margin}") + brackets[1]


def _printable(quoted: str) -> str:
    """Escape what cannot be seen. Python and HCL spell these escapes alike."""
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)


def _python_scalar(value: Json) -> str:
    return _printable(compact(value)) if isinstance(value, str) else repr(value)


def _hcl_scalar(value: Json) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    text = value.translate(str.maketrans(escapes))
    # In a run such as $${, only the last sign may be doubled: the others are spelt as escapes.
    text = re.sub(r"(?<![$%])([$%]*+)\{", lambda run: _signs(run[1]) + "{", text)
    return _printable(f'"{text}"')


def _signs(run: str) -> str:
    return "".join(f"\\u{ord(sign):04x}" for sign in run[:-1]) + run[-1:] * 2


PYTHON = Language(_python_scalar, lambda name: f'os.environ["{name}"]', ": ", "    ")
HCL = Language(_hcl_scalar, lambda name: f"var.{name}", " = ", "  ")


def shell_required(name: str) -> str:
    return f'"${{{name}:?}}"'


def shell_encoders(value: Json) -> list[str]:
    """Commands that JSON-encode each secret, which jq reads from its environment."""
    return [
        f"json_{name}=$(value={shell_required(name)} jq -n env.value)"
        for name in dict.fromkeys(references(value))
    ]


def shell_json(value: Json) -> str:
    """One shell word that gives the compact JSON, after `shell_encoders` have run."""
    word, text = "", ""
    for piece, secret in _pieces(value):
        if secret:
            word, text = f'{word}{shlex.quote(text) if text else ""}"$json_{piece}"', ""
        else:
            text += piece
    return word + (shlex.quote(text) if text else "")


def _pieces(value: Json) -> Iterator[tuple[str, bool]]:
    if name := reference_name(value):
        yield name, True
    elif isinstance(value, dict | list) and any(references(value)):
        is_object = isinstance(value, dict)
        for count, item in enumerate(value):
            yield "," if count else "{" if is_object else "[", False
            if is_object:
                yield f"{compact(item)}:", False
            yield from _pieces(value[item] if is_object else item)
        yield "}" if is_object else "]", False
    else:
        yield compact(value), False
