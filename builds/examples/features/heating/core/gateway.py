"""Bluetooth sensors behind one Shelly (MS4, MS5).

A gateway repeats a dead sensor's last value for ever. So a value is a reading only when it is
notified, or when the sensor's own device is heard broadcasting.
"""

import re
from functools import partial

from heating.core.moment import Moment
from heating.core.rpc import Outcome, Rpc
from heating.core.sensor import Sensor
from heating.values import JsonObject, dig, is_number

_DEVICE_KEY = re.compile(r"bthomedevice:([0-9]{1,4})")


class Gateway:
    def __init__(self, prefix: str, rpc: Rpc) -> None:
        self._prefix = prefix
        self._rpc = rpc
        # By component key, such as `bthomesensor:202`.
        self._sensors: dict[str, list[Sensor]] = {}
        self._last_values: dict[str, object] = {}
        self._notified: set[str] = set()
        # By the id of the Bluetooth device.
        self._last_broadcasts: dict[int, float] = {}
        self._known_objects: dict[int, list[object]] = {}
        self._questions: dict[int, int] = {}

    def add(self, key: str, sensor: Sensor) -> None:
        self._sensors.setdefault(key, []).append(sensor)

    def remember(self, key: str, status: object, _now: Moment) -> None:
        """Keeps a value of unknown age for the next broadcast."""
        if isinstance(status, dict) and "value" in status:
            self._last_values[key] = status["value"]

    def take_full_status(self, components: JsonObject, now: Moment) -> None:
        for key in self._sensors:
            self.remember(key, components.get(key), now)

    def take_delta(self, components: JsonObject, now: Moment) -> None:
        if not self._sensors:
            return
        for key in self._sensors:
            status = components.get(key)
            if isinstance(status, dict):
                self._notified.add(key)
                self.remember(key, status, now)
                self._offer(key, status.get("value"), now)
        for device in self._note_broadcasts(components):
            self._ask_for_objects(device, now)
            for key in self._sensors:
                if self._belongs_to(key, device):
                    self._offer(key, self._last_values.get(key), now)

    def _note_broadcasts(self, components: JsonObject) -> list[int]:
        devices = []
        for key, status in components.items():
            match = _DEVICE_KEY.fullmatch(key)
            stamp = dig(status, "last_updated_ts")
            if match and is_number(stamp) and self._last_broadcasts.get(int(match[1])) != stamp:
                self._last_broadcasts[int(match[1])] = stamp
                devices.append(int(match[1]))
        return devices

    def _belongs_to(self, key: str, device: int) -> bool:
        if device in self._known_objects:
            return key in self._known_objects[device]
        return len(self._last_broadcasts) == 1 and key in self._notified

    def _ask_for_objects(self, device: int, now: Moment) -> None:
        if device in self._known_objects or self._rpc.is_waiting(self._questions.get(device)):
            return
        on_outcome = partial(self._take_objects, device)
        self._questions[device] = self._rpc.call(
            self._prefix, "BTHomeDevice.GetKnownObjects", {"id": device}, now, on_outcome
        )

    def _take_objects(self, device: int, outcome: Outcome, _now: Moment) -> None:
        objects = dig(outcome.result, "objects")
        if isinstance(objects, list):
            self._known_objects[device] = [dig(item, "component") for item in objects]

    def _offer(self, key: str, value: object, now: Moment) -> None:
        for sensor in self._sensors[key]:
            sensor.offer(value, now)
