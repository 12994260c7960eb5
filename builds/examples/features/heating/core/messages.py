"""What goes into the core, and what comes out of it."""

import json
from dataclasses import dataclass, field

from heating.values import JsonObject


@dataclass(frozen=True)
class Message:
    topic: str
    payload: bytes
    retained: bool = False


def json_message(topic: str, body: JsonObject, *, retained: bool = False) -> Message:
    return Message(topic, json.dumps(body, separators=(",", ":")).encode(), retained)


@dataclass
class Outbox:
    """The core appends to these lists. The shell carries them out and empties them."""

    messages: list[Message] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
