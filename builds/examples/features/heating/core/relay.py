"""Brings one relay to its wanted state and keeps it there: requests, repeats, timer and polls."""

from dataclasses import dataclass
from functools import partial

from heating.config.model import RelayConfig, TripConfig
from heating.core.moment import LONG_AGO, Moment
from heating.core.relay_state import RelayState
from heating.core.rpc import Outcome, Rpc
from heating.core.trip import Attempt, Trip
from heating.values import SECOND, JsonObject

# Real milliseconds. The gaps keep a failing or fighting device within the rate of A1.
_QUICK_REPEAT = 200
_SLOW_REPEAT = 1500
# How long a request waits for the first poll, which may show a trip or make it needless.
_ASK_FIRST = 400


@dataclass(frozen=True)
class _Switch:
    """One `Switch.Set`."""

    on: bool
    timer: float | None
    sent_at: float


class Relay:
    def __init__(
        self, config: RelayConfig, poll_interval: float, trips: TripConfig, rpc: Rpc
    ) -> None:
        self.config = config
        self.state = RelayState()
        self.trip = Trip(trips)
        self.offline = False
        # When the timer of the last "on" runs out, whether that was confirmed or not.
        self.sent_timer_end = LONG_AGO
        self._poll_interval = poll_interval
        self._rpc = rpc
        self._wanted: bool | None = None
        self._last_switch: _Switch | None = None
        self._newest_answered_switch = 0
        # The ids of the latest requests, while they wait for their replies.
        self._switch_id: int | None = None
        self._poll_id: int | None = None
        self.switch_failed = False
        self._poll_failed = False
        self._switch_owed = False
        self._repeat_at = self._renew_at = self._poll_at = LONG_AGO
        self._asked_at: float | None = None

    # What others see

    @property
    def is_unresponsive(self) -> bool:
        return self.switch_failed or self._poll_failed

    @property
    def is_switching(self) -> bool:
        return self._switch_id is not None

    def is_settled(self, on: bool) -> bool:
        """Whether it is confirmed in this state, with no request for the other under way."""
        return self.state.confirmed == on and not self._is_switching_to(not on)

    # What happens to it

    def note_disconnected(self) -> None:
        self._lose_contact()
        self.offline = False
        self.state.found = None
        self._last_switch = None
        self._poll_at = LONG_AGO
        self.trip.note_disconnected()

    def note_offline(self) -> None:
        if not self.offline:
            self._lose_contact()
            self.offline = True

    def note_returned(self) -> None:
        """Its device is back or has rebooted, so its timer and open requests may be lost (E3)."""
        self.offline = False
        self._switch_owed |= self.is_switching
        self._switch_id = self._poll_id = self._asked_at = None
        self._repeat_at = self._renew_at = self._poll_at = LONG_AGO

    def reset_trip(self, now: Moment) -> None:
        self.trip.reset(now)
        self._repeat_at = LONG_AGO

    def take_status(self, status: JsonObject, now: Moment, *, whole: bool) -> None:
        self.trip.take_status(status, now, whole=whole)
        output = status.get("output")
        if isinstance(output, bool):
            self._confirm(self._flip(output), now)
            if not output and self._wanted is not None and self._flip(self._wanted):
                self.trip.note_dropped(now)

    def advance(self, now: Moment) -> None:
        self.trip.advance(now)
        if self.trip.is_paused(now):
            # An inverted valve is open in its pause, but its travel counts only afterwards.
            self.state.on_since = now.steady if self.state.confirmed else None

    # What it sends

    def drive(self, wanted: bool | None, timer: float, now: Moment) -> None:
        """Sends what is due. With `wanted` None the relay is left as it is, and only polled."""
        self._wanted = wanted
        if self._poll_id is None and now.steady >= self._poll_at:
            self._poll(now)
        if self.trip.is_paused(now):
            # No timer: it would close the relay onto its overload again (TR2).
            self._switch_if_due(self._flip(False), None, now)
        elif wanted is not None:
            self._switch_if_due(wanted, timer if wanted else None, now)

    def _switch_if_due(self, on: bool, timer: float | None, now: Moment) -> None:
        if not self._must_hold_back(on, now) and self._is_due(on, timer is not None, now):
            self._switch(_Switch(on, timer, now.steady), now)

    def _must_hold_back(self, on: bool, now: Moment) -> bool:
        if self.offline:
            # `online` can be wrong, so an "on" is still taken back, though only once.
            was_switched_on = self._last_switch is not None and self._last_switch.on
            return on or not was_switched_on or bool(self.trip.faults)
        if self._flip(on) and self.trip.attempt is Attempt.SENT:
            return True
        return (
            self.state.confirmed is None
            and self._asked_at is not None
            and now.steady < self._asked_at + now.real(_ASK_FIRST)
        )

    def _is_due(self, on: bool, timed: bool, now: Moment) -> bool:
        is_repeat = self._last_switch is not None and self._last_switch.on == on
        if self.is_switching:
            return not is_repeat
        lacks_timer = timed and self.state.timer_end is None
        if self._switch_owed or self.state.confirmed != on or lacks_timer:
            return not is_repeat or now.steady >= self._repeat_at
        return timed and now.steady >= self._renew_at

    def _switch(self, switch: _Switch, now: Moment) -> None:
        output = self._flip(switch.on)
        params: JsonObject = {"id": self.config.channel, "on": output}
        if switch.on:
            self.state.off_since = None
        if switch.timer is None:
            self.state.timer_end = None
        else:
            params["toggle_after"] = _seconds(switch.timer)
            self.sent_timer_end = now.steady + switch.timer
            self._renew_at = now.steady + switch.timer / 3
        self._last_switch = switch
        self._switch_owed = False
        self._repeat_at = now.steady + now.real(
            _SLOW_REPEAT if self.switch_failed else _QUICK_REPEAT
        )
        is_attempt = output and self.trip.note_closing()
        on_outcome = partial(self._on_switch_outcome, switch, is_attempt)
        self._switch_id = self._rpc.call(self.config.prefix, "Switch.Set", params, now, on_outcome)

    def _on_switch_outcome(
        self, switch: _Switch, is_attempt: bool, outcome: Outcome, now: Moment
    ) -> None:
        is_latest = outcome.request_id == self._switch_id
        if is_latest:
            self._switch_id = None
        if is_attempt:
            self.trip.note_attempt_outcome(now, accepted=outcome.result is not None)
            # Only the state, asked for after this reply, shows whether it holds (TR3).
            self._poll_id, self._poll_at = None, LONG_AGO
        if outcome.result is None:
            if is_latest and not self.offline:
                self.switch_failed = self._switch_owed = True
                if outcome.timed_out:
                    self.state.lose_track()
            return
        if outcome.request_id < self._newest_answered_switch:
            return
        self._newest_answered_switch = outcome.request_id
        self.switch_failed = self._poll_failed = False
        self._repeat_at = min(self._repeat_at, now.steady + now.real(_QUICK_REPEAT))
        was_on = outcome.result.get("was_on")
        if isinstance(was_on, bool):
            self.state.find(self._flip(was_on))
        self._confirm(switch.on, now)
        if is_latest and switch.timer is not None:
            self.state.timer_end = switch.sent_at + switch.timer

    def _poll(self, now: Moment) -> None:
        if self._asked_at is None:
            self._asked_at = now.steady
        self._poll_at = now.repeat_within(self._poll_interval)
        params = {"id": self.config.channel}
        on_outcome = partial(self._on_poll_outcome, now.steady)
        self._poll_id = self._rpc.call(
            self.config.prefix, "Switch.GetStatus", params, now, on_outcome
        )

    def _on_poll_outcome(self, sent_at: float, outcome: Outcome, now: Moment) -> None:
        is_latest = outcome.request_id == self._poll_id
        if is_latest:
            self._poll_id = None
        # A later `Switch.Set` has been answered, so this tells nothing about the present.
        is_overtaken = outcome.request_id < self._newest_answered_switch
        if outcome.result is not None:
            self._poll_failed = False
            if is_overtaken:
                self._poll_at = LONG_AGO  # Only a status can show a trip, so ask again (TR5).
            else:
                self.take_status(outcome.result, now, whole=True)
        elif is_latest and not self.offline:
            gap = _SLOW_REPEAT if self._poll_failed else _QUICK_REPEAT
            self._poll_at = min(self._poll_at, sent_at + now.real(gap))
            if not is_overtaken:
                self._poll_failed = True
                if outcome.timed_out:
                    self.state.lose_track()

    # Helpers

    def _confirm(self, on: bool, now: Moment) -> None:
        self.state.confirm(on, now, about_to_be_on=self._is_switching_to(True))

    def _is_switching_to(self, on: bool) -> bool:
        return self.is_switching and self._last_switch is not None and self._last_switch.on == on

    def _flip(self, value: bool) -> bool:
        """Translates between the heat's state and the wire's `output`, in either direction."""
        return value != self.config.inverted

    def _lose_contact(self) -> None:
        self.state.lose_track()
        self._switch_id = self._poll_id = self._asked_at = None
        self.switch_failed = self._poll_failed = self._switch_owed = False


def _seconds(milliseconds: float) -> float:
    seconds = round(milliseconds / SECOND, 6)
    return int(seconds) if seconds.is_integer() else seconds
