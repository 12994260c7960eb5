"""Sends Shelly requests, and matches replies and time-outs to them."""

from collections.abc import Callable
from dataclasses import dataclass

from heating.core.messages import Outbox, json_message
from heating.core.moment import Moment
from heating.values import JsonObject, dig, is_number, parse_json

# Near the lower end of what is allowed, so that a lost renewal of a 2 s timer is repeated in time.
_TIMEOUT = 1100


@dataclass(frozen=True)
class Outcome:
    request_id: int
    result: JsonObject | None  # None if the request failed.
    timed_out: bool = False


OnOutcome = Callable[[Outcome, Moment], None]


@dataclass(frozen=True)
class _Request:
    prefix: str
    deadline: float
    on_outcome: OnOutcome


class Rpc:
    """Ids only grow, so they also tell which of two requests was sent first."""

    def __init__(self, source: str, outbox: Outbox, on_success: Callable[[str], None]) -> None:
        self.reply_topic = f"{source}/rpc"
        self._source = source
        self._outbox = outbox
        self._on_success = on_success
        self._last_id = 0
        self._waiting: dict[int, _Request] = {}

    def call(
        self, prefix: str, method: str, params: JsonObject, now: Moment, on_outcome: OnOutcome
    ) -> int:
        self._last_id += 1
        self._waiting[self._last_id] = _Request(prefix, now.steady + now.real(_TIMEOUT), on_outcome)
        body = {"id": self._last_id, "src": self._source, "method": method, "params": params}
        self._outbox.messages.append(json_message(f"{prefix}/rpc", body))
        return self._last_id

    def receive(self, payload: bytes, now: Moment) -> None:
        reply = parse_json(payload)
        request_id, result, error = (dig(reply, key) for key in ("id", "result", "error"))
        if not is_number(request_id) or request_id not in self._waiting:
            return
        if error is None and not isinstance(result, dict):
            return
        request_id = int(request_id)
        request = self._waiting.pop(request_id)
        if error is None:
            self._on_success(request.prefix)
        request.on_outcome(Outcome(request_id, result if error is None else None), now)

    def expire(self, now: Moment) -> None:
        for request_id, request in list(self._waiting.items()):
            if now.steady >= request.deadline:
                del self._waiting[request_id]
                request.on_outcome(Outcome(request_id, None, timed_out=True), now)

    def is_waiting(self, request_id: int | None) -> bool:
        return request_id in self._waiting

    def forget_all(self) -> None:
        """No request outlives its connection (G3)."""
        self._waiting.clear()
