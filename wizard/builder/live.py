"""The parts of the Parameters page that change as the user types."""

from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from wizard.builder.form_state import form_parameters
from wizard.builder.highlight import highlighted
from wizard.core.catalog.conditions import ALWAYS
from wizard.core.catalog.model import Choice, Format, Json, Parameter
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.summary import Line, say_value, unknown_key_lines
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import compact, pretty
from wizard.core.quoting import shortened
from wizard.core.route import Route
from wizard.core.secrets import masked
from wizard.core.values import value_type_of

MAX_LISTED = 100


class Note(NamedTuple):
    """What stands beside a field: its one message, or else a reading aid.

    live.js takes these members by position.
    """

    severity: str
    message: str
    missing: bool = False
    fixes: tuple[tuple[str, str], ...] = ()


class Item(NamedTuple):
    """A finding as it is listed."""

    severity: str
    title: str
    message: str
    field: str  # the key of the field to link to, if it is on the page
    fixes: tuple[tuple[str, str], ...]

    def as_html(self) -> str:
        """Not a template, which would take a fifth of the live check's time."""
        title = escape(self.title)
        named = (
            f'<a href="#field-{escape(self.field)}">{title}</a>'
            if self.field
            else f"<strong>{title}</strong>"
        )
        buttons = "".join(
            f' <button class="fix" name="_fix" value="{escape(edits)}" data-in-place>'
            f"{escape(label)}</button>"
            for label, edits in self.fixes
        )
        return (
            f'<li class="is-{self.severity}"><span class="visually-hidden">{self.severity}: </span>'
            f"{named} {escape(self.message)}{buttons}</li>"
        )


def _listed(items: list[Item]) -> SafeString:
    return SafeString("".join(item.as_html() for item in items))


def fix_buttons(fixes: tuple[Fix, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((str(fix.label), compact(fix.edits)) for fix in fixes)


def notes_for(result: Evaluation) -> dict[str, Note]:
    fmt = result.format
    notes: dict[str, Note] = {}
    for finding in result.findings:
        field = fmt.field_key(finding.key)
        in_rows = finding.key in result.unknown_keys
        if finding.key in result.applicable or (in_rows and field in result.applicable):
            name = (
                f"{shortened(finding.key.removeprefix(fmt.parameters[field].prefix))}: " * in_rows
            )
            missing, fixes = (
                finding.code == "missing" and not finding.fixes,
                fix_buttons(finding.fixes),
            )
            notes.setdefault(field, Note(finding.severity, name + finding.message, missing, fixes))
    before = result.opened.values
    for key in result.applicable.keys() & (result.values.keys() | before.keys()):
        field = fmt.field_key(key)
        if field not in notes and (aid := _aid(result, fmt.parameters[key], before)):
            notes[field] = Note("aid", aid)
    return notes


def _aid(result: Evaluation, parameter: Parameter, before: dict[str, Json]) -> str:
    """A readable form of the value, and what it was changed from."""
    key, kind = parameter.key, value_type_of(parameter)
    if key not in result.values:
        return f"Removed; was {say_value(result, key, before[key])}"
    value = result.values[key]
    parts = [str(kind.reading_aid(parameter, value) or "")]
    if key in before and before[key] is not value:
        parts.append(f"Changed from {say_value(result, key, before[key])}")
    elif parameter.default is not None and parameter.default not in result.state.get(key, ()):
        parts.append("Changed from the default")
    return " · ".join(filter(None, parts))


def item_for(result: Evaluation, finding: Finding) -> Item:
    fmt = result.format
    field = fmt.field_key(finding.key)
    title = fmt.parameters[field].label if finding.key in fmt.parameters else shortened(finding.key)
    linked = field if field in result.applicable else ""
    return Item(
        finding.severity, title or "Route", finding.message, linked, fix_buttons(finding.fixes)
    )


def other_keys(result: Evaluation) -> list[tuple[Line, str, tuple[tuple[str, str], ...]]]:
    """Each key that has no field, with its severity and its buttons."""
    findings = {finding.key: finding for finding in reversed(result.findings)}
    rows = []
    fmt = result.format
    in_rows = {key for key in result.unknown_keys if fmt.field_key(key) in result.applicable}
    for line in [line for line in unknown_key_lines(result) if line.key not in in_rows][
        :MAX_LISTED
    ]:
        finding = findings[line.key]
        fixes = (*finding.fixes, Fix("Remove", {line.key: ""}))
        rows.append((line, str(finding.severity), fix_buttons(fixes)))
    return rows


@lru_cache(maxsize=128)
def _conditional_choices(fmt: Format, route: Route) -> list[tuple[str, Choice]]:
    parameters = form_parameters(fmt, route).values()
    return [(p.key, choice) for p in parameters for choice in p.choices if choice.when != ALWAYS]


def preview(result: Evaluation) -> SafeString:
    return highlighted(pretty(masked(result.format, result.outgoing)))


def live_context(result: Evaluation) -> dict[str, Any]:
    fmt = result.format
    lists: dict[str, list[Item]] = {"missing": [], "left-out": [], "findings": []}
    for finding in result.findings[:MAX_LISTED]:
        unfilled = finding.code == "missing" and finding.severity == "error" and not finding.fixes
        name = finding.code if unfilled or finding.code == "left-out" else "findings"
        lists[name].append(item_for(result, finding))
    fields = form_parameters(fmt, result.route)
    changes = {
        "notes": notes_for(result),
        "shown": [k for k, p in fields.items() if p.depends_on and k in result.applicable],
        "withheld": [
            f"{key}={choice.value}"
            for key, choice in _conditional_choices(fmt, result.route)
            if choice.when.holds(result.state) is False
        ],
    }
    return {
        "missing": lists["missing"],
        "left_out": _listed(lists["left-out"]),
        "findings": _listed(lists["findings"]),
        "unlisted": max(0, len(result.findings) - MAX_LISTED),
        "status": _status(result, len(lists["missing"])),
        "changes": compact(changes),
        "preview": preview(result),
    }


def _status(result: Evaluation, missing: int) -> tuple[str, str]:
    if errors := len(result.errors) - missing:
        return "error", f"{errors} to fix" + (f", {missing} to fill in" if missing else "")
    if missing:
        return "todo", f"{missing} to fill in"
    if not result.outgoing and result.draft.intent == "change":
        return "todo", "Nothing changed yet"
    if result.outgoing == [] or (not result.outgoing and result.draft.intent):
        return "todo", "Nothing set yet"
    warnings = sum(f.severity == "warning" and f.code != "left-out" for f in result.findings)
    if warnings:
        return "warning", f"Ready, with {warnings} warning{'s' * (warnings > 1)}"
    return "ok", "Ready to export"
