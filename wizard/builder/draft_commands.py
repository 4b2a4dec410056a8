"""The buttons that change a draft: intent, fix, revoke, paste, carry and mirror."""

from contextlib import suppress

from django.http import QueryDict

from wizard.builder.form_state import FormState
from wizard.builder.wizard_request import WizardRequest
from wizard.builder.workspace import INTENTS
from wizard.core.catalog.model import Format, Json
from wizard.core.documents.edits import unknown_key_rows
from wizard.core.documents.evaluate import evaluate
from wizard.core.jsontext import JsonError, as_text, parse
from wizard.core.route import make_route
from wizard.core.values import value_type_of
from wizard.core.values.tables import is_rows


def apply_actions(visit: WizardRequest, data: QueryDict) -> None:
    workspace, fmt = visit.workspace, visit.format
    workspace.intent = INTENTS.get(data.get("_intent", ""), workspace.intent)
    if "_mirror" in data:
        _mirror(visit)
    if "_revoke" in data:
        workspace.edits[fmt.id] = {}
    if "_fix" in data:
        with suppress(JsonError):
            if isinstance(edits := parse(str(data["_fix"])), dict):
                _lay_over(visit, edits)
    if ("_read_paste" in data or data.get("_paste", "").strip()) and (
        paste := fmt.paste and fmt.paste.read
    ):
        edits, visit.pasted = paste(fmt, workspace.route, data.get("_paste", ""))
        _lay_over(visit, edits)
    source = fmt.product.formats.get(data.get("_carry", ""))
    if source and source.carried_in in fmt.containers.keys() - {""}:
        _carry(visit, source)


def _lay_over(visit: WizardRequest, changes: dict[str, Json]) -> None:
    """Add edits to the draft. A key that is typed as a row is changed among those rows."""
    fmt = visit.format
    edits = visit.workspace.edits.setdefault(fmt.id, {})
    for field in fmt.unknown_key_fields:
        if is_rows(rows := edits.get(field.key, "")):
            named = {
                as_text(row.get("name", "")).strip().removeprefix(field.prefix): row for row in rows
            }
            own = unknown_key_rows(fmt, field, changes)
            kept = [row for row in rows if not any(named.get(name) is row for name in own)]
            edits[field.key] = kept + [
                {"name": n, "value": as_text(v)} for n, v in own.items() if v != ""
            ]
            changes = {k: v for k, v in changes.items() if fmt.field_key(k) != field.key}
    edits.update(changes)


def _carry(visit: WizardRequest, source: Format) -> None:
    """Move one format's values into the key of this one that can hold them."""
    workspace, fmt = visit.workspace, visit.format
    result = evaluate(workspace.draft(source))
    edits = workspace.edits.setdefault(fmt.id, {})
    for key in result.values.keys() & result.applicable.keys():
        parameter, target = source.parameters[key], f"{source.carried_in}/{key}"
        edits.pop(fmt.field_key(target), None)
        edits[target] = value_type_of(parameter).display(parameter, result.values[key])
    parked = workspace.edits.get(source.id, {}).items()
    workspace.edits[source.id] = {k: typed for k, typed in parked if k not in result.applicable}
    label = fmt.containers[source.carried_in].label
    visit.notices.append(f"The {source.title} values are now in {fmt.title}, under “{label}”.")


def _mirror(visit: WizardRequest) -> None:
    """Turn the draft into that of the task which runs the other way."""
    workspace, product = visit.workspace, visit.format.product
    mirror, facts = product.mirror, workspace.route.values
    if (
        mirror is None
        or not workspace.route.complete
        or not mirror.when.holds(workspace.route.state)
    ):
        return
    partner = {a: b for pair in mirror.swap for a, b in (pair, reversed(pair))}
    for fmt in product.forms.values():
        showing = FormState(workspace.draft(fmt))
        typed = {
            key: showing.typed(fmt.parameters[key]) for key in partner if key in fmt.parameters
        }
        traded = {key: typed[partner[key]] for key in typed if typed[key] != typed[partner[key]]}
        workspace.edits.setdefault(fmt.id, {}).update(traded)
    other = next(
        c.value for c in product.facts[mirror.toggle].choices if c.value != facts[mirror.toggle]
    )
    swapped = {partner.get(name, name): value for name, value in facts.items()}
    workspace.route = make_route(product, swapped | {mirror.toggle: other})
    visit.notices.append(
        "This is now the other task: the two ends and their values have traded places. "
        "Check the rest, and any list of objects, for this direction."
    )
