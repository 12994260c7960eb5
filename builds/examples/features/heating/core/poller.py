"""Asks a device for one sensor's status again and again (B7)."""

import math
from collections.abc import Callable

from heating.core.moment import LONG_AGO, Moment
from heating.core.rpc import Outcome, Rpc
from heating.values import JsonObject

OnResult = Callable[[JsonObject, Moment], None]


class Poller:
    """Zones that share the sensor share the poller, which runs at their shortest interval."""

    def __init__(self, rpc: Rpc, prefix: str, method: str, component: int) -> None:
        self._rpc = rpc
        self._prefix = prefix
        self._method = method
        self._component = component
        self._interval = math.inf
        self._listeners: list[OnResult] = []
        self._due_at = LONG_AGO
        self._request_id: int | None = None

    def add(self, interval: float, listener: OnResult) -> None:
        self._interval = min(self._interval, interval)
        self._listeners.append(listener)

    def ask_soon(self) -> None:
        self._due_at = LONG_AGO

    def drive(self, now: Moment) -> None:
        if now.steady >= self._due_at and not self._rpc.is_waiting(self._request_id):
            self._due_at = now.repeat_within(self._interval)
            self._request_id = self._rpc.call(
                self._prefix, self._method, {"id": self._component}, now, self._on_outcome
            )

    def _on_outcome(self, outcome: Outcome, now: Moment) -> None:
        if outcome.result is not None:
            for listener in self._listeners:
                listener(outcome.result, now)
