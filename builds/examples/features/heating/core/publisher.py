"""Keeps the controller's retained topics up to date (I4, I5, I7)."""

from collections import deque

from heating.core.discovery import discovery_message
from heating.core.house import House
from heating.core.messages import Message, Outbox, json_message
from heating.core.moment import Moment
from heating.core.status import zone_document
from heating.values import JsonObject

# In a flood, states that pass are skipped, which leaves most of A1's rate to the requests.
_FLOOD_STATES = 300
_FLOOD_WINDOW = 5000
_FLOOD_GAP = 500


def availability(base_topic: str, *, online: bool) -> Message:
    return Message(f"{base_topic}/availability", b"online" if online else b"offline", retained=True)


class Publisher:
    def __init__(self, house: House, outbox: Outbox) -> None:
        self._house = house
        self._outbox = outbox
        self._published: dict[str, tuple[JsonObject, float]] = {}
        self._recent: deque[float] = deque(maxlen=_FLOOD_STATES)

    def announce(self, now: Moment) -> None:
        """Publishes everything, since the broker may have come back empty (G2)."""
        config = self._house.config
        self._published.clear()
        # The states go first, so that `online` never vouches for those of an earlier run.
        self.publish_changes(now)
        self._outbox.messages.append(availability(config.base_topic, online=True))
        if config.discovery_prefix:
            self._outbox.messages.extend(
                discovery_message(config.discovery_prefix, config.base_topic, zone.name)
                for zone in config.zones
            )

    def publish_changes(self, now: Moment) -> None:
        for zone in self._house.zones:
            topic = f"{self._house.config.base_topic}/{zone.config.name}/state"
            document = zone_document(zone, now, connected=True)
            if self._is_due(topic, document, now):
                self._published[topic] = (document, now.steady)
                self._recent.append(now.steady)
                self._outbox.messages.append(json_message(topic, document, retained=True))

    def _is_due(self, topic: str, document: JsonObject, now: Moment) -> bool:
        if topic not in self._published:
            return True
        last_document, published_at = self._published[topic]
        if document == last_document:
            return False
        is_full = len(self._recent) == _FLOOD_STATES
        in_flood = is_full and now.steady - self._recent[0] < now.real(_FLOOD_WINDOW)
        return not in_flood or now.steady - published_at >= now.real(_FLOOD_GAP)
