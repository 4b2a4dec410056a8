"""Whole numbers, durations and data rates."""

import re
from fractions import Fraction

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import ParseError, Problem
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.quoting import shown
from wizard.core.values.base import ValueType, plain
from wizard.core.values.ranges import range_pattern

WHOLE = re.compile(r"0|-?[1-9][0-9]{0,29}")
# A point before exactly three digits may separate thousands, so it is not read as a fraction.
TYPED = re.compile(
    r"([+-]?(?:[0-9]{1,3}(?:[, _'][0-9]{3}){1,9}|[0-9]{1,30})(?:\.(?![0-9]{3}\b)[0-9]{1,9})?)"
    r" ?([a-z%/]*)"
)
MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "min": 60_000, "s": 1000, "ms": 1}
TIME_UNITS = {"milliseconds": 1, "seconds": 1000, "hours": 3_600_000}
TIME_WORDS = {
    "day": "d", "days": "d", "hour": "h", "hours": "h", "m": "min", "mins": "min",
    "minute": "min", "minutes": "min", "sec": "s", "second": "s", "seconds": "s",
}  # fmt: skip
RATE_UNITS = {"GiB/s": 1024**3, "MiB/s": 1024**2, "KiB/s": 1024, "B/s": 1}


def whole(value: Json) -> int | None:
    """The number that a value stands for, quoted or bare."""
    if isinstance(value, str):
        return int(value) if WHOLE.fullmatch(value) else None
    return value if type(value) is int else None


def duration(milliseconds: int) -> str:
    parts = []
    for name, size in MILLISECONDS.items():
        count, milliseconds = divmod(milliseconds, size)
        if count:
            parts.append(f"{count} {name}")
    return " ".join(parts)


class Integer(ValueType):
    def factor(self, parameter: Parameter, suffix: str) -> Fraction | None:
        """How many of the parameter's units make one `suffix`."""
        size = MILLISECONDS.get(TIME_WORDS.get(suffix, suffix))
        if size and parameter.unit in TIME_UNITS:
            return Fraction(size, TIME_UNITS[parameter.unit])
        return Fraction(1) if suffix.replace("%", "percent") in ("", parameter.unit) else None

    def exact(self, number: Fraction, factor: Fraction) -> Fraction:
        return number

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        text = plain(typed)
        if WHOLE.fullmatch(text):
            return text if parameter.quoted else int(text)
        match = TYPED.fullmatch(text.lower())
        factor = self.factor(parameter, match[2]) if match else None
        if not match or factor is None:
            return text
        number = self.exact(Fraction(re.sub(r"[, _']", "", match[1])) * factor, factor)
        if number.denominator != 1:
            return text
        return str(number) if parameter.quoted else int(number)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        number, low, high = whole(value), parameter.minimum, parameter.maximum
        small, large = ("short", "long") if parameter.unit in TIME_UNITS else ("low", "high")
        if number is None:
            fault = Problem("not-a-number", f"{shown(value)} is not a whole number.")
        elif low is not None and number < low:
            hint = parameter.too_low if number > 0 else ""
            fault = Problem("out-of-range", f"{number} is too {small}. {hint}".strip())
        elif high is not None and number > high:
            fault = Problem("out-of-range", f"{shown(value)} is too {large}.")
        else:
            return None
        return fault._replace(text=f"{self.prompt(parameter, state)}; {fault.message}")

    def unit(self, parameter: Parameter) -> str:
        return parameter.unit

    def prompt(self, parameter: Parameter, state: State) -> Text:
        low, high = parameter.minimum, parameter.maximum
        span = f"{low} or more" if high is None else f"{low} to {high}"
        low = None if low is not None and low < -1 else low  # only the type's own limit
        return CatalogText(
            f"Enter {'a whole number' if low is None else span} {self.unit(parameter)}".strip()
        )

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        bounds = {"minimum": parameter.minimum, "maximum": parameter.maximum}
        return {
            "type": ["integer", "string"],
            "pattern": range_pattern(parameter.minimum, parameter.maximum),
            **{name: bound for name, bound in bounds.items() if bound is not None},
        }

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        if whole(value) is None:
            return super().describe(parameter, value)
        return self.reading_aid(parameter, value) or f"{value} {self.unit(parameter)}".strip()

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        number, size = whole(value), TIME_UNITS.get(parameter.unit)
        if number is None or number <= 0 or size is None:
            return None
        symbol = next(name for name, each in MILLISECONDS.items() if each == size)
        exact, readable = f"{number} {symbol}", duration(number * size)
        return (
            None
            if exact == readable
            else Message("{exact} = {readable}", exact=exact, readable=readable)
        )


class Rate(Integer):
    """Bytes a second. KB, MB and GB count in 1024s, as the vendors' examples do."""

    control = "rate"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if re.search(r"[KMG]i?b(?:/s)?$|(?i:bps|bits?)(?:/s)?$", plain(typed)):
            message = "That unit may mean bits. Enter bytes, as in 10 MiB/s; 8 bits make a byte."
            raise ParseError("not-a-number", message)
        return super().normalize(parameter, typed, before)

    def exact(self, number: Fraction, factor: Fraction) -> Fraction:
        return (
            Fraction(round(number)) if factor > 1 else number
        )  # 0.1 MiB is no whole number of bytes

    def factor(self, parameter: Parameter, suffix: str) -> Fraction | None:
        match = re.fullmatch(r"(?:([kmg])i?)?b?(?:/s)?", suffix)
        return Fraction(1024 ** " kmg".index(match[1] or " ")) if match else None

    def unit(self, parameter: Parameter) -> str:
        return "bytes a second"

    def display(self, parameter: Parameter, value: Json) -> Json:
        number = whole(value)
        if not number:
            return super().display(parameter, value)
        name = next(name for name, size in RATE_UNITS.items() if number % size == 0)
        return f"{number // RATE_UNITS[name]} {name}"

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        number = whole(value) or 0
        name = next((name for name, size in RATE_UNITS.items() if number >= size > 1), None)
        if name is None:
            return None
        readable = f"{number / RATE_UNITS[name]:.4g} {name}"
        return Message("{exact} = {readable}", exact=f"{number} B/s", readable=readable)
