"""Whole numbers, durations and data rates."""

import re
from fractions import Fraction

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import ParseError, Problem
from wizard.core.jsontext import as_text
from wizard.core.messages import CatalogText, Message, Sentences, Text
from wizard.core.quoting import shown
from wizard.core.values.base import ValueType, clean_text
from wizard.core.values.ranges import range_pattern

WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,29}")
NUMBER_AND_SUFFIX = re.compile(
    r"(?P<number>[+-]?(?:[0-9]{1,3}(?:[, _'][0-9]{3}){1,9}|[0-9]{1,30})"
    # A point before exactly three digits may separate thousands, so it is not read as a fraction.
    r"(?:\.(?![0-9]{3}\b)[0-9]{1,9})?)"
    r" ?(?P<suffix>[a-z%/]*)"
)
THOUSANDS_SEPARATOR = re.compile(r"[, _']")

MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "min": 60_000, "s": 1000, "ms": 1}
# The symbol for each unit of time in the catalog, and for each word that a user may type.
TIME_UNITS = {"milliseconds": "ms", "seconds": "s", "hours": "h"}
TIME_WORDS = {
    "day": "d", "days": "d", "hour": "h", "hours": "h", "m": "min", "mins": "min",
    "minute": "min", "minutes": "min", "sec": "s", "second": "s", "seconds": "s",
}  # fmt: skip

RATE_UNITS = {"GiB/s": 1024**3, "MiB/s": 1024**2, "KiB/s": 1024, "B/s": 1}
RATE_SUFFIX = re.compile(r"(?:(?P<prefix>[kmg])i?)?b?(?:/s)?")
BYTES_BY_PREFIX = {"k": 1024, "m": 1024**2, "g": 1024**3}
MAY_MEAN_BITS = re.compile(r"[KMG]i?b(?:/s)?$|(?i:bps|bits?)(?:/s)?$")


def whole_number(value: Json) -> int | None:
    """Return the number that a value stands for, with or without quotes."""
    if isinstance(value, str):
        return int(value) if WHOLE_NUMBER.fullmatch(value) else None
    return value if type(value) is int else None


def duration(milliseconds: int) -> str:
    """Return a time such as "1 h 30 min"."""
    parts = []
    for symbol, size in MILLISECONDS.items():
        count, milliseconds = divmod(milliseconds, size)
        if count:
            parts.append(f"{count} {symbol}")
    return " ".join(parts)


def equation(exact: str, readable: Text | str) -> Text:
    """Return a reading aid such as "7200 s = 2 h"."""
    return Message("{exact} = {readable}", exact=exact, readable=readable)


class Integer(ValueType):
    def unit(self, parameter: Parameter) -> Text | None:
        return CatalogText(parameter.unit) if parameter.unit else None

    def convert(self, parameter: Parameter, number: Fraction, suffix: str) -> Fraction | None:
        """Return `number` in the parameter's unit, or None if `suffix` does not fit that unit."""
        symbol = TIME_WORDS.get(suffix, suffix)
        if symbol in MILLISECONDS and parameter.unit in TIME_UNITS:
            return number * MILLISECONDS[symbol] / MILLISECONDS[TIME_UNITS[parameter.unit]]
        if suffix.replace("%", "percent") in ("", parameter.unit):
            return number
        return None

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        text = clean_text(typed)
        number = self._read_number(parameter, text)
        if number is None:
            return text
        return str(number) if parameter.quoted else number

    def _read_number(self, parameter: Parameter, text: str) -> int | None:
        """Return the whole number that a text such as "43,200" or "12h" stands for."""
        if WHOLE_NUMBER.fullmatch(text):
            return int(text)
        match = NUMBER_AND_SUFFIX.fullmatch(text.lower())
        if not match:
            return None
        digits = THOUSANDS_SEPARATOR.sub("", match["number"])
        number = self.convert(parameter, Fraction(digits), match["suffix"])
        if number is None or number.denominator != 1:
            return None
        return int(number)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        number = whole_number(value)
        if number is None:
            message = Message(
                "{prompt}; {value} is not a whole number.",
                prompt=self.prompt(parameter, state),
                value=shown(value),
            )
            return Problem("not-a-number", message)
        if parameter.minimum is not None and number < parameter.minimum:
            return Problem("out-of-range", self._below_minimum(parameter, number, state))
        if parameter.maximum is not None and number > parameter.maximum:
            return Problem("out-of-range", self._above_maximum(parameter, value, state))
        return None

    def _below_minimum(self, parameter: Parameter, number: int, state: State) -> Text:
        prompt = self.prompt(parameter, state)
        if parameter.unit in TIME_UNITS:
            message = Message("{prompt}; {value} is too short.", prompt=prompt, value=number)
        else:
            message = Message("{prompt}; {value} is too low.", prompt=prompt, value=number)
        if parameter.too_low and number > 0:
            return Sentences([message, CatalogText(parameter.too_low)])
        return message

    def _above_maximum(self, parameter: Parameter, value: Json, state: State) -> Text:
        prompt = self.prompt(parameter, state)
        if parameter.unit in TIME_UNITS:
            return Message("{prompt}; {value} is too long.", prompt=prompt, value=shown(value))
        return Message("{prompt}; {value} is too high.", prompt=prompt, value=shown(value))

    def prompt(self, parameter: Parameter, state: State) -> Text:
        low = parameter.minimum
        high = parameter.maximum
        unit = self.unit(parameter)
        # A minimum below -1 is only the limit of the vendor's integer type.
        if low is None or low < -1:
            if unit:
                return Message("Enter a whole number {unit}", unit=unit)
            return Message("Enter a whole number")
        if high is None:
            if unit:
                return Message("Enter {low} or more {unit}", low=low, unit=unit)
            return Message("Enter {low} or more", low=low)
        if unit:
            return Message("Enter {low} to {high} {unit}", low=low, high=high, unit=unit)
        return Message("Enter {low} to {high}", low=low, high=high)

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        schema: dict[str, Json] = {
            "type": ["integer", "string"],
            "pattern": range_pattern(parameter.minimum, parameter.maximum),
        }
        if parameter.minimum is not None:
            schema["minimum"] = parameter.minimum
        if parameter.maximum is not None:
            schema["maximum"] = parameter.maximum
        return schema

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        number = whole_number(value)
        if number is None:
            return as_text(value)
        if aid := self.reading_aid(parameter, value):
            return aid
        if unit := self.unit(parameter):
            return Message("{number} {unit}", number=number, unit=unit)
        return str(number)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        number = whole_number(value)
        if number is None or number <= 0 or parameter.unit not in TIME_UNITS:
            return None
        symbol = TIME_UNITS[parameter.unit]
        exact = f"{number} {symbol}"
        readable = duration(number * MILLISECONDS[symbol])
        return None if exact == readable else equation(exact, readable)


class Rate(Integer):
    """Bytes a second. KB, MB and GB count in 1024s, as the vendors' examples do."""

    control = "rate"

    def unit(self, parameter: Parameter) -> Text | None:
        return Message("bytes a second")

    def convert(self, parameter: Parameter, number: Fraction, suffix: str) -> Fraction | None:
        match = RATE_SUFFIX.fullmatch(suffix)
        if not match:
            return None
        if not match["prefix"]:
            return number
        # It is rounded because 0.1 MiB is no whole number of bytes.
        return Fraction(round(number * BYTES_BY_PREFIX[match["prefix"]]))

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if MAY_MEAN_BITS.search(clean_text(typed)):
            message = Message(
                "That unit may mean bits. Enter bytes, as in 10 MiB/s; 8 bits make a byte."
            )
            raise ParseError("not-a-number", message)
        return super().normalize(parameter, typed, before)

    def display(self, parameter: Parameter, value: Json) -> Json:
        number = whole_number(value)
        for unit, size in RATE_UNITS.items():
            if number and number % size == 0:
                return f"{number // size} {unit}"
        return as_text(value)

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        number = whole_number(value) or 0
        for unit, size in RATE_UNITS.items():
            if size > 1 and number >= size:
                return equation(f"{number} B/s", f"{number / size:.4g} {unit}")
        return None
