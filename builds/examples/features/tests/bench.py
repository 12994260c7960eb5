"""Runs the core against simulated relays, in simulated time."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from heating.config.model import Config
from heating.config.parse import parse_config
from heating.core.controller import Controller
from heating.core.messages import Message
from heating.core.moment import TICK, Moment
from heating.values import JsonObject

MONDAY_NOON = 1_799_668_800_000  # 2027-01-11, UTC.
BOILER = {
    "relay": {"shelly": "boiler", "channel": 0},
    "valve_travel": "3s",
    "overrun": "2s",
    "min_on": "0s",
    "min_off": "0s",
}


def zone(name: str, **keys: Any) -> JsonObject:
    """A zone whose relay is a device of the same name, and whose sensor is on `t/NAME`."""
    relay = {"shelly": name, "channel": 0}
    return {"name": name, "target": 20, "sensors": [{"topic": f"t/{name}"}], "relay": relay, **keys}


def config(*zones: JsonObject, **keys: Any) -> Config:
    document = {
        "broker": {"url": "mqtt://127.0.0.1"},
        "state_dir": "state",
        "defaults": {"min_on": "0s", "min_off": "0s", "relay_timer": "12s"},
        "zones": list(zones),
        **keys,
    }
    return parse_config(yaml.safe_dump(document).encode(), Path("/etc/heating"))


@dataclass
class Switch:
    output: bool = False
    flips_at: float = math.inf
    silent: bool = False
    errors: list[str] = field(default_factory=list)
    sets: list[JsonObject] = field(default_factory=list)

    def answer(self, method: str, params: JsonObject, now: float) -> JsonObject:
        if method != "Switch.Set":
            return {"output": self.output, "errors": self.errors}
        self.sets.append(params)
        was_on, self.output = self.output, params["on"] and not self.errors
        self.flips_at = now + params.get("toggle_after", math.inf) * 1000
        return {"was_on": was_on}


class Bench:
    def __init__(self, config: Config, stored: object = None, **switches: Switch) -> None:
        self.elapsed = 0
        self.switches = switches
        self.results: dict[str, JsonObject] = {}  # For the methods that are not about switches.
        self.core = Controller(config, stored, "test", self.now)
        self.core.connect(self.now)
        self._settle()

    def __getitem__(self, prefix: str) -> Switch:
        return self.switches.setdefault(prefix, Switch())

    @property
    def now(self) -> Moment:
        return Moment(self.elapsed, MONDAY_NOON + self.elapsed)

    def status(self, index: int = 0) -> Any:
        return self.core.status(self.now)["zones"][index]

    def send(self, topic: str, body: Any, *, retained: bool = False) -> None:
        payload = body if isinstance(body, str) else json.dumps(body)
        self.core.receive(Message(topic, payload.encode(), retained), self.now)
        self._settle()

    def notify(self, prefix: str, component: str, **status: Any) -> None:
        self.send(f"{prefix}/events/rpc", {"method": "NotifyStatus", "params": {component: status}})

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * 1000 / TICK)):
            self.elapsed += TICK
            for switch in self.switches.values():
                if self.elapsed >= switch.flips_at:
                    switch.output, switch.flips_at = not switch.output, math.inf
            self._settle()

    def _settle(self) -> None:
        self.core.step(self.now)
        while self.core.outbox.messages:
            message = self.core.outbox.messages.pop(0)
            if message.topic.endswith("/rpc"):
                self._answer(message.topic.removesuffix("/rpc"), json.loads(message.payload))
                self.core.step(self.now)

    def _answer(self, prefix: str, request: JsonObject) -> None:
        result = self.results.get(request["method"])
        if request["method"].startswith("Switch.") and not self[prefix].silent:
            result = self[prefix].answer(request["method"], request["params"], self.elapsed)
        if result is not None:
            reply = json.dumps({"id": request["id"], "result": result}).encode()
            self.core.receive(Message(f"{request['src']}/rpc", reply), self.now)
