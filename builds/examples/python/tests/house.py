"""A simulated house on a fake clock, around a real Controller."""

import json
import logging
from collections import deque
from pathlib import Path
from typing import Any

from heating.clock import Clock
from heating.config import parse_config
from heating.controller import Controller

logging.disable(logging.CRITICAL)


class FakeClock(Clock):
    seconds = 0.0
    epoch_ms = 1_790_000_000_000

    def real(self) -> float:
        return self.seconds

    def unix_ms(self) -> int:
        return self.epoch_ms + round(self.seconds * 1000)


class FakeShelly:
    """A device with one relay and one probe."""

    def __init__(self) -> None:
        self.output = False
        self.off_at: float | None = None
        self.behaviour = "answer"  # Or "silent", or "error".
        self.lose = 0
        self.requests: list[dict[str, Any]] = []
        self.switches: list[tuple[float, bool]] = []

    def switch(self, on: bool, now: float, timer: float | None = None) -> None:
        if on != self.output:
            self.switches.append((now, on))
        self.output, self.off_at = on, now + timer if timer else None

    def handle(self, request: dict[str, Any], now: float) -> dict[str, Any] | None:
        self.requests.append(request)
        if self.lose or self.behaviour == "silent":
            self.lose = max(self.lose - 1, 0)
            return None
        if self.behaviour == "error":
            return {"id": request["id"], "error": {"code": -103}}
        result: dict[str, Any] = {"output": self.output}
        if request["method"] == "Switch.Set":
            result = {"was_on": self.output}
            self.switch(request["params"]["on"], now, request["params"].get("toggle_after"))
        elif request["method"] == "Temperature.GetStatus":
            result = {"tC": 18.5}
        return {"id": request["id"], "result": result}


def zone(name: str, **extra: object) -> dict[str, Any]:
    """A zone whose relay is the device `name`, and whose sensor is on `t/name`."""
    return {
        "name": name,
        "target": 20,
        "sensors": [{"topic": f"t/{name}"}],
        "windows": [{"topic": f"w/{name}"}],
        "relay": {"shelly": name, "channel": 0},
        **extra,
    }


def config(*zones: dict[str, Any], **extra: object) -> dict[str, Any]:
    return {
        "broker": {"url": "mqtt://127.0.0.1"},
        "state_dir": "state",
        "defaults": {"min_on": "0s", "min_off": "0s"},
        "zones": list(zones),
        **extra,
    }


class House:
    def __init__(self, data: dict[str, Any], found_on: tuple[str, ...] = ()) -> None:
        self.clock = FakeClock()
        self.controller = Controller(parse_config(data, Path()), self.clock)
        self.devices = {name: FakeShelly() for name in ("a", "b", "boiler")}
        self.published: list[tuple[str, str]] = []
        self.alive = True
        self._inbox: deque[tuple[str, bytes, bool]] = deque()
        for name in found_on:
            self.devices[name].output = True
        self.connect()

    def connect(self) -> None:
        self.controller.connected(self._publish)
        self.run(0.5)

    def send(self, topic: str, *payloads: object, retained: bool = False) -> None:
        """Deliver payloads so quickly that no reply comes between them."""
        for payload in payloads:
            data = payload if isinstance(payload, bytes) else str(payload).encode()
            self._inbox.append((topic, data, retained))
        self.run(0.05)

    def notify(self, device: str, params: object, method: str = "NotifyStatus") -> None:
        self.send(f"{device}/events/rpc", json.dumps({"method": method, "params": params}))

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / 0.05)):
            self.clock.seconds += 0.05
            for device in self.devices.values():
                if device.off_at is not None and device.off_at <= self.clock.seconds:
                    device.switch(False, device.off_at)
            if self.alive:
                self.controller.step()
                while self._inbox:
                    self.controller.receive(*self._inbox.popleft())
                    self.controller.step()

    def status(self, index: int = 0) -> dict[str, Any]:
        return self.controller.zones[index].status()

    def on(self) -> set[str]:
        return {name for name, device in self.devices.items() if device.output}

    def switched_at(self, device: str) -> float:
        return self.devices[device].switches[-1][0]

    def _publish(self, topic: str, payload: str, _retain: bool) -> None:
        self.published.append((topic, payload))
        if device := self.devices.get(topic.removesuffix("/rpc")):
            request = json.loads(payload)
            if reply := device.handle(request, self.clock.seconds):
                self._inbox.append((f"{request['src']}/rpc", json.dumps(reply).encode(), False))
