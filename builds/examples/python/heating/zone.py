"""Decides whether a zone calls for heat (the precedence; sections C, D and E)."""

import logging
import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from .clock import Clock
from .config.model import ZoneConfig
from .relay import Relay
from .schedule import scheduled_target
from .sensor import Sensor, Window
from .switching import Switching
from .values import degrees

log = logging.getLogger(__name__)

_RULE_5 = ("demand", "satisfied", "min_on", "min_off")


@dataclass(frozen=True)
class Override:
    target: int
    until_ms: int

    def to_json(self) -> dict[str, float]:
        return {"target": degrees(self.target), "until_ms": self.until_ms}


class Zone:
    def __init__(self, config: ZoneConfig, relay: Relay, clock: Clock) -> None:
        self.config = config
        self.relay = relay
        self.sensors = [Sensor(sensor, config.settings, clock) for sensor in config.sensors]
        self.windows = [Window(window) for window in config.windows]
        self.mode = "auto"
        self.override: Override | None = None
        self.calling = False
        self._settings = config.settings
        self._clock = clock
        self._switching = Switching(relay, clock)
        self._reason = "no_temperature"
        self._target = config.target
        self._temperature: int | None = None
        self._too_hot = self._frost = False
        self._no_temperature_since = self._calling_since = clock.now()
        self._rest_until = -math.inf

    @property
    def under_rule_5(self) -> bool:
        return self._reason in _RULE_5

    def set_override(self, target: int, duration: float) -> None:
        self.override = Override(target, self._clock.unix_ms() + round(duration * 1000))

    def decide(self, wall: datetime, *, stopping: bool) -> None:
        now = self._clock.now()
        self._switching.observe()
        self._update_target(wall)
        self._update_temperature(now)
        if self.calling and now - self._calling_since >= self._settings.max_on:
            self._rest_until = now + self._settings.max_on_rest
        calling, self._reason = self._precedence(now)
        if stopping:
            calling = False
            self._reason = "satisfied" if self.under_rule_5 else self._reason
        if calling != self.calling:
            self.calling, self._calling_since = calling, now
            note = ", shutting down" if stopping else ""
            change = "on" if calling else "off"
            log.info("%s: heating %s (%s%s)", self.config.name, change, self._reason, note)

    def drive(self, *, held: bool = False, may_close: bool = True) -> None:
        # Holding a valve that was merely found on, and closing it later, is no switch (C8).
        self._switching.want(self.calling or (held and self._switching.wanted))
        wanted = self.calling or held
        leave_alone = not wanted and not may_close and self.relay.state is not False
        self.relay.drive(None if leave_alone else wanted, self._settings.relay_timer)

    def status(self) -> dict[str, Any]:
        conditions = {
            "no_temperature": self._temperature is None,
            "sensor_stale": any(sensor.stale for sensor in self.sensors),
            "sensor_implausible": any(sensor.implausible for sensor in self.sensors),
            "over_temperature": self._too_hot,
            "frost": self._frost,
            "max_on": self._reason == "max_on",
        }
        return {
            "name": self.config.name,
            "temperature": None if self._temperature is None else degrees(self._temperature),
            "target": degrees(self._target),
            "heating": self.calling,
            "relay": self.relay.shown,
            "reason": self._reason,
            "faults": [code for code, holds in conditions.items() if holds] + self.relay.faults,
            "mode": self.mode,
            "override": self.override.to_json() if self.override else None,
        }

    def _update_target(self, wall: datetime) -> None:
        if self.override and self._clock.unix_ms() >= self.override.until_ms:
            self.override = None
        if self.override:
            self._target = self.override.target
        elif self.mode == "away":
            self._target = self._settings.away_target
        else:
            self._target = scheduled_target(self.config.schedule, wall) or self.config.target

    def _update_temperature(self, now: float) -> None:
        fresh = {s.config.key: value for s in self.sensors if (value := s.value) is not None}
        if not fresh:
            if self._temperature is not None:
                self._no_temperature_since = now
            self._temperature, self._too_hot, self._frost = None, False, False
            return
        self._temperature = mean = round(sum(fresh.values()) / len(fresh))
        band = self._settings.release_band
        self._too_hot = mean > self._settings.max_temperature - (band if self._too_hot else 0)
        self._frost = mean < self._settings.frost_temperature + (band if self._frost else 0)

    def _precedence(self, now: float) -> tuple[bool, str]:
        if now < self._rest_until:
            return False, "max_on"
        if self._temperature is None:
            return self._fallback(now)
        if self._too_hot:
            return False, "over_temperature"
        if self._frost:
            return True, "frost"
        if self.mode == "off":
            return False, "mode_off"
        if any(window.is_open for window in self.windows):
            return False, "window_open"
        return self._hysteresis(self._temperature)

    def _fallback(self, now: float) -> tuple[bool, str]:
        duty, period = self._settings.fallback_duty, self._settings.fallback_period
        if duty == 0 or self.mode == "off":
            return False, "no_temperature"
        return (now - self._no_temperature_since) % period < duty * period, "fallback"

    def _hysteresis(self, temperature: int) -> tuple[bool, str]:
        settings, keeps = self._settings, self._switching.keeps
        if self.calling:
            if temperature < self._target + settings.hysteresis:
                return True, "demand"
            return (True, "min_on") if keeps(True, settings.min_on) else (False, "satisfied")
        if temperature > self._target - settings.hysteresis:
            return False, "satisfied"
        return (False, "min_off") if keeps(False, settings.min_off) else (True, "demand")
