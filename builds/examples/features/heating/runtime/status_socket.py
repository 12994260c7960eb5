"""The Unix socket through which Status asks the running controller.

Only a live process can answer, so old data is never passed off as current (I2). Both ends use
the socket's name from inside `state_dir`, whose path may be too long for an address.
"""

import contextlib
import socket
from pathlib import Path

NAME = ".heating-status.sock"
_TIMEOUT = 2


def listen(folder: Path) -> socket.socket:
    """Only the holder of the folder's lock may call this, as it replaces any old socket."""
    (folder / NAME).unlink(missing_ok=True)
    server = socket.socket(socket.AF_UNIX)
    try:
        with contextlib.chdir(folder):
            server.bind(NAME)
    except OSError:
        server.close()
        raise
    return server


def ask(folder: Path) -> bytes:
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(_TIMEOUT)
        with contextlib.chdir(folder):
            client.connect(NAME)
        with client.makefile("rb") as stream:
            answer = stream.readline()
    if not answer.endswith(b"\n"):
        raise ConnectionError("the answer was cut off")
    return answer
