"""Strict readers for the values that configs, messages and the state file share."""

import json
import math
import re
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeGuard

JsonObject = dict[str, Any]

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE

_UNITS = {"ms": 1, "s": SECOND, "m": MINUTE, "h": HOUR}
_DURATION = re.compile(r"([0-9]{1,100}(?:\.[0-9]+)?)(ms|s|m|h)")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)", re.ASCII)


def is_number(value: object) -> TypeGuard[float]:
    """Whether this is a finite number. Python counts booleans as numbers; the spec does not."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    try:
        return math.isfinite(value)
    except OverflowError:
        return False


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def hundredths(degrees: float) -> int:
    """Temperatures are whole hundredths inside, so that sums and comparisons are exact (C2)."""
    return round(degrees * 100)


def degrees(value: int | None) -> float | None:
    return None if value is None else value / 100


def parse_target(value: object) -> int | None:
    return hundredths(value) if is_number(value) and 5 <= value <= 30 else None


def parse_duration(value: object) -> float | None:
    """The milliseconds of a string such as `1.5h`."""
    match = _DURATION.fullmatch(value) if isinstance(value, str) else None
    # Decimal, because 1.1 * 1000 as floats would miss the end of a range.
    return float(Decimal(match[1]) * _UNITS[match[2]]) if match else None


def parse_timestamp(value: object) -> int | None:
    """Unix milliseconds, from a number of them or from ISO 8601 with an offset."""
    if is_number(value):
        return round(value)
    if not isinstance(value, str) or not _TIMESTAMP.fullmatch(value):
        return None
    try:
        return round(datetime.fromisoformat(value).timestamp() * SECOND)
    except (ValueError, OverflowError):
        return None


def parse_text(payload: bytes) -> str | None:
    try:
        return payload.decode().strip()
    except UnicodeDecodeError:
        return None


def parse_json(payload: bytes) -> Any:
    """The JSON value of a payload. Junk gives None, which every caller treats like `null`."""
    try:
        return json.loads(payload.decode().strip(), parse_constant=_refuse_constant)
    except (ValueError, RecursionError):
        return None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def dig(value: Any, *steps: str | int) -> Any:
    """Follows keys through objects and indexes through lists. A dead end gives None."""
    for step in steps:
        if isinstance(step, str) and isinstance(value, dict):
            value = value.get(step)
        elif isinstance(step, int) and isinstance(value, list) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def as_text(value: object) -> str | None:
    """A window's value as D7 compares it: `false` equals "false", and 1 equals "1"."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if is_number(value):
        return str(int(value) if value == int(value) else value)
    return None
