"""Runs the core: feeds it time, messages and signals, and carries out what it asks for."""

import asyncio
import hashlib
import logging
import secrets
import signal
import socket

from heating.config.model import Config
from heating.core.controller import Controller
from heating.core.messages import Message
from heating.core.moment import TICK
from heating.core.publisher import availability
from heating.runtime.broker import Broker, Session
from heating.runtime.clock import Clock
from heating.runtime.packets import Login
from heating.runtime.state_dir import StateFile
from heating.runtime.status_server import serve_status
from heating.values import JsonObject

log = logging.getLogger(__name__)

_SAVE_INTERVAL = 0.2
# More messages than this in one read are a flood, and share a single step.
_FLOOD_BATCH = 12


class Daemon:
    def __init__(self, config: Config, clock: Clock, login: Login | None) -> None:
        self._config = config
        self._clock = clock
        self._state_file = StateFile(config.state_dir)
        self._core = Controller(config, self._state_file.load(), secrets.token_hex(4), clock.now())
        will = availability(config.base_topic, online=False)
        session = Session(_client_id(config), login, will, self._core.topics)
        self._broker = Broker(config.broker, session, self)

    async def run(self) -> None:
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(signal_number, self._stop)
        # If a task crashes, the group ends the process, and the relays' timers take over.
        async with asyncio.TaskGroup() as tasks:
            status = tasks.create_task(serve_status(self._config.state_dir, self._status))
            connection = tasks.create_task(self._broker.run())
            tasks.create_task(self._keep_saving())
            while not self._core.finished:
                await asyncio.sleep(TICK / 1000)
                self._step()
            status.cancel()
            connection.cancel()
        await self._state_file.save(self._core.snapshot())

    def on_connected(self) -> None:
        self._core.connect(self._clock.now())
        self._step()

    def on_messages(self, messages: list[Message]) -> None:
        for message in messages:
            self._core.receive(message, self._clock.now())
            if len(messages) <= _FLOOD_BATCH or message is messages[-1]:
                self._step()

    def on_disconnected(self) -> None:
        self._core.disconnect()

    def _stop(self) -> None:
        log.info("stopping")
        self._core.stop(self._clock.now())
        self._step()

    def _step(self) -> None:
        if self._core.finished:
            return
        self._core.step(self._clock.now())
        outbox = self._core.outbox
        if outbox.messages:
            self._broker.publish(outbox.messages)
        for line in outbox.log:
            log.info("%s", line)
        outbox.messages.clear()
        outbox.log.clear()

    async def _keep_saving(self) -> None:
        while not self._core.finished:
            await self._state_file.save(self._core.snapshot())
            await asyncio.sleep(_SAVE_INTERVAL)

    def _status(self) -> JsonObject:
        self._step()
        return self._core.status(self._clock.now())


def _client_id(config: Config) -> str:
    """The same in every run, so the broker ends a dead session before it hears `online`."""
    identity = repr((socket.gethostname(), str(config.state_dir), config.base_topic))
    return "heating" + hashlib.sha256(identity.encode()).hexdigest()[:16]
