"""state.json: modes, overrides and readings that outlive the process (G7 to G10, G12)."""

import json
import logging
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .values import MODES, as_number, as_object, as_target, as_whole, decode_json, plain
from .zone import Override, Zone

log = logging.getLogger(__name__)

_WRITE_PAUSE = 0.1  # Real seconds.


def snapshot(zones: Sequence[Zone]) -> dict[str, Any]:
    return {"version": 1, "zones": {zone.config.name: _zone_snapshot(zone) for zone in zones}}


def _zone_snapshot(zone: Zone) -> dict[str, Any]:
    return {
        "mode": zone.mode,
        "override": zone.override.to_json() if zone.override else None,
        "readings": {
            sensor.config.key: {"value": plain(reading.celsius), "at_ms": reading.at_ms}
            for sensor in zone.sensors
            if (reading := sensor.reading)
        },
    }


def restore(zones: Sequence[Zone], content: bytes) -> None:
    """Take over whatever is valid in a state file."""
    document = as_object(decode_json(content))
    if as_whole(document.get("version")) != 1:
        log.warning("ignoring a state file that is damaged or of another version")
        return
    for zone in zones:
        _restore_zone(zone, as_object(as_object(document.get("zones")).get(zone.config.name)))


def _restore_zone(zone: Zone, stored: dict[str, Any]) -> None:
    if stored.get("mode") in MODES:
        zone.mode = stored["mode"]
    override = as_object(stored.get("override"))
    target, until_ms = as_target(override.get("target")), as_whole(override.get("until_ms"))
    if target is not None and until_ms is not None:
        zone.override = Override(target, until_ms)
    for sensor in zone.sensors:
        reading = as_object(as_object(stored.get("readings")).get(sensor.config.key))
        celsius, at_ms = as_number(reading.get("value")), as_whole(reading.get("at_ms"))
        if celsius is not None and at_ms is not None:
            sensor.restore(celsius, at_ms)


class StateFile:
    """Writes on a thread of its own, so that a slow or failing disk delays no relay."""

    def __init__(self, state_dir: Path) -> None:
        self._path = state_dir / "state.json"
        self._latest: dict[str, Any] | None = None
        self._written: dict[str, Any] | None = None
        self._failing = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="state-file", daemon=True)
        self._thread.start()

    def load(self, zones: Sequence[Zone]) -> None:
        try:
            restore(zones, self._path.read_bytes())
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("cannot read the state file: %s", error)

    def save(self, zones: Sequence[Zone]) -> None:
        self._latest = snapshot(zones)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        while not self._closing.wait(_WRITE_PAUSE):
            self._flush()
        self._flush()

    def _flush(self) -> None:
        document = self._latest
        if document == self._written:
            return
        temporary = self._path.with_name("heating-py.state.tmp")
        try:
            temporary.unlink(missing_ok=True)
            with temporary.open("x", encoding="utf-8") as file:
                file.write(json.dumps(document, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(self._path)
        except OSError as error:
            if not self._failing:
                log.error("cannot write the state file, and will keep trying: %s", error)
            self._failing = True
        else:
            self._written, self._failing = document, False
