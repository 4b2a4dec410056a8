"""The buttons that change a draft: intent, fix, revoke, carry and mirror."""

from contextlib import suppress

from django.http import QueryDict

from wizard.builder.links import INTENTS
from wizard.builder.posting import Showing
from wizard.builder.visit import Visit
from wizard.catalog.model import Format
from wizard.engine.evaluate import evaluate
from wizard.engine.jsontext import JsonError, parse
from wizard.engine.kinds import kind_of
from wizard.engine.route import make_route


def apply_actions(visit: Visit, data: QueryDict) -> None:
    workspace, fmt = visit.workspace, visit.format
    workspace.intent = INTENTS.get(data.get("_intent", ""), workspace.intent)
    if "_mirror" in data:
        _mirror(visit)
    if "_revoke" in data:
        workspace.edits[fmt.id] = {}
    if "_fix" in data:
        with suppress(JsonError):
            if isinstance(edits := parse(str(data["_fix"])), dict):
                workspace.edits.setdefault(fmt.id, {}).update(edits)
    source = fmt.product.formats.get(data.get("_carry", ""))
    if source and source.carried_in in fmt.containers.keys() - {""}:
        _carry(visit, source)


def _carry(visit: Visit, source: Format) -> None:
    """Move one format's values into the key of this one that can hold them."""
    workspace, fmt = visit.workspace, visit.format
    result = evaluate(workspace.draft(source))
    edits = workspace.edits.setdefault(fmt.id, {})
    for key in result.values.keys() & result.applicable.keys():
        parameter, target = source.parameters[key], f"{source.carried_in}/{key}"
        edits.pop(fmt.field_key(target), None)
        edits[target] = kind_of(parameter).display(parameter, result.values[key])
    parked = workspace.edits.get(source.id, {}).items()
    workspace.edits[source.id] = {k: typed for k, typed in parked if k not in result.applicable}
    label = fmt.containers[source.carried_in].label
    visit.notices.append(f"The {source.title} values are now in {fmt.title}, under “{label}”.")


def _mirror(visit: Visit) -> None:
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
        showing = Showing(workspace.draft(fmt))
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
