"""The controller's retained topics: availability, state and discovery (I4, I5, I7)."""

import re
from collections.abc import Sequence
from typing import Any

from .clock import Clock
from .config import Config
from .link import Link
from .throttle import Throttle
from .values import MAX_TARGET, MIN_TARGET
from .zone import Zone


def availability_topic(config: Config) -> str:
    return f"{config.base_topic}/availability"


class Announcer:
    def __init__(self, config: Config, zones: Sequence[Zone], link: Link, clock: Clock) -> None:
        self._config = config
        self._link = link
        self._throttles = {zone: Throttle(clock, len(zones)) for zone in zones}
        self._published: dict[Zone, dict[str, Any]] = {}

    def connected(self) -> None:
        self._published.clear()
        self.publish_states(throttled=False)
        if self._config.discovery_prefix:
            for zone in self._throttles:
                self._publish_discovery(zone.config.name)
        self._link.publish(availability_topic(self._config), "online", retain=True)

    def publish_states(self, *, throttled: bool = True) -> None:
        if not self._link.connected:
            return
        for zone, throttle in self._throttles.items():
            state = zone.status()
            if state != self._published.get(zone) and (not throttled or throttle.take()):
                self._published[zone] = state
                topic = f"{self._config.base_topic}/{zone.config.name}/state"
                self._link.publish_json(topic, state, retain=True)

    def _publish_discovery(self, name: str) -> None:
        root = f"{self._config.base_topic}/{name}"
        unique_id = re.sub(r"[^A-Za-z0-9_-]", "_", f"{self._config.base_topic}_{name}")
        entity = {
            "unique_id": unique_id,
            "name": name,
            "availability_topic": availability_topic(self._config),
            "temperature_command_topic": f"{root}/set/target",
            "mode_command_topic": f"{root}/set/mode",
            "modes": ["auto", "off"],
            "min_temp": MIN_TARGET,
            "max_temp": MAX_TARGET,
            "temperature_unit": "C",
            "current_temperature_topic": f"{root}/state",
            "current_temperature_template": "{{ value_json.temperature }}",
            "temperature_state_topic": f"{root}/state",
            "temperature_state_template": "{{ value_json.target }}",
            "mode_state_topic": f"{root}/state",
            "mode_state_template": "{{ 'off' if value_json.mode == 'off' else 'auto' }}",
            "preset_modes": ["away"],
            "preset_mode_state_topic": f"{root}/state",
            "preset_mode_value_template": "{{ 'away' if value_json.mode == 'away' else 'none' }}",
            "preset_mode_command_topic": f"{root}/set/mode",
            "preset_mode_command_template": "{{ 'away' if value == 'away' else 'auto' }}",
            "device": {"identifiers": [self._config.base_topic], "name": "Heating"},
        }
        topic = f"{self._config.discovery_prefix}/climate/{unique_id}/config"
        self._link.publish_json(topic, entity, retain=True)
