"""A zone's relay in its role as a valve of the boiler (section H)."""

from enum import Enum, auto

from heating.core.moment import LONG_AGO, Moment
from heating.core.relay import Relay
from heating.core.trip import Attempt
from heating.core.zone import Zone


class Hold(Enum):
    NONE = auto()
    IF_OPEN = auto()  # To be held if it turns out to be open; left as it is until that is known.
    HELD = auto()


class Valve:
    """A hold is offered whenever the zone stops, and lasts until the boiler releases it.

    It outlasts a new call, so a zone that calls and stops again cannot cut an overrun short.
    """

    def __init__(self, zone: Zone, relay: Relay, travel: float) -> None:
        self.zone = zone
        self.relay = relay
        self.hold = Hold.NONE
        self._travel = travel
        self._zone_called = False

    def is_ready(self, now: Moment) -> bool:
        on_since, trip = self.relay.state.on_since, self.relay.trip
        return (
            on_since is not None
            and now.steady - on_since >= self._travel
            and not trip.is_paused(now)
            and trip.attempt is Attempt.NONE  # It may have said yes and stayed off (TR3).
        )

    @property
    def open_until(self) -> float:
        """How long its timer is sure to keep it open, should the controller die now."""
        timer_end = self.relay.state.timer_end
        return LONG_AGO if timer_end is None or self.relay.switch_failed else timer_end

    def hold_if_open(self) -> None:
        if self.hold is Hold.NONE:
            self.hold = Hold.IF_OPEN

    def note_disconnected(self) -> None:
        # A hold goes on only if its valve is found on (H7).
        if self.hold is Hold.HELD:
            self.hold = Hold.IF_OPEN

    def advance(self) -> None:
        if self._zone_called and not self.zone.calls:
            self.hold_if_open()
        self._zone_called = self.zone.calls
        if self.hold is Hold.IF_OPEN:
            if self.relay.state.confirmed:
                self.hold = Hold.HELD
            elif self.relay.is_settled(False):
                self.hold = Hold.NONE

    def wanted(self, *, boiler_known: bool) -> bool | None:
        """The relay's wanted state, or None to leave it as it is."""
        if self.zone.calls or self.hold is Hold.HELD:
            return True
        if not boiler_known and not self.relay.is_settled(False):
            # The boiler may be burning: never close, but give an open valve a timer (H7).
            return True if self.relay.state.confirmed else None
        return None if self.hold is Hold.IF_OPEN else False
