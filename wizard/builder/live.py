"""The parts of the Parameters step that change as the user types."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from wizard.builder.field_notes import notes_for
from wizard.builder.finding_items import MAX_LISTED, item_for, unknown_key_rows
from wizard.builder.form_state import form_parameters
from wizard.builder.highlight import highlighted
from wizard.core.catalog.conditions import ALWAYS
from wizard.core.catalog.model import Choice, Format
from wizard.core.documents.draft import Evaluation
from wizard.core.findings import Finding
from wizard.core.jsontext import compact, pretty
from wizard.core.messages import Message, PluralMessage, Text
from wizard.core.quoting import shortened
from wizard.core.route import Route
from wizard.core.secrets import masked

# Of a document that is one long value. Its field has all of it.
MAX_PREVIEW_LINES = 200
MAX_PREVIEW_OF_TEXT = 300


class Status(NamedTuple):
    style: str
    text: Text


class Preview(NamedTuple):
    code: SafeString
    more_lines: int


def live_context(result: Evaluation, *, errors_elsewhere: bool) -> dict[str, Any]:
    to_fill_in = []
    left_out = []
    findings = []
    for finding in result.findings[:MAX_LISTED]:
        item = item_for(result, finding)
        if _is_only_empty(finding):
            to_fill_in.append(item)
        elif finding.code == "left-out":
            left_out.append(item)
        else:
            findings.append(item)
    unknown_keys = unknown_key_rows(result)
    return {
        "status": _status(result, errors_elsewhere=errors_elsewhere),
        "preview": preview_of(result),
        "findings": findings,
        "unlisted": len(result.findings[MAX_LISTED:]),
        "missing": to_fill_in,
        "left_out": left_out,
        "notes": notes_for(result),
        "visibility": compact(_visibility(result)),
        "unknown_keys": unknown_keys[:MAX_LISTED],
        "more_unknown_keys": len(unknown_keys[MAX_LISTED:]),
    }


def preview_of(result: Evaluation) -> Preview:
    fmt = result.format
    document = {} if result.outgoing is None else masked(fmt, result.outgoing)
    if isinstance(document, str):  # it is not JSON yet, and its field shows the text
        return Preview(escape(shortened(document, MAX_PREVIEW_OF_TEXT)), more_lines=0)
    lines = pretty(document).split("\n")
    shown = lines[:MAX_PREVIEW_LINES] if fmt.whole else lines
    return Preview(highlighted("\n".join(shown)), more_lines=len(lines) - len(shown))


def _is_only_empty(finding: Finding) -> bool:
    return finding.code == "missing" and finding.severity == "error" and not finding.fixes


def _visibility(result: Evaluation) -> dict[str, list[str]]:
    """Return the fields that a value has revealed, and the choices that one has ruled out."""
    fields = form_parameters(result.format, result.route)
    revealed = [key for key in fields if fields[key].depends_on and key in result.applicable]
    withheld = [
        f"{key}={choice.value}"
        for key, choice in _conditional_choices(result.format, result.route)
        if choice.when.holds(result.state) is False
    ]
    return {"shown": revealed, "withheld": withheld}


@lru_cache(maxsize=128)
def _conditional_choices(fmt: Format, route: Route) -> list[tuple[str, Choice]]:
    choices = []
    for key, parameter in form_parameters(fmt, route).items():
        choices += [(key, choice) for choice in parameter.choices if choice.when != ALWAYS]
    return choices


def _status(result: Evaluation, *, errors_elsewhere: bool) -> Status:
    empty = sum(map(_is_only_empty, result.errors))
    wrong = len(result.errors) - empty
    if wrong and empty:
        return Status(
            "error", Message("{wrong} to fix, {empty} to fill in", wrong=wrong, empty=empty)
        )
    if wrong:
        return Status("error", Message("{wrong} to fix", wrong=wrong))
    if empty:
        return Status("todo", Message("{empty} to fill in", empty=empty))
    if errors_elsewhere:
        return Status("error", Message("An error elsewhere"))
    intent = result.draft.intent
    if not result.outgoing and intent == "change":
        return Status("todo", Message("Nothing changed yet"))
    if not result.outgoing and (intent or result.outgoing != {}):
        return Status("todo", Message("Nothing set yet"))
    warnings = [each for each in result.findings if each.severity == "warning"]
    count = sum(warning.code != "left-out" for warning in warnings)
    if count:
        text = PluralMessage("Ready, with {count} warning", "Ready, with {count} warnings", count)
        return Status("warning", text)
    return Status("ok", Message("Ready to export"))
