"""A moment in time, typed as a date and time with its zone and sent as Unix seconds."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Json, Parameter
from wizard.core.findings import ParseError, Problem
from wizard.core.messages import Message, Text
from wizard.core.quoting import shown
from wizard.core.values.base import plain
from wizard.core.values.number import Integer, whole
from wizard.core.values.ranges import range_pattern

# Eleven digits of seconds last until the year 5138; in milliseconds they end in 1973.
LAST_SECOND = 10**11 - 1
DATED = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)?)? *(\S*)",
    re.ASCII | re.IGNORECASE,
)
OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?", re.ASCII | re.IGNORECASE)
UNFINISHED = "(unfinished)"  # what the page sends for a picker that is half filled in
EXAMPLE = "such as 2026-03-01 08:00 +08:00 or 2026-03-01 08:00 Asia/Shanghai"


@cache
def zone_names() -> dict[str, str]:
    from zoneinfo import available_timezones  # noqa: PLC0415 - it reads the whole zone database

    return {name.lower(): name for name in sorted(available_timezones())}


def _zone(name: str) -> tzinfo:
    if name.lower() in ("z", "utc"):
        return UTC
    if offset := OFFSET.fullmatch(name):
        stamp = f"2000-01-01T00:00{offset[1]}{offset[2]:0>2}:{offset[3] or '00'}"
        return datetime.fromisoformat(stamp).tzinfo or UTC
    if name.lower() not in zone_names():
        cause = f"{shown(name)} is not a known time zone" if name else "The time zone is missing"
        raise ParseError("bad-syntax", f"{cause}. Enter a time {EXAMPLE}.")
    from zoneinfo import ZoneInfo  # noqa: PLC0415

    return ZoneInfo(zone_names()[name.lower()])


def _seconds(match: re.Match[str]) -> int:
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    try:
        moment = datetime(year, month, day, hour, minute, second, tzinfo=_zone(match[7]))
        seconds, other = int(moment.timestamp()), int(moment.replace(fold=1).timestamp())
    except (ValueError, OverflowError):
        raise ParseError("bad-syntax", f"There is no such time. Enter one {EXAMPLE}.") from None
    if seconds != other:
        fate = "happens twice" if seconds < other else "is skipped"
        message = f"That time {fate} in {match[7]}, as the clocks change. Enter it in UTC."
        raise ParseError("bad-syntax", message)
    if seconds < 0:
        raise ParseError("out-of-range", "Enter a time from 1970 on.")
    return seconds


class Timestamp(Integer):
    control = "moment"

    def normalize(self, parameter: Parameter, typed: Json, before: Json) -> Json:
        if plain(typed).startswith(UNFINISHED):
            raise ParseError("bad-syntax", "Fill in the whole date and time, or clear it.")
        match = DATED.fullmatch(plain(typed))
        return super().normalize(parameter, _seconds(match) if match else typed, before)

    def validate(self, parameter: Parameter, value: Json, state: State) -> Problem | None:
        number = whole(value)
        if number is None or number < 0:
            message = f"{self.prompt(parameter, state)}; {shown(value)} is neither."
            return Problem("not-a-number", message)
        if number > LAST_SECOND:
            message = f"Enter Unix seconds; {number} looks like milliseconds."
            return Problem("out-of-range", message, instead=str(number // 1000))
        if 0 < number < 10**9:
            message = f"As Unix seconds this is {self.describe(parameter, value)}. Is it a date?"
            return Problem("doubtful-value", message, "warning")
        return None

    def prompt(self, parameter: Parameter, state: State) -> Text:
        return Message(
            "Enter Unix seconds, or a time such as 2026-03-01 08:00 +08:00 "
            "or 2026-03-01 08:00 Asia/Shanghai"
        )

    def schema(self, parameter: Parameter) -> dict[str, Json]:
        bounds = {"minimum": 0, "maximum": LAST_SECOND, "pattern": range_pattern(0, LAST_SECOND)}
        return super().schema(parameter) | bounds

    def display(self, parameter: Parameter, value: Json) -> Json:
        number = whole(value)
        if number is None or not 0 <= number <= LAST_SECOND:
            return super().display(parameter, value)
        return f"{datetime.fromtimestamp(number, UTC):%Y-%m-%dT%H:%M:%S} UTC"

    def describe(self, parameter: Parameter, value: Json) -> Text | str:
        text: str = self.display(parameter, value)
        return text.replace("T", " ", 1) if DATED.fullmatch(text) else text

    def reading_aid(self, parameter: Parameter, value: Json) -> Text | None:
        return Message(
            "{exact} = {readable}", exact=str(value), readable=self.describe(parameter, value)
        )
