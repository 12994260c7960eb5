"""The core's front door. The shell reports events, calls `step`, and empties the outbox."""

from heating.config.model import Config
from heating.core import persistence
from heating.core.house import House
from heating.core.messages import Message, Outbox
from heating.core.moment import Moment
from heating.core.publisher import Publisher
from heating.core.router import Router
from heating.core.shutdown import Shutdown
from heating.core.status import status_document
from heating.values import JsonObject


class Controller:
    def __init__(self, config: Config, stored: object, run_id: str, now: Moment) -> None:
        """`stored` is the state file's JSON. `run_id` keeps replies to an earlier run away."""
        self.outbox = Outbox()
        self.finished = False
        self._house = House(config, f"{config.base_topic}/ctl-{run_id}", self.outbox, now)
        self._router = Router(self._house, self.outbox)
        self._publisher = Publisher(self._house, self.outbox)
        self._connected = False
        self._shutdown: Shutdown | None = None
        persistence.restore(self._house, stored, now)
        self._decide(now)

    @property
    def topics(self) -> list[str]:
        return self._router.topics

    def connect(self, now: Moment) -> None:
        """To be called once the broker has acknowledged all of `topics`."""
        self._connected = True
        if self._house.boiler:
            self._house.boiler.note_connected(now)
        self._decide(now)
        self._publisher.announce(now)

    def disconnect(self) -> None:
        self._connected = False
        self.outbox.messages.clear()
        self._house.rpc.forget_all()
        for device in self._house.devices.values():
            device.note_disconnected()
        if self._house.boiler:
            self._house.boiler.note_disconnected()

    def receive(self, message: Message, now: Moment) -> None:
        self._router.route(message, now)

    def stop(self, now: Moment) -> None:
        """Switches the heating off. Go on stepping until `finished`."""
        self._shutdown = self._shutdown or Shutdown(self._house, now)
        for zone in self._house.zones:
            zone.stopping = True

    def step(self, now: Moment) -> None:
        """Decides everything anew, and sends whatever is due. Needed at least once a TICK."""
        self._house.rpc.expire(now)
        self._decide(now)
        if self._connected:
            self._drive(now)
            self._publisher.publish_changes(now)
        if self._shutdown:
            self.finished = self._shutdown.is_complete(now, connected=self._connected)

    def status(self, now: Moment) -> JsonObject:
        return status_document(self._house, now, connected=self._connected)

    def snapshot(self) -> JsonObject:
        return persistence.snapshot(self._house)

    def _decide(self, now: Moment) -> None:
        for relay in self._house.relays:
            relay.advance(now)
        for zone in self._house.zones:
            zone.decide(now)
        if self._house.boiler:
            self._house.boiler.decide(now)

    def _drive(self, now: Moment) -> None:
        if self._house.boiler:
            self._house.boiler.drive(now)
        for zone in self._house.zones:
            if zone.config.direct:
                for relay in zone.relays:
                    relay.drive(zone.calls, zone.config.settings.relay_timer, now)
        for device in self._house.devices.values():
            device.poll_sensors(now)
