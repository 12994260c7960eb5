"""Wires every topic to the parts of the house that listen to it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from heating.config.model import BluetoothSource, PlainSource, ShellySource
from heating.core import commands
from heating.core.device import offer_temperature
from heating.core.house import House
from heating.core.messages import Message, Outbox
from heating.core.moment import Moment
from heating.core.sensor import Sensor
from heating.core.zone import Zone
from heating.values import dig, parse_json, parse_timestamp

Handler = Callable[[Message, Moment], None]


class Router:
    """Topics are exact, with no wildcards, so no message arrives twice through two filters."""

    def __init__(self, house: House, outbox: Outbox) -> None:
        self._house = house
        self._outbox = outbox
        self._handlers: dict[str, list[Handler]] = defaultdict(list)
        # The zones that a topic's messages can make decide differently.
        self._zones: dict[str, list[Zone]] = defaultdict(list)

        self._listen(house.rpc.reply_topic, self._take_reply)
        for zone in house.zones:
            self._wire_zone(zone)
        for prefix, device in house.devices.items():
            self._listen(f"{prefix}/online", device.take_online)
            self._listen(f"{prefix}/events/rpc", device.take_notification)
        if house.boiler:
            reset = partial(commands.reset_trips, [house.boiler.relay])
            self._listen(f"{house.config.base_topic}/set/reset", partial(self._obey, reset))

    @property
    def topics(self) -> list[str]:
        return list(self._handlers)

    def route(self, message: Message, now: Moment) -> None:
        for handler in self._handlers.get(message.topic, ()):
            handler(message, now)
        # At once, so that even in a flood no reading slips past the hysteresis or a limit.
        for zone in self._zones.get(message.topic, ()):
            zone.decide(now)

    def _listen(self, topic: str, handler: Handler, zone: Zone | None = None) -> None:
        self._handlers[topic].append(handler)
        if zone:
            self._zones[topic].append(zone)

    def _wire_zone(self, zone: Zone) -> None:
        for name, command in {
            "target": partial(commands.set_target, zone),
            "override": partial(commands.set_override, zone),
            "mode": partial(commands.set_mode, zone),
            "reset": partial(commands.reset_trips, zone.relays),
        }.items():
            topic = f"{self._house.config.base_topic}/{zone.config.name}/set/{name}"
            self._listen(topic, partial(self._obey, command), zone)
        for window in zone.windows:
            self._listen(window.config.topic, window.take, zone)
        for sensor in zone.sensors_and_probe:
            self._wire_sensor(sensor, zone)

    def _wire_sensor(self, sensor: Sensor, zone: Zone) -> None:
        source = sensor.config.source
        interval = zone.config.settings.poll_interval
        match source:
            case PlainSource():
                self._listen(source.topic, partial(_take_plain, sensor, source), zone)
                return
            case ShellySource():
                self._house.device(source.prefix).add_probe(source, sensor, interval)
                topic = f"{source.prefix}/status/temperature:{source.channel}"
                self._listen(topic, partial(_take_probe_status, sensor), zone)
            case BluetoothSource():
                self._house.device(source.prefix).add_bluetooth(source, sensor, interval)
        self._zones[f"{source.prefix}/events/rpc"].append(zone)

    def _take_reply(self, message: Message, now: Moment) -> None:
        if not message.retained:
            self._house.rpc.receive(message.payload, now)

    def _obey(self, command: commands.Command, message: Message, now: Moment) -> None:
        if message.retained:
            self._outbox.log.append(f"ignored a retained command on {message.topic}")
        elif not command(message.payload, now):
            self._outbox.log.append(f"refused a command on {message.topic}")


def _take_probe_status(sensor: Sensor, message: Message, now: Moment) -> None:
    if not message.retained:
        offer_temperature(sensor, parse_json(message.payload), now)


def _take_plain(sensor: Sensor, source: PlainSource, message: Message, now: Moment) -> None:
    if message.retained:
        return
    body = parse_json(message.payload)
    value = dig(body, *source.steps)
    if source.seen_field is None:
        sensor.offer(value, now)
    else:
        sensor.offer_seen(value, parse_timestamp(dig(body, source.seen_field)), now)
