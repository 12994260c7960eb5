"""Keeps messages that the outside world provokes within the rate of A1."""

from .clock import Clock

_SHARED_RATE = 50  # Messages a second, for all senders of one kind together.
_SLOWEST_RATE = 1.25  # Still within the reaction bound.
_FASTEST_RATE = 10


class Throttle:
    """A token bucket for one of `senders` relays or state topics."""

    def __init__(self, clock: Clock, senders: int) -> None:
        self._clock = clock
        self._rate = min(max(_SHARED_RATE / senders, _SLOWEST_RATE), _FASTEST_RATE)
        self._capacity = self._tokens = max(self._rate, 3)
        self._filled_at = clock.real()

    def take(self) -> bool:
        now = self._clock.real()
        self._tokens = min(self._capacity, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
