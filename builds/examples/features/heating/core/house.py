"""Builds the zones, devices and boiler that a config describes."""

from heating.config.model import Config, RelayConfig, ZoneConfig
from heating.core.boiler import Boiler
from heating.core.device import Device
from heating.core.messages import Outbox
from heating.core.moment import Moment
from heating.core.relay import Relay
from heating.core.rpc import Rpc
from heating.core.zone import Zone


class House:
    def __init__(self, config: Config, rpc_source: str, outbox: Outbox, now: Moment) -> None:
        self.config = config
        self.rpc = Rpc(rpc_source, outbox, lambda prefix: self.devices[prefix].note_alive())
        self.devices: dict[str, Device] = {}
        self.relays: list[Relay] = []
        self.zones = [self._add_zone(zone, outbox, now) for zone in config.zones]
        self.boiler: Boiler | None = None
        if config.boiler:
            interval = min(zone.settings.poll_interval for zone in config.zones)
            relay = self._add_relay(config.boiler.relay, interval)
            served = [zone for zone in self.zones if not zone.config.direct]
            self.boiler = Boiler(config.boiler, relay, served, outbox)

    def device(self, prefix: str) -> Device:
        return self.devices.setdefault(prefix, Device(prefix, self.rpc))

    def _add_zone(self, config: ZoneConfig, outbox: Outbox, now: Moment) -> Zone:
        relays = [self._add_relay(relay, config.settings.poll_interval) for relay in config.relays]
        return Zone(config, relays, self.config.timezone, outbox, now)

    def _add_relay(self, config: RelayConfig, poll_interval: float) -> Relay:
        relay = Relay(config, poll_interval, self.config.trips, self.rpc)
        self.device(config.prefix).relays.append(relay)
        self.relays.append(relay)
        return relay
