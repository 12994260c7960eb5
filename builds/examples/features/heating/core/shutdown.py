"""Decides when a stopping controller has done all that it can (E8, H8)."""

from heating.core.house import House
from heating.core.moment import Moment
from heating.core.relay import Relay

# Real milliseconds: time for a repeat or two, and still well inside the 5 s allowed.
_PATIENCE = 3000


class Shutdown:
    def __init__(self, house: House, now: Moment) -> None:
        self._house = house
        overrun = house.config.boiler.overrun if house.config.boiler else 0
        self._deadline = now.steady + overrun + now.real(_PATIENCE)
        self._busy_at = now.steady

    def is_complete(self, now: Moment, *, connected: bool) -> bool:
        """Whatever is not off by then is left to its timer."""
        boiler = self._house.boiler
        if connected and boiler and boiler.keeps_a_valve:
            self._busy_at = now.steady
        return (
            all(_is_done(relay, now) for relay in self._house.relays)
            or now.steady >= self._busy_at + now.real(_PATIENCE)
            or now.steady >= self._deadline
        )


def _is_done(relay: Relay, now: Moment) -> bool:
    if relay.is_switching:
        return False
    return relay.state.confirmed is False or relay.offline or relay.trip.is_paused(now)
