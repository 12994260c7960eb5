"""The lock and the state file in `state_dir`."""

import asyncio
import fcntl
import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from heating.values import JsonObject, parse_json

log = logging.getLogger(__name__)


def lock(folder: Path) -> bool:
    """Takes the folder for this process, unless another has it (G11).

    The lock is on the folder itself, and the kernel drops it when the process ends. So there
    is no file to be left behind, deleted or mistaken.
    """
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return False
    return True


class StateFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "state.json"
        self._draft = folder / ".state.json.draft"
        self._saved: JsonObject | None = None
        self._failing = False
        # A thread of its own: a slow disk must not delay a relay, nor a slow name lookup a write.
        self._writer = ThreadPoolExecutor(max_workers=1)

    def load(self) -> object:
        try:
            return parse_json(self._path.read_bytes())
        except FileNotFoundError:
            return None
        except OSError as error:
            log.warning("cannot read the state file: %s", error)
            return None

    async def save(self, document: JsonObject) -> None:
        """Writes it if it has changed. After a failure the next call tries again (G12)."""
        if document == self._saved:
            return
        try:
            text = json.dumps(document, indent=2)
            await asyncio.wrap_future(self._writer.submit(self._replace, text))
        except OSError as error:
            if not self._failing:
                log.warning("cannot write the state file %s: %s", self._path, error)
            self._failing = True
        else:
            self._saved = document
            self._failing = False

    def _replace(self, text: str) -> None:
        self._draft.unlink(missing_ok=True)
        with self._draft.open("x", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        self._draft.replace(self._path)
