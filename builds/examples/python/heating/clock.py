"""The controller's clock, which HEATING_CLOCK can shift and speed up."""

import re
import time

_SETTING = re.compile(r"([0-9]{1,14}),([0-9]{1,14}),([0-9]+(?:\.[0-9]+)?)")
_LATEST_MS = 5 * 10**13  # Well inside the range of datetime.


class ClockError(Exception):
    """HEATING_CLOCK is malformed or out of range."""


class Clock:
    """Durations are measured on a monotonic clock, so that a step of the date does no harm."""

    def __init__(self, real_ms: int = 0, virtual_ms: int = 0, rate: float = 1) -> None:
        self.rate = rate
        self._real_ms = real_ms
        self._virtual_ms = virtual_ms

    @classmethod
    def from_setting(cls, setting: str) -> "Clock":
        if not setting:
            return cls()
        if match := _SETTING.fullmatch(setting):
            clock = cls(int(match[1]), int(match[2]), float(match[3]))
            if 1 <= clock.rate <= 300 and abs(clock.unix_ms()) < _LATEST_MS:
                return clock
        raise ClockError(
            "HEATING_CLOCK must be REAL_MS,VIRTUAL_MS,RATE: "
            "two whole Unix times in milliseconds and a rate from 1 to 300"
        )

    @property
    def tick(self) -> float:
        """The longest real time between two rounds of decisions."""
        return 0.05 if self.rate == 1 else 0.02

    def real(self) -> float:
        """Monotonic real seconds, for time-outs and rate limits."""
        return time.monotonic()

    def now(self) -> float:
        """Monotonic seconds at the controller's rate, for the config's durations."""
        return self.real() * self.rate

    def unix_ms(self) -> int:
        """The controller's date, for schedules, the status and the state file."""
        return round(self._virtual_ms + (time.time() * 1000 - self._real_ms) * self.rate)

    def due(self, last: float, interval: float) -> bool:
        """Whether to act now, in order to act at least once in every interval."""
        lead = min(1.5 * self.tick * self.rate, interval / 4)
        return self.now() >= last + interval - lead
