"""Requests to Shelly devices, matched to their replies by id."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .clock import Clock
from .link import Link
from .values import as_object, decode_json

TIMEOUT = 1.0  # Real seconds.
_LATE_REPLY_LIMIT = 30.0  # A reply still counts this long after its request.


@dataclass(eq=False)
class Request:
    id: int
    method: str
    params: dict[str, Any]
    sent_at: float  # Clock.now()
    sent_real: float  # Clock.real()
    on_reply: Callable[["Request", dict[str, Any] | None], None]  # With None for an error.
    on_timeout: Callable[["Request"], None]
    waiting: bool = True


class Rpc:
    def __init__(self, base_topic: str, link: Link, clock: Clock) -> None:
        self._source = f"{base_topic}/ctl-{secrets.token_hex(4)}"
        self.reply_topic = f"{self._source}/rpc"
        self._link = link
        self._clock = clock
        self._last_id = 10**6 + secrets.randbelow(10**8)
        self._waiting: dict[int, Request] = {}
        self._late: dict[int, Request] = {}

    def send(
        self,
        prefix: str,
        method: str,
        params: dict[str, Any],
        on_reply: Callable[[Request, dict[str, Any] | None], None],
        on_timeout: Callable[[Request], None],
    ) -> Request:
        self._last_id += 1
        now, real = self._clock.now(), self._clock.real()
        request = Request(self._last_id, method, params, now, real, on_reply, on_timeout)
        self._waiting[request.id] = request
        message = {"id": request.id, "src": self._source, "method": method, "params": params}
        self._link.publish_json(f"{prefix}/rpc", message)
        return request

    def receive(self, payload: bytes) -> None:
        reply = as_object(decode_json(payload))
        reply_id, result = reply.get("id"), reply.get("result")
        if not isinstance(reply_id, int):
            return
        if isinstance(reply.get("error"), dict):
            result = None
        elif not isinstance(result, dict):
            return
        if request := self._waiting.pop(reply_id, None) or self._late.pop(reply_id, None):
            request.waiting = False
            request.on_reply(request, result)

    def expire(self) -> None:
        for request in self._pop_older(self._waiting, TIMEOUT):
            request.waiting = False
            self._late[request.id] = request
            request.on_timeout(request)
        self._pop_older(self._late, _LATE_REPLY_LIMIT)

    def reset(self) -> None:
        """Forget every request: none outlives its connection (G3)."""
        self._waiting.clear()
        self._late.clear()

    def _pop_older(self, requests: dict[int, Request], age: float) -> list[Request]:
        limit = self._clock.real() - age
        old = []
        while requests and (oldest := next(iter(requests.values()))).sent_real <= limit:
            old.append(requests.pop(oldest.id))
        return old
