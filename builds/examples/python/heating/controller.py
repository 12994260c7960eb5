"""Wires zones, devices and the boiler together. It does no I/O and runs on one thread."""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from .announcer import Announcer
from .boiler import Boiler
from .clock import Clock
from .commands import COMMANDS
from .config.model import Config, RelayConfig, ShellySensorConfig, ZoneConfig
from .device import Device
from .link import Link, Publish
from .relay import Relay
from .rpc import Rpc
from .sensor import Sensor
from .values import as_object, decode_json
from .zone import Zone

log = logging.getLogger(__name__)

Handler = Callable[[bytes], None]

# Real seconds.
_LAST_TRIES = 2.5  # How long a shutdown tries to reach a relay.
_LONGEST_STOP = 3.0  # Beyond the overrun.


class Controller:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self._clock = clock
        self._link = Link()
        self._rpc = Rpc(config.base_topic, self._link, clock)
        self._routes: dict[str, list[tuple[Handler, bool]]] = {}
        self._devices: dict[str, Device] = {}
        self._relays: list[Relay] = []
        self._stop_deadline: float | None = None
        self._give_up_at = 0.0

        self._route(self._rpc.reply_topic, self._rpc.receive)
        self.zones = [self._add_zone(zone) for zone in config.zones]
        self._boiler: Boiler | None = None
        if config.boiler:
            interval = min(zone.settings.poll_interval for zone in config.zones)
            relay = self._add_relay(config.boiler.relay, interval)
            self._boiler = Boiler(config.boiler, relay, self.zones, clock)
        self._announcer = Announcer(config, self.zones, self._link, clock)

    @property
    def topics(self) -> list[str]:
        return list(self._routes)

    @property
    def finished(self) -> bool:
        """Whether a shutdown has done all that it can."""
        if self._stop_deadline is None:
            return False
        all_off = all(relay.state is False and relay.in_flight is None for relay in self._relays)
        return all_off or self._clock.real() >= min(self._give_up_at, self._stop_deadline)

    def connected(self, publish: Publish) -> None:
        self._link.attach(publish)
        for device in self._devices.values():
            device.connection_changed(True)
        if self._boiler:
            self._boiler.connected()
        self._announcer.connected()

    def disconnected(self) -> None:
        self._link.detach()
        self._rpc.reset()
        for device in self._devices.values():
            device.connection_changed(False)

    def receive(self, topic: str, payload: bytes, retained: bool) -> None:
        for handler, takes_retained in self._routes.get(topic, ()):
            if takes_retained or not retained:
                handler(payload)

    def step(self) -> None:
        """Decide everything anew and send what is due. Call after each event, and each tick."""
        stopping = self._stop_deadline is not None
        self._rpc.expire()
        wall = datetime.fromtimestamp(self._clock.unix_ms() / 1000, self._config.timezone)
        for zone in self.zones:
            zone.decide(wall, stopping=stopping)
        if self._boiler:
            self._boiler.drive(stopping=stopping)
            if self._boiler.held:
                self._give_up_at = self._clock.real() + _LAST_TRIES
        else:
            for zone in self.zones:
                zone.drive()
        if self._link.connected:
            for device in self._devices.values():
                device.poll_probes()
        self._announcer.publish_states()

    def stop(self) -> None:
        """Begin the shutdown. Go on stepping until `finished`, and then `close`."""
        if self._stop_deadline is None:
            log.info("shutting down")
            now = self._clock.real()
            overrun = self._config.boiler.overrun if self._config.boiler else 0
            self._stop_deadline = now + overrun / self._clock.rate + _LONGEST_STOP
            self._give_up_at = now + _LAST_TRIES

    def close(self) -> None:
        if self._boiler:
            self._boiler.leave_holds_to_timers()
        self._announcer.publish_states(throttled=False)

    def status(self) -> dict[str, Any]:
        return {
            "zones": [zone.status() for zone in self.zones],
            "boiler": self._boiler.status() if self._boiler else None,
        }

    def _route(self, topic: str, handler: Handler, *, retained: bool = False) -> None:
        self._routes.setdefault(topic, []).append((handler, retained))

    def _device(self, prefix: str) -> Device:
        if prefix not in self._devices:
            device = self._devices[prefix] = Device(prefix, self._rpc, self._clock)
            self._route(f"{prefix}/online", device.receive_online, retained=True)
            self._route(f"{prefix}/events/rpc", device.receive_notification)
        return self._devices[prefix]

    def _add_relay(self, config: RelayConfig, poll_interval: float) -> Relay:
        count = len(self._config.zones) + bool(self._config.boiler)
        relay = self._device(config.prefix).add_relay(config.channel, poll_interval, count)
        self._relays.append(relay)
        return relay

    def _add_zone(self, config: ZoneConfig) -> Zone:
        interval = config.settings.poll_interval
        zone = Zone(config, self._add_relay(config.relay, interval), self._clock)
        for sensor in zone.sensors:
            self._add_sensor(sensor, interval)
        for window in zone.windows:
            self._route(window.config.topic, window.receive, retained=True)
        for name, command in COMMANDS.items():
            topic = f"{self._config.base_topic}/{config.name}/set/{name}"
            self._route(topic, partial(_obey, topic, partial(command, zone)))
        return zone

    def _add_sensor(self, sensor: Sensor, poll_interval: float) -> None:
        config = sensor.config
        if isinstance(config, ShellySensorConfig):
            interval = poll_interval if config.poll else None
            self._device(config.prefix).add_sensor(config.channel, sensor, interval)
            topic = f"{config.prefix}/status/temperature:{config.channel}"
            self._route(topic, partial(_read, sensor, "tC"))
        else:
            self._route(config.topic, partial(_read, sensor, config.field))


def _read(sensor: Sensor, field: str | None, payload: bytes) -> None:
    value = decode_json(payload)
    sensor.receive(value if field is None else as_object(value).get(field))


def _obey(topic: str, command: Callable[[bytes], bool], payload: bytes) -> None:
    if not command(payload):
        log.warning("refused an invalid command on %s", topic)
