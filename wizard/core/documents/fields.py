"""The wire keys that apply, as `fields` lists them."""

from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import container_of
from wizard.core.values.choice import offered


def list_fields(result: Evaluation) -> list[dict[str, Json]]:
    """An object's members stand in its place; a nested array of entries is one field."""
    listed: dict[str, dict[str, Json]] = {}
    for key, parameter in result.applicable.items():
        container = container_of(result.format, key)
        if container.key and container.entries:
            whole = Parameter(container.key, "entries", container.label, container.help)
            listed.setdefault(container.key, _field(result, whole))
        elif parameter.on_wire:
            listed[key] = _field(result, parameter)
    return list(listed.values())


def _field(result: Evaluation, parameter: Parameter) -> dict[str, Json]:
    choices = [choice.value for choice in offered(parameter, result.state)]
    optional = {
        "choices": choices or None,
        "minimum": parameter.minimum,
        "maximum": parameter.maximum,
        "unit": parameter.unit or None,
        "default": parameter.default,
        "start": first_case(parameter.start, result.state),
        "inferred": first_case(parameter.inferred, result.state),
        "set_by": parameter.set_by or None,
        "page": parameter.page or None,
    }
    return {
        "key": parameter.key,
        "required": bool(parameter.required.holds(result.state)),
        "type": parameter.type,
        "secret": parameter.secret,
        "label": parameter.label,
        "help": parameter.help,
        **{name: value for name, value in optional.items() if value is not None},
    }
