"""The kinds of value that a config key can take."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from heating.config.model import Endpoint
from heating.values import as_text, hundredths, is_number, is_whole, parse_duration

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_URL = re.compile(r"(mqtts?)://(?:([\w.-]+)|\[([0-9A-Fa-f:.]+)\])(?::([0-9]{1,5}))?/?")
# MQTT allows 65535 bytes, and the controller appends to some topics.
_LONGEST_TOPIC = 65_000


@dataclass(frozen=True)
class Kind:
    allowed: str  # Completes "must be …".
    parse: Callable[[Any], Any]  # Gives None for an invalid value.


def number(low: float, high: float, convert: Callable[[float], float] = float) -> Kind:
    return Kind(
        f"a number from {low} to {high}",
        lambda value: convert(value) if is_number(value) and low <= value <= high else None,
    )


def temperature(low: float, high: float) -> Kind:
    return number(low, high, hundredths)


def whole(low: int, high: int) -> Kind:
    return Kind(
        f"a whole number from {low} to {high}",
        lambda value: value if is_whole(value) and low <= value <= high else None,
    )


def duration(low: str, high: str) -> Kind:
    shortest, longest = parse_duration(low), parse_duration(high)
    assert shortest is not None and longest is not None

    def parse(value: Any) -> float | None:
        length = parse_duration(value)
        return length if length is not None and shortest <= length <= longest else None

    return Kind(f"a duration from {low} to {high}, with one unit of ms, s, m or h", parse)


def _matching(pattern: str) -> Callable[[Any], str | None]:
    return lambda value: value if isinstance(value, str) and re.fullmatch(pattern, value) else None


def _topic(value: Any) -> str | None:
    topic = _matching(r"(?!/)[^+#\x00\ud800-\udfff]+(?<!/)")(value)
    return topic if topic and len(topic.encode()) <= _LONGEST_TOPIC else None


def _endpoint(value: Any) -> Endpoint | None:
    match = _URL.fullmatch(value) if isinstance(value, str) else None
    if not match:
        return None
    tls = match[1] == "mqtts"
    port = int(match[4] or (8883 if tls else 1883))
    return Endpoint(match[2] or match[3], port, tls) if 1 <= port <= 65535 else None


def _timezone(value: Any) -> ZoneInfo | None:
    # The system's folder of zones also holds files that are no IANA names, such as `localtime`.
    if not isinstance(value, str) or not value[:1].isupper():
        return None
    try:
        return ZoneInfo(value)
    except (KeyError, ValueError, TypeError, OSError):
        return None


def _time_of_day(value: Any) -> int | None:
    text = _matching(r"([01][0-9]|2[0-3]):[0-5][0-9]")(value)
    return int(text[:2]) * 60 + int(text[3:]) if text else None


def _days(value: Any) -> frozenset[int] | None:
    if isinstance(value, list) and value and all(day in _DAYS for day in value):
        return frozenset(_DAYS.index(day) for day in value)
    return None


def _steps(value: Any) -> tuple[str | int, ...] | None:
    if not isinstance(value, list) or not 1 <= len(value) <= 8:
        return None
    valid = all(TEXT.parse(step) or (is_whole(step) and 0 <= step <= 999) for step in value)
    return tuple(value) if valid else None


BOOLEAN = Kind("true or false", lambda value: value if isinstance(value, bool) else None)
TEXT = Kind("a non-empty string", _matching(r"(?s).+"))
PATH = Kind("a non-empty string without NUL", _matching(r"[^\x00\ud800-\udfff]+"))
NAME = Kind(
    "1 to 32 letters, digits, _ or -, the first a letter or digit",
    _matching(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}"),
)
TOPIC = Kind("a non-empty string without +, # or NUL that neither starts nor ends with /", _topic)
URL = Kind("mqtt://HOST[:PORT] or mqtts://HOST[:PORT], without a login", _endpoint)
TIMEZONE = Kind("an IANA time zone, such as Europe/Berlin", _timezone)
TIME_OF_DAY = Kind('a string "HH:MM", between "00:00" and "23:59"', _time_of_day)
DAYS = Kind(f"a list of at least one of {', '.join(_DAYS)}", _days)
STEPS = Kind("a list of 1 to 8 non-empty strings or whole numbers from 0 to 999", _steps)
WINDOW_VALUE = Kind(
    "a string, a boolean or a whole number",
    lambda value: None if isinstance(value, float) else as_text(value),
)
CHANNEL = whole(0, 299)
TARGET = temperature(5, 30)
MINIMUM_TIME = duration("0s", "24h")
STALE_AFTER = duration("200ms", "48h")
