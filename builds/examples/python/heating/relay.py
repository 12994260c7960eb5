"""Holds one relay in its wanted state (A3, A5, E1 to E4)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .clock import Clock
from .rpc import TIMEOUT, Request
from .throttle import Throttle
from .values import plain

# Real seconds.
_SETTLE = 0.3  # After connecting, for retained messages and first replies to come in.
_ASK_SPACING = 0.5  # Between requests for the state that no poll calls for.


@dataclass
class Reachability:
    """Shared by the relays of one device."""

    connected: bool = False
    offline: bool = False
    silent: bool = False

    @property
    def ok(self) -> bool:
        return self.connected and not self.offline and not self.silent


class Relay:
    def __init__(
        self,
        send: Callable[[str, dict[str, Any]], Request],
        reach: Reachability,
        clock: Clock,
        poll_interval: float,
        relay_count: int,
    ) -> None:
        self.reach = reach
        self.state: bool | None = None  # As confirmed; None while offline or unknown.
        self.on_since: float | None = None  # Confirmed on without a break.
        self.off_since: float | None = -math.inf  # None while it is, or may be, on.
        self.last_on_at = -math.inf  # When it was last known, or likely, to be on.
        self.timer_end = -math.inf  # Of the last timer that the device has taken.
        self.last_set: Request | None = None
        self._send = send
        self._clock = clock
        self._poll_interval = poll_interval
        self._retry_after = min(max(TIMEOUT, relay_count / 100), 1.8)
        self._throttle = Throttle(clock, relay_count)
        self._reset_at = clock.real()
        self._last_ask: Request | None = None
        self._last_success_id = self._last_set_success_id = 0
        self._set_failed = self._ask_failed = False
        self._must_ask = self._must_renew = False

    # What it shows

    @property
    def in_flight(self) -> bool | None:
        """The state that a Switch.Set is on its way to set."""
        return self.told if self.last_set and self.last_set.waiting else None

    @property
    def told(self) -> bool | None:
        """The state of the last Switch.Set on this connection."""
        return self.last_set.params["on"] if self.last_set else None

    @property
    def settling(self) -> bool:
        return self._clock.real() < self._reset_at + _SETTLE

    @property
    def shown(self) -> str:
        if self.reach.connected and self.reach.offline:
            return "offline"
        return {True: "on", False: "off", None: "unknown"}[self.state]

    @property
    def faults(self) -> list[str]:
        if not self.reach.connected:
            return ["broker_disconnected"]
        if self.reach.offline:
            return ["relay_offline"]
        return ["relay_unresponsive"] if self._set_failed or self._ask_failed else []

    # What happens to it

    def reset(self) -> None:
        """Start afresh, because a connection has come or gone."""
        if self.in_flight:
            self._may_be_on()
        self.forget()
        self.last_set = self._last_ask = None
        self._reset_at = self._clock.real()
        self.returned()

    def returned(self) -> None:
        self._set_failed = self._ask_failed = False
        self.ask_soon()
        self.distrust_timer()

    def forget(self) -> None:
        self.state = self.on_since = None

    def ask_soon(self) -> None:
        self._must_ask = True

    def distrust_timer(self) -> None:
        self._must_renew = True

    def notified(self, output: bool) -> None:
        if output and self.state is False and self.last_set and self.in_flight:
            self._timer_taken(self.last_set)
        self._confirm(output)

    def replied(self, request: Request, result: dict[str, Any] | None) -> None:
        if result is None:
            self._failed(request)
        elif request.method == "Switch.Set":
            self._set_succeeded(request, was_on=result.get("was_on") is True)
        elif isinstance(result.get("output"), bool):
            self._succeeded(request, result["output"])
        else:
            self._failed(request)

    def timed_out(self, request: Request) -> None:
        if request.params.get("on") and request.id > self._last_success_id:
            self._may_be_on()
        self._failed(request)

    def _set_succeeded(self, request: Request, *, was_on: bool) -> None:
        self._set_failed = False
        self._last_set_success_id = max(self._last_set_success_id, request.id)
        if was_on:
            self._may_be_on()
        if request.params["on"]:
            self._timer_taken(request)
        self._succeeded(request, request.params["on"])

    def _succeeded(self, request: Request, output: bool) -> None:
        self._ask_failed = False
        self._last_success_id = max(self._last_success_id, request.id)
        self._confirm(output)

    def _failed(self, request: Request) -> None:
        """Note a failure, unless a later request has made up for it already."""
        if request.method == "Switch.Set":
            self._set_failed |= request.id > self._last_set_success_id
        else:
            self._ask_failed |= request.id > self._last_success_id

    def _confirm(self, output: bool) -> None:
        now = self._clock.now()
        if output:
            self._may_be_on()
        else:
            self.on_since, self.timer_end = None, -math.inf
            if self.off_since is None:
                self.off_since = now
        if self.reach.ok:
            self.state = output
            if output and self.on_since is None:
                self.on_since = now

    def _may_be_on(self) -> None:
        self.off_since = None
        self.last_on_at = self._clock.now()

    def _timer_taken(self, request: Request) -> None:
        self.timer_end = request.sent_at + request.params["toggle_after"]

    # What it sends

    def drive(self, wanted: bool | None, timer: float) -> None:
        """Send whatever is due. With `wanted` None the relay is only watched."""
        if not self.reach.connected:
            return
        if wanted is not None and not (self.state is None and self.settling):
            renew = wanted and self._renewal_due()
            if renew or (self._set_needed(wanted) and self._throttle.take()):
                self.set(wanted, timer)
        if self._ask_due(retry=wanted is None or not self._set_failed):
            self._must_ask = False
            self._last_ask = self._send("Switch.GetStatus", {})

    def set(self, on: bool, timer: float) -> None:
        params: dict[str, Any] = {"on": on}
        if on:
            params["toggle_after"] = plain(max(round(timer, 6), 0.001))
        else:
            self.on_since = None  # A valve that has been told to close is not open.
        self._must_renew = False
        self.last_set = self._send("Switch.Set", params)

    def _renewal_due(self) -> bool:
        last = self.last_set
        if not last or not self.told:
            return False
        if self.reach.offline and self._clock.now() >= self.timer_end:
            return False
        timer: float = last.params["toggle_after"]
        return self._clock.now() >= last.sent_at + timer / 3

    def _set_needed(self, wanted: bool) -> bool:
        last = self.last_set
        if self.reach.offline:  # It may work all the same, so an "off" is worth one try.
            return not wanted and self.told is not False and self.off_since is None
        if last is None:
            return wanted or self.state is not False
        if self.told != wanted or (wanted and self._must_renew):
            return True
        if self._set_failed:
            return self._clock.real() >= last.sent_real + self._retry_after
        return self.state != wanted and not last.waiting

    def _ask_due(self, *, retry: bool) -> bool:
        last = self._last_ask
        if last is None:
            return True
        age = self._clock.real() - last.sent_real
        if self._must_ask and age >= _ASK_SPACING:
            return True
        if last.waiting:
            return False
        if retry and self._ask_failed and not self.reach.offline and age >= self._retry_after:
            return True
        return self._clock.due(last.sent_at, self._poll_interval)
