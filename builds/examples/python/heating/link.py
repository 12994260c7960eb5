"""The controller's view of the broker, free of any MQTT library."""

import json
from collections.abc import Callable

Publish = Callable[[str, str, bool], None]  # Topic, payload, retain.


class Link:
    """Publishes on the current connection. Without one, messages are dropped, not queued."""

    def __init__(self) -> None:
        self._publish: Publish | None = None

    @property
    def connected(self) -> bool:
        return self._publish is not None

    def attach(self, publish: Publish) -> None:
        self._publish = publish

    def detach(self) -> None:
        self._publish = None

    def publish(self, topic: str, payload: str, *, retain: bool = False) -> None:
        if self._publish:
            self._publish(topic, payload, retain)

    def publish_json(self, topic: str, value: object, *, retain: bool = False) -> None:
        self.publish(topic, json.dumps(value, separators=(",", ":")), retain=retain)
