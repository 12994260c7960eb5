"""Finds the switches from which minimum times count (C3 to C5, C8)."""

import math

from .clock import Clock
from .relay import Relay


class Switching:
    """A switch is the moment when a relay is first confirmed in a newly wanted state."""

    def __init__(self, relay: Relay, clock: Clock) -> None:
        self.wanted = False
        self._relay = relay
        self._clock = clock
        self._wanted_at = self._switched_at = -math.inf
        self._switched_to: bool | None = False  # None while a switch is under way.

    def want(self, wanted: bool) -> None:
        if wanted != self.wanted:
            if self._relay.told == self.wanted != self._switched_to:
                self._switched_to = None
            self.wanted, self._wanted_at = wanted, self._clock.now()
        self.observe()

    def observe(self) -> None:
        relay = self._relay
        confirmed = relay.state == self.wanted and relay.in_flight in (None, self.wanted)
        if confirmed and self._switched_to != self.wanted:
            self._switched_to, self._switched_at = self.wanted, self._clock.now()

    def keeps(self, state: bool, minimum: float) -> bool:
        """Whether the minimum time of `state` is running.

        It also runs while the confirmation is awaited from a relay that is within reach.
        Otherwise two readings in quick succession could slip past it.
        """
        if self.wanted != state:
            return False
        if self._switched_to == state:
            return self._clock.now() < self._switched_at + minimum
        return self._relay.reach.ok and self._clock.now() < self._wanted_at + minimum
