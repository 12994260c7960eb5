"""Serves the status document on a Unix socket in state_dir (I1, I2).

The socket's address is relative, because the folder's path may be too long for one.
"""

import contextlib
import json
import logging
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path

log = logging.getLogger(__name__)

_ADDRESS = Path("heating-py.sock")
_CHECK_INTERVAL = 0.5
_QUERY_TIMEOUT = 2.0


class NotRunningError(Exception):
    """No controller answers."""


def query(state_dir: Path) -> str:
    try:
        with contextlib.chdir(state_dir), socket.socket(socket.AF_UNIX) as client:
            client.settimeout(_QUERY_TIMEOUT)
            client.connect(str(_ADDRESS))
            with client.makefile("rb") as stream:
                return json.dumps(json.load(stream), indent=2)
    except (OSError, ValueError) as error:
        raise NotRunningError(f"No controller answers in {state_dir}: {error}") from error


class StatusServer:
    """Listens in the working folder, which must be the locked state_dir."""

    def __init__(self, get_status: Callable[[], object]) -> None:
        self._get_status = get_status
        self._failing = False
        self._listener = self._listen()
        threading.Thread(target=self._run, name="status", daemon=True).start()

    def _listen(self) -> socket.socket | None:
        listener = socket.socket(socket.AF_UNIX)
        try:
            _ADDRESS.unlink(missing_ok=True)
            listener.bind(str(_ADDRESS))
            listener.listen()
        except OSError as error:
            listener.close()
            if not self._failing:
                log.error("cannot open the status socket, and will keep trying: %s", error)
            self._failing = True
            return None
        self._failing = False
        listener.settimeout(_CHECK_INTERVAL)
        return listener

    def _run(self) -> None:
        while True:
            if self._listener:
                self._serve_while_in_place(self._listener)
                self._listener.close()
            else:
                time.sleep(_CHECK_INTERVAL)
            self._listener = self._listen()

    def _serve_while_in_place(self, listener: socket.socket) -> None:
        while True:
            with contextlib.suppress(OSError):  # Time-outs, and clients that have gone.
                if not _ADDRESS.exists():
                    return
            with contextlib.suppress(OSError), listener.accept()[0] as client:
                client.settimeout(_QUERY_TIMEOUT)
                client.sendall(json.dumps(self._get_status()).encode())
