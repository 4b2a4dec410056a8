"""Reads the rows of a DescribeDtsJobConfig reply, which a pulled file has too."""

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.documents.unknown_keys import bare_if_possible
from wizard.core.secrets import reference_name
from wizard.vendors.dts import terms
from wizard.vendors.dts.readers.fields import Fields
from wizard.vendors.dts.readers.task_parts import TaskParts


def running_rows(fields: Fields) -> list[Fields]:
    """Return the rows that have a value."""
    rows = fields.peek("Parameters")
    if not isinstance(rows, list):
        return []
    found = [
        Fields(fields.source, row, (index,))
        for index, row in enumerate(rows)
        if isinstance(row, dict)
    ]
    return [row for row in found if row.peek("RunningValue") is not None]


def read_running_parameters(parts: TaskParts) -> None:
    """Read every row as a running value, and as the document those that differ from the default."""
    field = parts.fields.take("Parameters")
    assert field
    running = []
    tuned = []
    for row in running_rows(parts.fields):
        entry = {
            "module": row.peek("Module"),
            "name": row.peek("Name"),
            "value": _value_of(row, "RunningValue"),
        }
        running.append(entry | _terms_in(row))
        if token(entry["value"]) != token(_value_of(row, "DefaultValue")):
            tuned.append(entry)
            # The document is only some of the rows, so its own positions are not the file's.
            parts.places[f"parameters/{entry['module']}/{entry['name']}"] = field.path + row.path
    parts.documents["parameters"] = tuned
    parts.running["parameters"] = running


def _value_of(row: Fields, name: str) -> Json:
    value = row.peek(name)
    if reference_name(value):
        return value
    return "" if value is None else bare_if_possible(token(value))


def _terms_in(row: Fields) -> dict[str, Json]:
    """Return the member of a running entry that says how the task takes a change to it."""
    stated = terms.Terms(
        modifiable=_text_of(row, "Modifiable"),
        force_restart=_text_of(row, "ForceRestart"),
        checking_code=_text_of(row, "CheckingCode"),
    )
    return {terms.MEMBER: list(stated)} if any(stated) else {}


def _text_of(row: Fields, name: str) -> str:
    value = row.peek(name)
    return "" if value is None else token(value).strip()
