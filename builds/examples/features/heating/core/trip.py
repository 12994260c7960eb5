"""A relay's protective trips, and the pauses that follow them (feature TR)."""

from dataclasses import dataclass
from enum import Enum, auto

from heating.config.model import TripConfig
from heating.core.moment import Moment
from heating.values import JsonObject

_NAMED_ERRORS = ("overpower", "overtemp", "overvoltage", "undervoltage", "overcurrent")
TRIP_FAULTS = (*(f"trip_{error}" for error in _NAMED_ERRORS), "trip_other")
_MOST_DOUBLINGS = 6


class Attempt(Enum):
    """How far the one attempt after a pause has come (TR3)."""

    NONE = auto()
    SENT = auto()
    ACCEPTED = auto()


@dataclass(frozen=True)
class Pause:
    count: int  # Which pause in a row this is; 0 after a reset.
    until: float
    until_wall: int


class Trip:
    def __init__(self, config: TripConfig) -> None:
        self._config = config
        self.faults: list[str] = []  # Not empty exactly while the relay is tripped.
        self.pause: Pause | None = None  # The last one, running or not.
        self.attempt = Attempt.NONE
        self._errors_stand = False

    def is_paused(self, now: Moment) -> bool:
        return self.pause is not None and now.steady < self.pause.until

    def advance(self, now: Moment) -> None:
        if self.faults and not self._errors_stand and not self.is_paused(now):
            self.faults = []
            self.attempt = Attempt.NONE

    def take_status(self, status: JsonObject, now: Moment, *, whole: bool) -> None:
        self.advance(now)
        # In a delta a missing key means "unchanged"; in a whole status it means "none".
        if "errors" not in status and not whole:
            return
        errors = status.get("errors")
        if errors is None or errors == []:
            self._errors_stand = False
            self.advance(now)
        elif isinstance(errors, list):
            self._take_errors([error for error in errors if isinstance(error, str)], now)

    def note_closing(self) -> bool:
        """Notes a request that closes the relay, and tells whether that is the attempt."""
        if self.faults and self.attempt is Attempt.NONE:
            self.attempt = Attempt.SENT
            return True
        return False

    def note_attempt_outcome(self, now: Moment, *, accepted: bool) -> None:
        if self.attempt is not Attempt.SENT:
            return
        if accepted:
            self.attempt = Attempt.ACCEPTED
        else:
            self._start_pause(now)

    def note_dropped(self, now: Moment) -> None:
        """The relay has no output although it is to be closed."""
        if self.attempt is Attempt.ACCEPTED:
            self._start_pause(now)

    def note_disconnected(self) -> None:
        if self.attempt is Attempt.SENT:
            self.attempt = Attempt.NONE

    def reset(self, now: Moment) -> None:
        if self.pause is not None:
            self.pause = Pause(0, now.steady, now.wall)
        self.advance(now)

    def restore(self, faults: list[str], count: int, until_wall: int, now: Moment) -> None:
        if until_wall - now.wall <= self._config.pause * 2**_MOST_DOUBLINGS:
            self.faults = list(dict.fromkeys(faults))
            self._errors_stand = bool(faults)
            self.pause = Pause(count, now.steady_at(until_wall), until_wall)

    def _take_errors(self, errors: list[str], now: Moment) -> None:
        if not errors:
            return
        if not self.faults or self.attempt is Attempt.ACCEPTED:
            self._start_pause(now)
        self._errors_stand = True
        for error in errors:
            fault = f"trip_{error}" if error in _NAMED_ERRORS else "trip_other"
            if fault not in self.faults:
                self.faults.append(fault)

    def _start_pause(self, now: Moment) -> None:
        last = self.pause
        count = last.count + 1 if last and now.steady - last.until < self._config.memory else 1
        length = self._config.pause * 2 ** min(count - 1, _MOST_DOUBLINGS)
        self.pause = Pause(count, now.steady + length, round(now.wall + length))
        self.attempt = Attempt.NONE
