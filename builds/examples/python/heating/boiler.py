"""Runs the boiler only behind an open valve, and holds the last valve (section H)."""

import logging
import math
from collections.abc import Sequence
from typing import Any

from .clock import Clock
from .config import BoilerConfig
from .relay import Relay
from .switching import Switching
from .zone import Zone

log = logging.getLogger(__name__)


class Boiler:
    def __init__(
        self, config: BoilerConfig, relay: Relay, zones: Sequence[Zone], clock: Clock
    ) -> None:
        self.relay = relay
        self.held: set[Zone] = set()
        self._config = config
        self._zones = zones
        self._clock = clock
        self._switching = Switching(relay, clock)
        timers = [zone.config.settings.relay_timer for zone in zones]
        self._longest_timer = max(timers)
        self._usual_timer = 0.6 * min(timers) - config.overrun
        self._margin = min(0.05 * clock.rate, self._usual_timer / 20)  # For time in transit.
        self._calling: set[Zone] = set()
        self._connected_at = clock.now()
        self._found_on: bool | None = None  # The boiler, on this connection.
        self._unseen: set[Zone] = set()  # Valves whose state on this connection is awaited.

    def connected(self) -> None:
        self._connected_at = self._clock.now()
        self._found_on = None
        self._unseen = set(self._zones)

    def drive(self, *, stopping: bool) -> None:
        """Drive the boiler and every valve, once the zones have decided."""
        now = self._clock.now()
        ready = {zone for zone in self._zones if self._is_ready(zone, now)}
        calling = {zone for zone in self._zones if zone.calling}
        hot = now < self._cool_at()

        self.held |= self._valves_found_open() | (ready & (self._calling - calling))
        self._calling = calling
        if ready & calling or not hot:
            self.held.clear()

        self._drive_relay(ready & calling, ready & self.held, stopping=stopping)
        unknown = self._found_on is None and now < self._connected_at + self._longest_timer
        for zone in self._zones:
            may_be_needed = unknown or (self._found_on and hot and zone in self._unseen)
            zone.drive(held=zone in self.held, may_close=not may_be_needed)

    def leave_holds_to_timers(self) -> None:
        """Before exiting, give each held valve a last "on" that ends its hold (H8)."""
        remaining = self._cool_at() - self._clock.now()
        for zone in self.held:
            zone.relay.set(True, min(remaining, zone.config.settings.relay_timer))

    def status(self) -> dict[str, Any]:
        return {"relay": self.relay.shown, "faults": self.relay.faults}

    def _is_ready(self, zone: Zone, now: float) -> bool:
        since = zone.relay.on_since
        return since is not None and now - since >= self._config.valve_travel

    def _cool_at(self) -> float:
        """When the boiler will have been off for the overrun."""
        relay = self.relay
        if relay.state or relay.in_flight:
            return math.inf
        if relay.off_since is None:  # It does not tell, so wait out any timer it may have.
            return relay.last_on_at + self._longest_timer + self._config.overrun
        return relay.off_since + self._config.overrun

    def _valves_found_open(self) -> set[Zone]:
        """The valves newly found on behind a boiler that was found on (H7)."""
        if self._found_on is None:
            if self.relay.state is None:
                return set()
            self._found_on = self.relay.last_on_at >= self._connected_at
        seen = {zone for zone in self._unseen if zone.relay.state is not None}
        self._unseen -= seen
        return {zone for zone in seen if zone.relay.state and self._found_on}

    def _drive_relay(self, served: set[Zone], held_open: set[Zone], *, stopping: bool) -> None:
        switching, config = self._switching, self._config
        switching.observe()
        if served:
            wanted = not switching.keeps(False, config.min_off)
        else:
            comfortable = any(zone.under_rule_5 for zone in held_open)
            wanted = comfortable and switching.keeps(True, config.min_on)

        # H6: go by the timers that the valves have really taken, not by those sent to them.
        valve_end = max((z.relay.timer_end for z in served | held_open), default=-math.inf)
        latest_end = valve_end - config.overrun
        timer = min(self._usual_timer, latest_end - self._margin - self._clock.now())
        wanted = wanted and timer > self._margin and not stopping
        last = self.relay.last_set
        if wanted and last and last.sent_at + last.params.get("toggle_after", 0) > latest_end:
            self.relay.distrust_timer()

        if wanted != switching.wanted:
            log.info("boiler: %s", "on" if wanted else "off")
        switching.want(wanted)
        self.relay.drive(None if self.relay.settling and not wanted else wanted, timer)
