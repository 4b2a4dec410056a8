"""The buttons that change a draft: fix, revoke and carry."""

from contextlib import suppress

from django.http import QueryDict

from wizard.builder.visit import Visit
from wizard.catalog.model import Format
from wizard.engine.evaluate import evaluate
from wizard.engine.jsontext import JsonError, parse
from wizard.engine.kinds import kind_of


def apply_actions(visit: Visit, data: QueryDict) -> None:
    workspace, fmt = visit.workspace, visit.format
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
