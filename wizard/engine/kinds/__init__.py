"""The types of value that a parameter can have. Each knows how to tidy, judge and say one."""

from wizard.catalog.model import Parameter
from wizard.engine.kinds.base import Kind
from wizard.engine.kinds.choice import OneChoice, SeveralChoices
from wizard.engine.kinds.freejson import FreeJson
from wizard.engine.kinds.keycolumns import KeyColumns
from wizard.engine.kinds.moment import Timestamp
from wizard.engine.kinds.number import Integer, Rate
from wizard.engine.kinds.tables import Hosts, OtherKeys, Rows, StringMap
from wizard.engine.kinds.text import Delimiter, Names, Script, Text

KINDS: dict[str, Kind] = {
    "choice": OneChoice(),
    "switch": OneChoice(),
    "preset": OneChoice(),
    "choices": SeveralChoices(),
    "integer": Integer(),
    "rate": Rate(),
    "timestamp": Timestamp(),
    "text": Text(),
    "script": Script(),
    "json": FreeJson(),
    "rows": Rows(),
    "hosts": Hosts(),
    "map": StringMap(),
    "key-columns": KeyColumns(),
    "delimiter": Delimiter(),
    "others": OtherKeys(),
    "names": Names(),
}


def kind_of(parameter: Parameter) -> Kind:
    return KINDS[parameter.type]
