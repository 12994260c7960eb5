"""Keeps a connection to the broker, on a thread of its own (G1 to G5, G13, I4)."""

import contextlib
import hashlib
import logging
import os
import socket
import ssl
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv311
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from .announcer import availability_topic
from .config import Config
from .controller import Controller

log = logging.getLogger(__name__)

Post = Callable[[Callable[[], None]], None]  # Runs a function on the controller's thread.

# Real seconds.
_RECONNECT_PAUSE = 0.5
_CONNECT_TIMEOUT = 2.0
_HANDSHAKE_TIMEOUT = 4.0
_FAREWELL_TIMEOUT = 0.7

_TOPICS_PER_PACKET = 100


class Broker:
    def __init__(self, config: Config, controller: Controller, post: Post) -> None:
        self._new_session = partial(_Session, config, controller, post)
        self._session: _Session | None = None
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="broker", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if self._session:
            self._session.say_farewell()

    def _run(self) -> None:
        last_problem = None
        while not self._closing.is_set():
            self._session = session = self._new_session()
            try:
                session.run()
            except Exception as error:  # Whatever went wrong, never give up (G1).
                session.problem = str(error) or type(error).__name__
            if not self._closing.is_set() and (session.ready or session.problem != last_problem):
                log.warning("no connection to the broker: %s", session.problem)
            last_problem = session.problem
            self._closing.wait(_RECONNECT_PAUSE)


class _Session:
    """One connection. Each has a new client, so nothing is queued for the next (G3)."""

    def __init__(self, config: Config, controller: Controller, post: Post) -> None:
        self.ready = False
        self.problem: str | None = None
        self._config = config
        self._controller = controller
        self._post = post
        self._unacknowledged = 0
        self._ended = threading.Event()
        # A stable id makes the broker drop a dead connection, and its will, before we are online.
        identity = f"{config.base_topic}\0{config.state_dir.resolve()}"
        self._client = Client(
            CallbackAPIVersion.VERSION2,
            client_id="heating" + hashlib.sha256(os.fsencode(identity)).hexdigest()[:16],
            protocol=MQTTv311,
            reconnect_on_failure=False,
        )

    def run(self) -> None:
        try:
            self._connect()
            deadline = time.monotonic() + _HANDSHAKE_TIMEOUT
            while self.problem is None:
                if self._client.loop(timeout=0.1) != MQTTErrorCode.MQTT_ERR_SUCCESS:
                    self.problem = self.problem or "the connection was lost"
                elif not self.ready and time.monotonic() > deadline:
                    self.problem = "the broker does not answer"
        finally:
            self._ended.set()
            self._post(self._controller.disconnected)
            if sock := self._client.socket():
                sock.close()

    def say_farewell(self) -> None:
        """Publish `offline` and disconnect. If that fails, the will says the same."""
        if not self.ready or self._ended.is_set():
            return
        info = self._client.publish(availability_topic(self._config), "offline", 1, retain=True)
        with contextlib.suppress(RuntimeError, ValueError):
            info.wait_for_publish(_FAREWELL_TIMEOUT)
            if info.is_published():
                self._client.disconnect()
                self._ended.wait(0.2)

    def _connect(self) -> None:
        client, broker = self._client, self._config.broker
        client.on_connect = self._on_connect
        client.on_subscribe = self._on_subscribe
        client.on_message = self._on_message
        client.connect_timeout = _CONNECT_TIMEOUT
        client.will_set(availability_topic(self._config), "offline", qos=1, retain=True)
        if username := os.environ.get("HEATING_MQTT_USERNAME"):
            client.username_pw_set(username, os.environ.get("HEATING_MQTT_PASSWORD"))
        if broker.tls:
            client.tls_set_context(ssl.create_default_context(cafile=broker.ca_file))
        client.connect(broker.host, broker.port, broker.keepalive)
        # With this callback set, other threads only queue packets, and `loop` writes them.
        client.on_socket_register_write = lambda *_: None
        if isinstance(sock := client.socket(), socket.socket):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _publish(self, topic: str, payload: str, retain: bool) -> None:
        self._client.publish(topic, payload, retain=retain)

    def _on_connect(
        self, client: Client, _data: Any, _flags: Any, code: ReasonCode, _: Any
    ) -> None:
        if code.is_failure:
            self.problem = f"the broker refused it: {code}"
            return
        topics = self._controller.topics
        for start in range(0, len(topics), _TOPICS_PER_PACKET):
            client.subscribe([(topic, 0) for topic in topics[start : start + _TOPICS_PER_PACKET]])
            self._unacknowledged += 1

    def _on_subscribe(
        self, _client: Client, _data: Any, _mid: int, codes: list[ReasonCode], _: Any
    ) -> None:
        if any(code.is_failure for code in codes):
            self.problem = "the broker refused a subscription"
            return
        self._unacknowledged -= 1
        if self._unacknowledged == 0:
            self.ready = True
            log.info("connected to the broker")
            self._post(partial(self._controller.connected, self._publish))

    def _on_message(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        receive = self._controller.receive
        self._post(partial(receive, message.topic, bytes(message.payload), bool(message.retain)))
