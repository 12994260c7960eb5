"""The controller's clock, which HEATING_CLOCK can shift and speed up."""

import re
import time
from dataclasses import dataclass

from heating.core.moment import Moment

_SETTING = re.compile(r"(-?[0-9]{1,15}),(-?[0-9]{1,15}),([0-9]+(?:\.[0-9]+)?)")
# About the year 8300: further out, a date could not be turned into a time of day.
_FURTHEST_TIME = 2e14


@dataclass(frozen=True)
class Clock:
    real_origin: int = 0
    virtual_origin: int = 0
    rate: float = 1

    def now(self) -> Moment:
        wall = self.virtual_origin + (time.time() * 1000 - self.real_origin) * self.rate
        return Moment(time.monotonic() * 1000 * self.rate, int(wall), self.rate)


def parse_clock(setting: str) -> Clock | None:
    """The clock for a value of HEATING_CLOCK, or None if that is malformed or out of range."""
    if not setting:
        return Clock()
    match = _SETTING.fullmatch(setting)
    if not match or not 1 <= float(match[3]) <= 300:
        return None
    clock = Clock(int(match[1]), int(match[2]), float(match[3]))
    return clock if -_FURTHEST_TIME / 4 < clock.now().wall < _FURTHEST_TIME else None
