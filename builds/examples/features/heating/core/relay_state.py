"""What is known of a relay. "On" is said of the heat, also for an inverted relay (IV1)."""

from heating.core.moment import LONG_AGO, Moment


class RelayState:
    def __init__(self) -> None:
        self.confirmed: bool | None = None
        # As first confirmed on this connection (H7).
        self.found: bool | None = None
        # Since when it has been confirmed on without a break.
        self.on_since: float | None = None
        # Since when it has been off; None from the moment that it may be on.
        self.off_since: float | None = LONG_AGO
        # The earliest time at which its confirmed timer can run out.
        self.timer_end: float | None = None

    def find(self, on: bool) -> None:
        if self.found is None:
            self.found = on
            if on:
                self.off_since = None

    def confirm(self, on: bool, now: Moment, *, about_to_be_on: bool) -> None:
        self.find(on)
        self.confirmed = on
        if on:
            self.off_since = None
            if self.on_since is None:
                self.on_since = now.steady
        else:
            self.on_since = self.timer_end = None
            if self.off_since is None and not about_to_be_on:
                self.off_since = now.steady

    def lose_track(self) -> None:
        self.confirmed = self.on_since = self.timer_end = None
