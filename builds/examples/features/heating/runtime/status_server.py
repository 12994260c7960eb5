"""Answers Status on the socket in `state_dir`."""

import asyncio
import json
import logging
import os
from collections.abc import Callable
from pathlib import Path

from heating.runtime import status_socket
from heating.values import JsonObject

log = logging.getLogger(__name__)

_CHECK_INTERVAL = 0.5


async def serve_status(folder: Path, status: Callable[[], JsonObject]) -> None:
    """Runs until it is cancelled, and makes the socket anew whenever it is missing."""

    def answer(_reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(json.dumps(status()).encode() + b"\n")
        writer.close()

    server: asyncio.Server | None = None
    failing = False
    while True:
        if server and not os.path.exists(folder / status_socket.NAME):
            server.close()
            server = None
        if server is None:
            try:
                server = await asyncio.start_unix_server(answer, sock=status_socket.listen(folder))
            except OSError as error:
                # Heating without Status is better than no heating.
                if not failing:
                    log.warning("Status cannot be served: %s", error)
            failing = server is None
        await asyncio.sleep(_CHECK_INTERVAL)
