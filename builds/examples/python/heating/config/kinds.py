"""The kinds of value that a config key can hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources
from zoneinfo import ZoneInfo

from .. import values

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_URL = re.compile(r"(mqtts?)://(?:([\w.-]+)|\[([0-9A-Fa-f:.]+)\])(?::([0-9]{1,5}))?")


@dataclass(frozen=True)
class Kind:
    """`convert` gives None for a value that is not what `allowed` describes."""

    allowed: str
    convert: Callable[[object], object]


def number(low: float, high: float, scale: Callable[[float], float] = float) -> Kind:
    def convert(value: object) -> float | None:
        found = values.as_number(value)
        return scale(found) if found is not None and low <= found <= high else None

    return Kind(f"a number from {low} to {high}", convert)


def celsius(low: float, high: float) -> Kind:
    return number(low, high, values.hundredths)


def duration(low: str, high: str) -> Kind:
    return Kind(
        f"a duration from {low} to {high}, with a unit of ms, s, m or h",
        lambda value: values.as_duration(value, low, high),
    )


def _matching(allowed: str, pattern: str) -> Kind:
    regex = re.compile(pattern, re.DOTALL)
    return Kind(allowed, lambda v: v if isinstance(v, str) and regex.fullmatch(v) else None)


def _channel(value: object) -> int | None:
    whole = values.as_whole(value)
    return whole if whole is not None and 0 <= whole <= 299 else None


def _time_of_day(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", value):
        return int(value[:2]) * 60 + int(value[3:])
    return None


def _days(value: object) -> frozenset[int] | None:
    if isinstance(value, list) and value and all(day in _DAYS for day in value):
        return frozenset(_DAYS.index(day) for day in value)
    return None


def _url(value: object) -> tuple[str, int, bool] | None:
    match = _URL.fullmatch(value) if isinstance(value, str) else None
    if not match:
        return None
    tls = match[1] == "mqtts"
    port = int(match[4] or (8883 if tls else 1883))
    return (match[2] or match[3], port, tls) if 1 <= port <= 65535 else None


def _timezone(value: object) -> ZoneInfo | None:
    names = resources.files("tzdata").joinpath("zones").read_text().split()
    return ZoneInfo(value) if isinstance(value, str) and value in names else None


BOOLEAN = Kind("true or false", lambda value: value if isinstance(value, bool) else None)
CHANNEL = Kind("a whole number from 0 to 299", _channel)
DAYS = Kind(f"a list of at least one of {', '.join(_DAYS)}", _days)
FIELD = _matching("a non-empty string", r".+")
NAME = _matching(
    "1 to 32 ASCII letters, digits, _ or -, starting with a letter or digit",
    r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}",
)
PATH = _matching("a non-empty path", r"[^\x00\ud800-\udfff]+")
TARGET = celsius(values.MIN_TARGET, values.MAX_TARGET)
TIME_OF_DAY = Kind('a string from "00:00" to "23:59"', _time_of_day)
TIMEZONE = Kind("an IANA time zone such as Europe/Berlin", _timezone)
TOPIC = _matching(
    "a non-empty string without +, # or NUL that neither starts nor ends with /",
    r"(?!/)[^+#\x00\ud800-\udfff]+(?<!/)",
)
URL = Kind("mqtt://HOST[:PORT] or mqtts://HOST[:PORT], without a login", _url)
WINDOW_VALUE = Kind("a string, a boolean or a whole number", values.as_text)

# Every setting, with its kind and its default.
SETTINGS: dict[str, tuple[Kind, object]] = {
    "hysteresis": (celsius(0.05, 5), 0.3),
    "min_on": (duration("0s", "24h"), "5m"),
    "min_off": (duration("0s", "24h"), "5m"),
    "stale_after": (duration("200ms", "48h"), "150m"),
    "relay_timer": (duration("2s", "24h"), "15m"),
    "poll_interval": (duration("200ms", "24h"), "1m"),
    "max_jump": (celsius(1, 100), 10),
    "jump_confirm": (duration("200ms", "24h"), "30s"),
    "fallback_duty": (number(0, 1), 0),
    "fallback_period": (duration("1s", "24h"), "30m"),
    "max_on": (duration("1s", "168h"), "12h"),
    "max_on_rest": (duration("200ms", "24h"), "15m"),
    "max_temperature": (celsius(20, 45), 30),
    "frost_temperature": (celsius(0, 15), 5),
    "release_band": (celsius(0.1, 2.5), 1),
    "away_target": (TARGET, 12),
    "override_duration": (duration("200ms", "720h"), "2h"),
}
