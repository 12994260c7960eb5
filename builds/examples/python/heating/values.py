"""Strict parsing of the values that configs, messages and the state file share."""

import json
import math
import re
from decimal import Decimal
from typing import Any, NoReturn

MIN_TARGET = 5
MAX_TARGET = 30
MODES = ("auto", "away", "off")

_DURATION = re.compile(r"([0-9]{1,99}(?:\.[0-9]+)?)(ms|s|m|h)")
_UNIT_SECONDS = {"ms": Decimal("0.001"), "s": Decimal(1), "m": Decimal(60), "h": Decimal(3600)}


def as_number(value: object) -> float | None:
    """Return a finite number as a float, and None for anything else."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    try:
        return float(value) if math.isfinite(value) else None
    except OverflowError:
        return None


def as_whole(value: object) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and number.is_integer() else None


def as_target(value: object) -> int | None:
    """Return a valid target in hundredths of a degree."""
    number = as_number(value)
    if number is None or not MIN_TARGET <= number <= MAX_TARGET:
        return None
    return hundredths(number)


def as_text(value: object) -> str | None:
    """Return the text as which a window's value is compared (D7)."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    whole = as_whole(value)
    return None if whole is None else str(whole)


def as_duration(value: object, shortest: str, longest: str) -> float | None:
    """Return a duration within the given range in seconds."""
    seconds, low, high = _seconds(value), _seconds(shortest), _seconds(longest)
    assert low is not None and high is not None
    return seconds if seconds is not None and low <= seconds <= high else None


def _seconds(value: object) -> float | None:
    match = _DURATION.fullmatch(value) if isinstance(value, str) else None
    return float(Decimal(match[1]) * _UNIT_SECONDS[match[2]]) if match else None


def as_object(value: object) -> dict[str, Any]:
    """Return a JSON object as it is, and an empty one for anything else."""
    return value if isinstance(value, dict) else {}


def hundredths(celsius: float) -> int:
    return round(Decimal(celsius) * 100)


def degrees(value: int) -> float:
    return plain(value / 100)


def plain(number: float) -> float:
    """Make a whole number print without a decimal part."""
    return int(number) if number == int(number) else number


def decode_text(payload: bytes) -> str | None:
    try:
        return payload.decode().strip()
    except UnicodeDecodeError:
        return None


def decode_json(payload: bytes) -> object:
    """Return the payload's JSON value, or None for junk."""
    try:
        return json.loads(payload.decode().strip(), parse_constant=_refuse)
    except (ValueError, RecursionError):
        return None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
