"""Tells whether two values of one key mean the same to DTS, however each is written."""

from contextlib import suppress

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.change import changed_keys
from wizard.core.findings import ParseError
from wizard.core.paths import ABSENT
from wizard.core.values import value_type_of
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.rules import DATA_CHECK_IN_RESERVE

# The types with a few valid values, each of which can be written in several ways.
NORMALIZED_TYPES = ("switch", "choice", "choices", "integer", "rate")
# The vendor states no default for these. That each value means the same as no key is inferred.
SAME_AS_UNSET = {
    "targetTableMode": "0",
    "etlOperatorCtl": "N",
    "dbListCaseChangeMode": "default",
    "srcSSL": "0",
    "destSSL": "0",
    "srcHostPortCtl": "single",
    "destHostPortCtl": "single",
    "destSchemaRegistry": "no",
    f"{DATA_CHECK_IN_RESERVE}/checkMaximumHourEnable": "0",
}


def means_the_same(fmt: Format, key: str, first: Json, second: Json) -> bool:
    one = {key: _plainly(fmt, key, first)}
    other = {key: _plainly(fmt, key, second)}
    return not changed_keys(fmt, one, other)


def is_default(fmt: Format, key: str, value: Json) -> bool:
    """Return whether the value means the same as leaving its key out."""
    if is_empty(value):
        return True
    parameter = fmt.parameters.get(key)
    if parameter is None:
        return False
    default: Json = parameter.default or SAME_AS_UNSET.get(key, parameter.no_limit)
    if default is None and parameter.type == "switch":
        default = False
    return default is not None and means_the_same(fmt, key, value, default)


def is_empty(value: Json) -> bool:
    """DTS gives back "" or "[]" for some keys that were never set."""
    return unwrapped(value) in (None, "", [], {})


def _plainly(fmt: Format, key: str, value: Json) -> Json:
    parameter = fmt.parameters.get(key)
    if not isinstance(value, str):
        return value
    if parameter is None:
        return value.lower() if value.lower() in ("true", "false") else value
    if parameter.type in NORMALIZED_TYPES:
        with suppress(ParseError):
            return value_type_of(parameter).normalize(parameter, value, ABSENT)
    if parameter.type == "script":
        return value.replace("\r\n", "\n").strip()
    return value.lower() if parameter.any_case else value
