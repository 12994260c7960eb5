"""The running process: the lock, signals and the main loop."""

import contextlib
import fcntl
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue

from .broker import Broker
from .clock import Clock
from .config import Config
from .controller import Controller
from .state_file import StateFile
from .status_socket import StatusServer


class StartError(Exception):
    """The state folder is unusable or taken."""


def run(config: Config, clock: Clock) -> None:
    """Control until a signal comes. Other threads reach the controller only through `events`."""
    events: SimpleQueue[Callable[[], None]] = SimpleQueue()
    controller = Controller(config, clock)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: events.put(controller.stop))

    def current_status() -> object:
        answer: Future[object] = Future()
        events.put(lambda: answer.set_result(controller.status()))
        return answer.result(timeout=1.5)

    _enter_and_lock(config.state_dir)
    state_file = StateFile(config.state_dir)
    state_file.load(controller.zones)
    controller.step()
    StatusServer(current_status)
    broker = Broker(config, controller, events.put)

    while not controller.finished:
        with contextlib.suppress(Empty):
            events.get(timeout=clock.tick)()
        controller.step()
        state_file.save(controller.zones)

    controller.close()
    state_file.close()
    broker.close()


def _enter_and_lock(state_dir: Path) -> None:
    """Lock the folder itself. The kernel lets go when the process ends, however it ends (G11)."""
    try:
        state_dir.mkdir(parents=True, exist_ok=True)
        os.chdir(state_dir)
        fcntl.flock(os.open(".", os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise StartError(f"state_dir: another controller runs in {state_dir}") from error
    except OSError as error:
        raise StartError(f"state_dir: cannot use {state_dir}: {error.strerror}") from error
