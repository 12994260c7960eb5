"""One Shelly device: whether it is there, and what it tells about its components."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .clock import Clock
from .relay import Reachability, Relay
from .rpc import TIMEOUT, Request, Rpc
from .sensor import Sensor
from .values import as_object, decode_json, decode_text

_NOTIFICATIONS = ("NotifyStatus", "NotifyFullStatus", "NotifyEvent")


@dataclass
class _Probe:
    """A `temperature:N` component, with every zone's view of it."""

    sensors: list[Sensor] = field(default_factory=list)
    polled: list[Sensor] = field(default_factory=list)
    interval: float = math.inf
    last_poll: Request | None = None


class Device:
    def __init__(self, prefix: str, rpc: Rpc, clock: Clock) -> None:
        self.prefix = prefix
        self._rpc = rpc
        self._clock = clock
        self._reach = Reachability()
        self._relays: dict[int, Relay] = {}
        self._probes: dict[int, _Probe] = {}
        self._last_answered_id = 0
        self._silent_since: float | None = None

    def add_relay(self, channel: int, poll_interval: float, relay_count: int) -> Relay:
        send = partial(self._send, channel)
        relay = Relay(send, self._reach, self._clock, poll_interval, relay_count)
        self._relays[channel] = relay
        return relay

    def add_sensor(self, channel: int, sensor: Sensor, poll_interval: float | None) -> None:
        probe = self._probes.setdefault(channel, _Probe())
        probe.sensors.append(sensor)
        if poll_interval is not None:
            probe.polled.append(sensor)
            probe.interval = min(probe.interval, poll_interval)

    def connection_changed(self, connected: bool) -> None:
        self._reach.connected = connected
        if not connected:  # Not on connecting: a retained `false` may be in by then.
            self._reach.offline = False
        self._end_silence()
        for relay in self._relays.values():
            relay.reset()
        for probe in self._probes.values():
            probe.last_poll = None

    def receive_online(self, payload: bytes) -> None:
        text = decode_text(payload)
        if text == "true":
            self._present()
        elif text == "false":
            self._reach.offline = True
            for relay in self._relays.values():
                relay.forget()

    def receive_notification(self, payload: bytes) -> None:
        message = as_object(decode_json(payload))
        method, params = message.get("method"), message.get("params")
        if method not in _NOTIFICATIONS or not isinstance(params, dict):
            return
        self._present()
        if method == "NotifyEvent":
            return
        for channel, relay in self._relays.items():
            output = as_object(params.get(f"switch:{channel}")).get("output")
            if isinstance(output, bool):
                relay.notified(output)
            if method == "NotifyFullStatus":
                relay.distrust_timer()
        for channel, probe in self._probes.items():
            for sensor in probe.sensors:
                sensor.receive(as_object(params.get(f"temperature:{channel}")).get("tC"))

    def poll_probes(self) -> None:
        for channel, probe in self._probes.items():
            last = probe.last_poll
            due = not last or (not last.waiting and self._clock.due(last.sent_at, probe.interval))
            if probe.polled and due:
                probe.last_poll = self._send(channel, "Temperature.GetStatus", {})

    def _send(self, channel: int, method: str, params: dict[str, Any]) -> Request:
        params = {"id": channel, **params}
        return self._rpc.send(self.prefix, method, params, self._replied, self._timed_out)

    def _replied(self, request: Request, result: dict[str, Any] | None) -> None:
        self._last_answered_id = max(self._last_answered_id, request.id)
        self._end_silence()
        if result is not None:
            self._present()
        channel = request.params["id"]
        if request.method.startswith("Switch."):
            self._relays[channel].replied(request, result)
        elif result is not None:
            for sensor in self._probes[channel].polled:
                sensor.receive(result.get("tC"))

    def _timed_out(self, request: Request) -> None:
        """One lost request is bad luck. When its repeat is lost too, the device is silent."""
        about_relay = request.method.startswith("Switch.")
        if about_relay:
            self._relays[request.params["id"]].timed_out(request)
        if request.id < self._last_answered_id or self._reach.offline:
            return
        if self._silent_since is None:
            self._silent_since = request.sent_real
            for relay in self._relays.values():
                relay.ask_soon()
        elif about_relay and request.sent_real - self._silent_since >= 0.9 * TIMEOUT:
            self._reach.silent = True
            for relay in self._relays.values():
                relay.forget()

    def _present(self) -> None:
        if self._reach.offline:
            self._reach.offline = False
            self._end_silence()
            for relay in self._relays.values():
                relay.returned()

    def _end_silence(self) -> None:
        self._silent_since = None
        self._reach.silent = False
