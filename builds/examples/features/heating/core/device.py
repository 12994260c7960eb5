"""One Shelly: hands what it says to its relays and sensors."""

from functools import partial

from heating.config.model import BluetoothSource, ShellySource
from heating.core.gateway import Gateway
from heating.core.messages import Message
from heating.core.moment import Moment
from heating.core.poller import Poller
from heating.core.relay import Relay
from heating.core.rpc import Rpc
from heating.core.sensor import Sensor
from heating.values import JsonObject, dig, parse_json, parse_text


def offer_temperature(sensor: Sensor, status: object, now: Moment) -> None:
    sensor.offer(dig(status, "tC"), now)


class Device:
    def __init__(self, prefix: str, rpc: Rpc) -> None:
        self.relays: list[Relay] = []
        self._prefix = prefix
        self._rpc = rpc
        self._probes: list[tuple[str, Sensor]] = []
        self._gateway = Gateway(prefix, rpc)
        self._pollers: dict[tuple[str, int], Poller] = {}
        self._offline = False

    def add_probe(self, source: ShellySource, sensor: Sensor, poll_interval: float) -> None:
        self._probes.append((f"temperature:{source.channel}", sensor))
        if source.poll:
            poller = self._poller("Temperature.GetStatus", source.channel)
            poller.add(poll_interval, partial(offer_temperature, sensor))

    def add_bluetooth(self, source: BluetoothSource, sensor: Sensor, poll_interval: float) -> None:
        key = f"bthomesensor:{source.component}"
        self._gateway.add(key, sensor)
        poller = self._poller("BTHomeSensor.GetStatus", source.component)
        poller.add(poll_interval, partial(self._gateway.remember, key))

    def poll_sensors(self, now: Moment) -> None:
        for poller in self._pollers.values():
            poller.drive(now)

    def note_disconnected(self) -> None:
        self._offline = False
        for relay in self.relays:
            relay.note_disconnected()
        for poller in self._pollers.values():
            poller.ask_soon()

    def note_alive(self) -> None:
        if self._offline:
            self._note_returned()

    def take_online(self, message: Message, _now: Moment) -> None:
        text = parse_text(message.payload)
        if text == "false":
            self._offline = True
            for relay in self.relays:
                relay.note_offline()
        elif text == "true" and (self._offline or not message.retained):
            # After a quick reboot `true` comes with no `false` before it.
            self._note_returned()

    def take_notification(self, message: Message, now: Moment) -> None:
        body = None if message.retained else parse_json(message.payload)
        method, components = dig(body, "method"), dig(body, "params")
        if not isinstance(components, dict):
            return
        if method == "NotifyStatus":
            self.note_alive()
            self._take_components(components, now, whole=False)
            self._gateway.take_delta(components, now)
        elif method == "NotifyFullStatus":
            self._note_returned()
            self._take_components(components, now, whole=True)
            self._gateway.take_full_status(components, now)

    def _take_components(self, components: JsonObject, now: Moment, *, whole: bool) -> None:
        for relay in self.relays:
            status = components.get(f"switch:{relay.config.channel}")
            if isinstance(status, dict):
                relay.take_status(status, now, whole=whole)
        for key, sensor in self._probes:
            offer_temperature(sensor, components.get(key), now)

    def _note_returned(self) -> None:
        for relay in self.relays:
            relay.note_returned()
        if self._offline:
            for poller in self._pollers.values():
                poller.ask_soon()
        self._offline = False

    def _poller(self, method: str, component: int) -> Poller:
        poller = Poller(self._rpc, self._prefix, method, component)
        return self._pollers.setdefault((method, component), poller)
