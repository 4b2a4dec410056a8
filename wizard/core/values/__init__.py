"""The types of value that a parameter can have. Each can normalize, validate and describe one."""

from functools import cache

from wizard.core.catalog.model import Parameter
from wizard.core.values.base import ValueType
from wizard.core.values.bounded import Bounded
from wizard.core.values.choice import OneChoice, SeveralChoices
from wizard.core.values.free_json import FreeJson
from wizard.core.values.hosts import Hosts
from wizard.core.values.ids import Ids
from wizard.core.values.maps import OtherKeys, StringMap
from wizard.core.values.number import Integer, Rate
from wizard.core.values.rows import Rows
from wizard.core.values.text import Delimiter, Names, Script, TextLine
from wizard.core.values.timestamp import Timestamp

# By the `type` that a parameter has in the catalog.
VALUE_TYPES: dict[str, ValueType] = {
    "choice": OneChoice(),
    "switch": OneChoice(),
    "preset": OneChoice(),
    "choices": SeveralChoices(),
    "integer": Integer(),
    "rate": Rate(),
    "timestamp": Timestamp(),
    "text": TextLine(),
    "script": Script(),
    "json": FreeJson(),
    "rows": Rows(),
    "hosts": Hosts(),
    "map": StringMap(),
    "delimiter": Delimiter(),
    "others": OtherKeys(),
    "names": Names(),
    "ids": Ids(),
}


def value_type_of(parameter: Parameter) -> Bounded:
    return _bounded(parameter.vendor_type or VALUE_TYPES[parameter.type])


@cache
def _bounded(value_type: ValueType) -> Bounded:
    return Bounded(value_type)
