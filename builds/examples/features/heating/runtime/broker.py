"""Keeps a connection to the broker. It queues nothing, so nothing is replayed later (G3)."""

import asyncio
import contextlib
import logging
import math
import ssl
from dataclasses import dataclass
from typing import Protocol

from heating.config.model import BrokerConfig
from heating.core.messages import Message
from heating.runtime import packets
from heating.runtime.packets import Login, Packet, ProtocolError

log = logging.getLogger(__name__)

# Seconds.
_RECONNECT_PAUSE = 0.5
_HANDSHAKE_TIMEOUT = 2.5
_GOODBYE_TIMEOUT = 0.5
_TOPICS_PER_PACKET = 100


class Listener(Protocol):
    def on_connected(self) -> None: ...
    def on_messages(self, messages: list[Message]) -> None: ...
    def on_disconnected(self) -> None: ...


@dataclass(frozen=True)
class Session:
    client_id: str
    login: Login | None
    will: Message
    topics: list[str]


class _Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.writer = writer
        self._reader = reader
        self._splitter = packets.Splitter()

    def send(self, data: bytes) -> None:
        if not self.writer.is_closing():
            self.writer.write(data)

    async def receive(self, timeout: float) -> list[Packet]:
        """At least one packet; or TimeoutError, if the broker is silent for that long (G13)."""
        while True:
            await asyncio.sleep(0)  # A flood must not starve the other tasks.
            async with asyncio.timeout(timeout):
                data = await self._reader.read(65536)
            if not data:
                raise ConnectionError("closed by the broker")
            if received := self._splitter.feed(data):
                return received


class Broker:
    def __init__(self, config: BrokerConfig, session: Session, listener: Listener) -> None:
        self._config = config
        self._session = session
        self._listener = listener
        self._keepalive = math.ceil(config.keepalive / 1000)
        self._silence_limit = 1.5 * self._keepalive
        self._tls: ssl.SSLContext | None = None
        self._connection: _Connection | None = None
        self._last_problem = ""

    def publish(self, messages: list[Message]) -> None:
        if self._connection:
            self._connection.send(b"".join(map(packets.publish, messages)))

    async def run(self) -> None:
        """Connects again and again. When it is cancelled, it publishes the will and leaves."""
        while True:
            try:
                await self._connect_and_serve()
            except (OSError, UnicodeError, ProtocolError) as error:
                problem = str(error) or "no answer"
                if problem != self._last_problem:
                    log.warning("no connection to the broker: %s", problem)
                self._last_problem = problem
            await asyncio.sleep(_RECONNECT_PAUSE)

    async def _connect_and_serve(self) -> None:
        connection = await self._open()
        pinging = asyncio.create_task(self._ping(connection))
        try:
            await self._log_in(connection)
            early = await self._subscribe(connection)
            await self._serve(connection, early)
        finally:
            pinging.cancel()
            connection.writer.transport.abort()

    async def _open(self) -> _Connection:
        endpoint = self._config.endpoint
        if endpoint.tls and self._tls is None:
            self._tls = ssl.create_default_context(cafile=self._config.ca_file)
        async with asyncio.timeout(_HANDSHAKE_TIMEOUT):
            streams = await asyncio.open_connection(endpoint.host, endpoint.port, ssl=self._tls)
        return _Connection(*streams)

    async def _log_in(self, connection: _Connection) -> None:
        session = self._session
        connection.send(
            packets.connect(session.client_id, self._keepalive, session.will, session.login)
        )
        answer = (await connection.receive(min(_HANDSHAKE_TIMEOUT, self._silence_limit)))[0]
        if answer.kind != packets.CONNACK or len(answer.body) != 2:
            raise ProtocolError("the answer is not MQTT")
        if answer.body[1] != 0:
            raise ProtocolError(f"refused with code {answer.body[1]}")

    async def _subscribe(self, connection: _Connection) -> list[Packet]:
        """Waits for every acknowledgement (I4), and returns all that has arrived by then."""
        topics = self._session.topics
        starts = range(0, len(topics), _TOPICS_PER_PACKET)
        for packet_id, start in enumerate(starts, 1):
            batch = topics[start : start + _TOPICS_PER_PACKET]
            connection.send(packets.subscribe(packet_id, batch))
        received: list[Packet] = []
        answers: list[Packet] = []
        while len(answers) < len(starts):
            more = await connection.receive(self._silence_limit)
            received += more
            answers += [packet for packet in more if packet.kind == packets.SUBACK]
        if any(packets.SUBSCRIPTION_REFUSED in answer.body[2:] for answer in answers):
            log.warning("the broker refused a subscription; check its access rules")
        return received

    async def _serve(self, connection: _Connection, received: list[Packet]) -> None:
        log.info("connected to the broker")
        self._last_problem = ""
        self._connection = connection
        try:
            self._listener.on_connected()
            while True:
                publishes = [packet for packet in received if packet.kind == packets.PUBLISH]
                self._listener.on_messages(list(map(packets.read_publish, publishes)))
                received = await connection.receive(self._silence_limit)
        except asyncio.CancelledError:
            await self._say_goodbye(connection)
            raise
        finally:
            self._connection = None
            self._listener.on_disconnected()

    async def _say_goodbye(self, connection: _Connection) -> None:
        connection.send(packets.publish(self._session.will) + packets.DISCONNECT)
        # Let the broker close first: closing with unread data could discard our last words.
        with contextlib.suppress(OSError, ProtocolError):
            async with asyncio.timeout(_GOODBYE_TIMEOUT):
                while True:
                    await connection.receive(_GOODBYE_TIMEOUT)

    async def _ping(self, connection: _Connection) -> None:
        while True:
            await asyncio.sleep(self._keepalive / 2)
            connection.send(packets.PING)
