"""Judges one sensor's readings on behalf of one zone (section B)."""

from dataclasses import dataclass
from typing import TypeGuard

from heating.config.model import SensorConfig, Settings
from heating.core.moment import Moment
from heating.values import hundredths, is_number


@dataclass(frozen=True)
class Reading:
    value: float  # As it was sent, without the offset (MS1).
    at: float
    at_wall: int


def is_plausible(value: object) -> TypeGuard[float]:
    return is_number(value) and -30 <= value <= 50


class Sensor:
    def __init__(
        self, config: SensorConfig, settings: Settings, *, trusts_rises: bool = False
    ) -> None:
        self.config = config
        self.reading: Reading | None = None
        self.implausible = False
        self._settings = settings
        self._trusts_rises = trusts_rises
        self._first_jump_at: int | None = None

    def temperature(self, now: Moment) -> int | None:
        reading = self._fresh_reading(now)
        return None if reading is None else hundredths(reading.value) + self.config.offset

    def is_stale(self, started_at: float, now: Moment) -> bool:
        since = started_at if self.reading is None else self.reading.at
        return now.steady - since >= self.config.stale_after

    def offer(self, value: object, now: Moment) -> None:
        self._judge(value, now.wall, now)

    def offer_seen(self, value: object, seen_wall: int | None, now: Moment) -> None:
        """Offers a reading with the time at which a bridge last heard the sensor (MS3)."""
        if seen_wall is None:
            return
        at_wall = min(seen_wall, now.wall)
        last = self._fresh_reading(now)
        is_stale = now.wall - at_wall >= self.config.stale_after
        if not is_stale and (last is None or at_wall >= last.at_wall):
            self._judge(value, at_wall, now)

    def _judge(self, value: object, at_wall: int, now: Moment) -> None:
        if not is_number(value):
            return
        if not is_plausible(value):
            self.implausible = True
            return
        if self._is_jump(value, now):
            if self._first_jump_at is None:
                self._first_jump_at = at_wall
            if at_wall - self._first_jump_at < self._settings.jump_confirm:
                return
        self.reading = Reading(value, now.steady_at(at_wall), at_wall)
        self.implausible = False
        self._first_jump_at = None

    def _is_jump(self, value: float, now: Moment) -> bool:
        last = self._fresh_reading(now)
        if last is None:
            return False
        rise = hundredths(value) - hundredths(last.value)
        return abs(rise) > self._settings.max_jump and not (rise > 0 and self._trusts_rises)

    def _fresh_reading(self, now: Moment) -> Reading | None:
        if self.reading and now.steady - self.reading.at < self.config.stale_after:
            return self.reading
        return None
