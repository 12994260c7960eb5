"""A room: decides, by the precedence, whether it calls for heat."""

from datetime import tzinfo

from heating.config.model import ZoneConfig
from heating.core.demand import Demand
from heating.core.messages import Outbox
from heating.core.moment import LONG_AGO, Moment
from heating.core.relay import Relay
from heating.core.sensor import Sensor
from heating.core.targets import Targets
from heating.core.window import Window

_RULE_5_REASONS = ("demand", "satisfied", "min_on", "min_off")


class Zone:
    def __init__(
        self, config: ZoneConfig, relays: list[Relay], timezone: tzinfo, outbox: Outbox, now: Moment
    ) -> None:
        settings = config.settings
        self.config = config
        self.relays = relays
        self.sensors = [Sensor(sensor, settings) for sensor in config.sensors]
        self.probe = (
            Sensor(config.floor.probe, settings, trusts_rises=True) if config.floor else None
        )
        self.windows = [Window(window) for window in config.windows]
        self.targets = Targets(config, timezone)
        self.stopping = False

        self.temperature: int | None = None
        self.floor_temperature: int | None = None
        self.target = config.target
        self.reason = "no_temperature"

        self._outbox = outbox
        self._demand = Demand(settings.min_on, settings.min_off, relays)
        self._started_at = now.steady
        self._without_temperature_since = now.steady
        self._rests_until = LONG_AGO
        self._too_warm = self._frosty = self._floor_hot = False

    @property
    def calls(self) -> bool:
        return self._demand.on

    @property
    def follows_hysteresis(self) -> bool:
        return self.reason in _RULE_5_REASONS

    @property
    def sensors_and_probe(self) -> list[Sensor]:
        return [*self.sensors, self.probe] if self.probe else self.sensors

    def decide(self, now: Moment) -> None:
        self.targets.advance(now)
        self._demand.advance(now)
        self.target = self.targets.in_force(now)
        # The conditions go on whichever rule decides, so they are all updated first.
        self._observe_air(now)
        self._observe_floor(now)
        if self.calls and now.steady - self._demand.changed_at >= self.config.settings.max_on:
            self._rests_until = now.steady + self.config.settings.max_on_rest

        calls, self.reason = self._apply_precedence(now)
        if calls != self.calls:
            change = "calls for heat" if calls else "stops calling"
            self._outbox.log.append(f"{self.config.name}: {change} ({self.reason})")
            self._demand.set(calls, now)

    def faults(self, now: Moment) -> list[str]:
        """The zone's own faults, without those of its relays."""
        conditions = {
            "no_temperature": self.temperature is None,
            "sensor_stale": any(sensor.is_stale(self._started_at, now) for sensor in self.sensors),
            "sensor_implausible": any(sensor.implausible for sensor in self.sensors),
            "over_temperature": self._too_warm,
            "frost": self._frosty,
            "max_on": now.steady < self._rests_until,
            "no_floor_temperature": self._lacks_floor_temperature,
            "window_stale": any(window.is_stale(now) for window in self.windows),
        }
        return [fault for fault, holds in conditions.items() if holds]

    @property
    def _lacks_floor_temperature(self) -> bool:
        return self.probe is not None and self.floor_temperature is None

    def _observe_air(self, now: Moment) -> None:
        settings = self.config.settings
        fresh = [value for sensor in self.sensors if (value := sensor.temperature(now)) is not None]
        if not fresh and self.temperature is not None:
            self._without_temperature_since = now.steady
        air = self.temperature = round(sum(fresh) / len(fresh)) if fresh else None
        ceiling = settings.max_temperature - (settings.release_band if self._too_warm else 0)
        self._too_warm = air is not None and air > ceiling
        bottom = settings.frost_temperature + (settings.release_band if self._frosty else 0)
        self._frosty = air is not None and air < bottom

    def _observe_floor(self, now: Moment) -> None:
        if self.probe is None or self.config.floor is None:
            return
        floor = None if self.probe.implausible else self.probe.temperature(now)
        band = self.config.settings.release_band if self._floor_hot else 0
        self._floor_hot = floor is not None and floor > self.config.floor.limit - band
        self.floor_temperature = floor

    def _apply_precedence(self, now: Moment) -> tuple[bool, str]:
        if self.stopping:
            return False, "stopping"
        if now.steady < self._rests_until:
            return False, "max_on"
        if self._lacks_floor_temperature:
            return False, "no_floor_temperature"
        if self._floor_hot:
            return False, "floor_limit"
        if self.temperature is None:
            return self._apply_fallback(now)
        if self._too_warm:
            return False, "over_temperature"
        if self._frosty:
            return True, "frost"
        if self.targets.mode == "off":
            return False, "mode_off"
        if any(window.counts_as_open(now) for window in self.windows):
            return False, "window_open"
        return self._apply_hysteresis(self.temperature, now)

    def _apply_fallback(self, now: Moment) -> tuple[bool, str]:
        settings = self.config.settings
        if settings.fallback_duty == 0 or self.targets.mode == "off":
            return False, "no_temperature"
        phase = (now.steady - self._without_temperature_since) % settings.fallback_period
        return phase < settings.fallback_duty * settings.fallback_period, "fallback"

    def _apply_hysteresis(self, temperature: int, now: Moment) -> tuple[bool, str]:
        band = self.config.settings.hysteresis
        if self.calls:
            wants_heat = temperature < self.target + band
        else:
            wants_heat = temperature <= self.target - band
        if wants_heat != self.calls and self._demand.is_in_minimum_time(now):
            return self.calls, "min_on" if self.calls else "min_off"
        return wants_heat, "demand" if wants_heat else "satisfied"
