"""Runs the boiler only behind an open valve, and closes the last valve only after it."""

from heating.config.model import BoilerConfig
from heating.core.demand import Demand
from heating.core.messages import Outbox
from heating.core.moment import LONG_AGO, Moment
from heating.core.relay import Relay
from heating.core.valve import Hold, Valve
from heating.core.zone import Zone

# Shares of the shortest `relay_timer`. Valves are renewed at a third, so two thirds are
# normally left; the margin allows for the time that the boiler's request is under way.
_TIMER_SHARE = 0.6
_MARGIN_SHARE = 0.04
# Milliseconds. A valve that leaves room for less than this cannot run the boiler.
_SHORTEST_TIMER = 100


class Boiler:
    def __init__(
        self, config: BoilerConfig, relay: Relay, zones: list[Zone], outbox: Outbox
    ) -> None:
        self.relay = relay
        self._config = config
        self._outbox = outbox
        self._valves = [
            Valve(zone, valve, config.valve_travel) for zone in zones for valve in zone.relays
        ]
        self._demand = Demand(config.min_on, config.min_off, [relay])
        shortest = min(zone.config.settings.relay_timer for zone in zones)
        self._usual_timer = _TIMER_SHARE * shortest - config.overrun
        self._margin = _MARGIN_SHARE * shortest
        self._timer = self._usual_timer
        self._known = False
        self._connected_at = LONG_AGO

    @property
    def keeps_a_valve(self) -> bool:
        """Whether any valve is still kept from closing."""
        return any(valve.wanted(boiler_known=self._known) is not False for valve in self._valves)

    def note_connected(self, now: Moment) -> None:
        self._connected_at = now.steady

    def note_disconnected(self) -> None:
        self._known = False
        for valve in self._valves:
            valve.note_disconnected()

    def decide(self, now: Moment) -> None:
        self._demand.advance(now)
        self._note_if_found()
        for valve in self._valves:
            valve.advance()
        usable = [
            valve
            for valve in self._valves
            if valve.is_ready(now) and self._room_for_timer(valve, now) >= _SHORTEST_TIMER
        ]
        serving = [valve for valve in usable if valve.zone.calls]
        if self._has_cooled(now) or any(map(self._can_take_over, serving)):
            for valve in self._valves:
                valve.hold = Hold.NONE

        outlets = self._outlets(usable, serving, now)
        if outlets:
            room = max(self._room_for_timer(valve, now) for valve in outlets)
            self._timer = round(min(self._usual_timer, room))
        if bool(outlets) != self._demand.on:
            self._demand.set(bool(outlets), now)
            self._outbox.log.append(f"the boiler is wanted {'on' if outlets else 'off'}")

    def drive(self, now: Moment) -> None:
        # The boiler first, so that its "off" leaves ahead of any valve's.
        self.relay.drive(self._demand.on, self._timer, now)
        for valve in self._valves:
            wanted = valve.wanted(boiler_known=self._known)
            valve.relay.drive(wanted, valve.zone.config.settings.relay_timer, now)

    def _outlets(self, usable: list[Valve], serving: list[Valve], now: Moment) -> list[Valve]:
        """The valves that the boiler is to run behind; none if it is to be off (H5)."""
        in_minimum_time = self._demand.is_in_minimum_time(now)
        if not self._demand.on:
            return [] if in_minimum_time else serving
        if serving or not in_minimum_time:
            return serving
        return [
            valve for valve in usable if valve.hold is Hold.HELD and valve.zone.follows_hysteresis
        ]

    def _note_if_found(self) -> None:
        """If the boiler may have burnt until now, every open valve waits for it (H7)."""
        state = self.relay.state
        if self._known or state.found is None:
            return
        self._known = True
        if state.off_since is None or state.off_since >= self._connected_at:
            for valve in self._valves:
                valve.hold_if_open()

    def _has_cooled(self, now: Moment) -> bool:
        off_since = self.relay.state.off_since
        return off_since is not None and now.steady - off_since >= self._config.overrun

    def _can_take_over(self, valve: Valve) -> bool:
        """Whether H6 holds with only this valve open."""
        is_off = self.relay.state.off_since is not None
        return is_off or self.relay.sent_timer_end + self._config.overrun <= valve.open_until

    def _room_for_timer(self, valve: Valve, now: Moment) -> float:
        """The longest timer for the boiler that ends an overrun before this valve's (H6)."""
        return valve.open_until - now.steady - self._config.overrun - self._margin
