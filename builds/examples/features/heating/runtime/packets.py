"""The part of MQTT 3.1.1's wire format that a client with QoS 0 needs."""

from dataclasses import dataclass, field

from heating.core.messages import Message

CONNACK, PUBLISH, SUBACK = 2, 3, 9
PING = b"\xc0\x00"
DISCONNECT = b"\xe0\x00"
SUBSCRIPTION_REFUSED = 0x80

# Nothing useful is this long, so longer packets are skipped rather than held in memory.
_LONGEST_PACKET = 2 * 1024 * 1024


class ProtocolError(Exception):
    pass


@dataclass(frozen=True)
class Login:
    username: bytes
    password: bytes | None = field(repr=False)


@dataclass(frozen=True)
class Packet:
    kind: int
    flags: int
    body: bytes


def connect(client_id: str, keepalive: int, will: Message, login: Login | None) -> bytes:
    flags = 0x02 | 0x04 | (0x20 if will.retained else 0)  # Clean session, with a will.
    fields = [client_id.encode(), will.topic.encode(), will.payload]
    if login:
        flags |= 0x80
        fields.append(login.username)
        if login.password is not None:
            flags |= 0x40
            fields.append(login.password)
    header = _sized(b"MQTT") + bytes([4, flags]) + keepalive.to_bytes(2)
    return _packet(0x10, header + b"".join(map(_sized, fields)))


def subscribe(packet_id: int, topics: list[str]) -> bytes:
    filters = b"".join(_sized(topic.encode()) + b"\x00" for topic in topics)
    return _packet(0x82, packet_id.to_bytes(2) + filters)


def publish(message: Message) -> bytes:
    return _packet(0x30 | message.retained, _sized(message.topic.encode()) + message.payload)


def read_publish(packet: Packet) -> Message:
    topic_end = 2 + int.from_bytes(packet.body[:2])
    has_packet_id = packet.flags & 0x06
    return Message(
        topic=packet.body[2:topic_end].decode(errors="replace"),
        payload=packet.body[topic_end + (2 if has_packet_id else 0) :],
        retained=bool(packet.flags & 0x01),
    )


def _sized(data: bytes) -> bytes:
    return len(data).to_bytes(2) + data


def _packet(first_byte: int, body: bytes) -> bytes:
    header, length = bytearray([first_byte]), len(body)
    while length > 0x7F:
        header.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes(header) + bytes([length]) + body


class Splitter:
    """Cuts a stream of bytes into packets."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._to_skip = 0

    def feed(self, data: bytes) -> list[Packet]:
        self._buffer += data
        packets: list[Packet] = []
        while True:
            skipped = min(self._to_skip, len(self._buffer))
            del self._buffer[:skipped]
            self._to_skip -= skipped
            extent = self._body_extent()
            if extent is None:
                return packets
            start, end = extent
            if end <= _LONGEST_PACKET:
                if len(self._buffer) < end:
                    return packets
                first = self._buffer[0]
                packets.append(Packet(first >> 4, first & 0x0F, bytes(self._buffer[start:end])))
            self._to_skip = end

    def _body_extent(self) -> tuple[int, int] | None:
        length = 0
        for index, byte in enumerate(self._buffer[1:5]):
            length |= (byte & 0x7F) << (7 * index)
            if byte < 0x80:
                return index + 2, index + 2 + length
        if len(self._buffer) >= 5:
            raise ProtocolError("a packet has a malformed length")
        return None
