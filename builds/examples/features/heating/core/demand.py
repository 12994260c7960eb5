"""A wish for heat, with the minimum times that count from its switches (C3 to C5, H5)."""

from collections.abc import Sequence

from heating.core.moment import LONG_AGO, Moment
from heating.core.relay import Relay


class Demand:
    """A minimum time runs from the change, and starts afresh when a relay first confirms it.

    So it is already in force while a request is under way, yet is never cut short by a slow one.
    """

    def __init__(self, min_on: float, min_off: float, relays: Sequence[Relay]) -> None:
        self.on = False
        self.changed_at = LONG_AGO
        self._min_on = min_on
        self._min_off = min_off
        self._relays = relays
        self._switched_at = LONG_AGO
        self._awaits_switch = False

    def set(self, on: bool, now: Moment) -> None:
        if on != self.on:
            self.on = on
            self.changed_at = self._switched_at = now.steady
            self._awaits_switch = True

    def advance(self, now: Moment) -> None:
        if self._awaits_switch and any(relay.is_settled(self.on) for relay in self._relays):
            self._awaits_switch = False
            self._switched_at = now.steady

    def is_in_minimum_time(self, now: Moment) -> bool:
        return now.steady - self._switched_at < (self._min_on if self.on else self._min_off)
