"""Temperature sensors and window contacts (sections B and D7)."""

from dataclasses import dataclass

from . import values
from .clock import Clock
from .config.model import SensorConfig, Settings, WindowConfig

_PLAUSIBLE = range(-3000, 5001)


@dataclass(frozen=True)
class Reading:
    celsius: float
    hundredths: int
    at: float  # Clock.now()
    at_ms: int  # Clock.unix_ms()


class Sensor:
    """One sensor as one zone sees it: zones that share it may judge it differently."""

    def __init__(self, config: SensorConfig, settings: Settings, clock: Clock) -> None:
        self.config = config
        self.reading: Reading | None = None
        self.implausible = False
        self._settings = settings
        self._clock = clock
        self._started_at = clock.now()
        self._first_jump_at: float | None = None

    @property
    def stale(self) -> bool:
        since = self.reading.at if self.reading else self._started_at
        return self._clock.now() - since >= self.config.stale_after

    @property
    def value(self) -> int | None:
        """The reading in hundredths, while the sensor is fresh."""
        return self.reading.hundredths if self.reading and not self.stale else None

    def receive(self, raw: object) -> None:
        celsius = values.as_number(raw)
        if celsius is None:
            return
        value, now = values.hundredths(celsius), self._clock.now()
        if value not in _PLAUSIBLE:
            self.implausible = True
            return
        last = self.value
        if last is not None and abs(value - last) > self._settings.max_jump:
            if self._first_jump_at is None:
                self._first_jump_at = now
            if now - self._first_jump_at < self._settings.jump_confirm:
                return
        self.reading = Reading(celsius, value, now, self._clock.unix_ms())
        self.implausible = False
        self._first_jump_at = None

    def restore(self, celsius: float, at_ms: int) -> None:
        """Take over a stored reading with its true age (G8)."""
        value = values.hundredths(celsius)
        age = (self._clock.unix_ms() - at_ms) / 1000
        if value in _PLAUSIBLE and age >= -self._clock.rate:
            self.reading = Reading(celsius, value, self._clock.now() - age, at_ms)


class Window:
    def __init__(self, config: WindowConfig) -> None:
        self.config = config
        self.is_open = False

    def receive(self, payload: bytes) -> None:
        if self.config.field is None:
            text = values.decode_text(payload)
        else:
            message = values.as_object(values.decode_json(payload))
            text = values.as_text(message.get(self.config.field))
        if text in (self.config.open, self.config.closed):
            self.is_open = text == self.config.open
