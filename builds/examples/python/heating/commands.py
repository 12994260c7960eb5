"""The commands on B/Z/set/... (D4 to D6). Each returns whether it was obeyed."""

from collections.abc import Callable

from . import values
from .zone import Zone


def _set_target(zone: Zone, payload: bytes) -> bool:
    target = values.as_target(values.decode_json(payload))
    if target is None:
        return False
    zone.set_override(target, zone.config.settings.override_duration)
    return True


def _set_override(zone: Zone, payload: bytes) -> bool:
    if values.decode_text(payload) == "clear":
        zone.override = None
        return True
    command = values.as_object(values.decode_json(payload))
    target = values.as_target(command.get("target"))
    duration: float | None = zone.config.settings.override_duration
    if "duration" in command:
        duration = values.as_duration(command["duration"], "200ms", "720h")
    if target is None or duration is None:
        return False
    zone.set_override(target, duration)
    return True


def _set_mode(zone: Zone, payload: bytes) -> bool:
    mode = values.decode_text(payload)
    if mode not in values.MODES:
        return False
    zone.mode = mode
    return True


COMMANDS: dict[str, Callable[[Zone, bytes], bool]] = {
    "target": _set_target,
    "override": _set_override,
    "mode": _set_mode,
}
