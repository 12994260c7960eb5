"""The commands on a zone's `set/` topics. Each tells whether it was obeyed (D4 to D6, TR4)."""

from collections.abc import Callable, Iterable

from heating.core.moment import Moment
from heating.core.relay import Relay
from heating.core.targets import LONGEST_OVERRIDE, MODES, SHORTEST_OVERRIDE
from heating.core.zone import Zone
from heating.values import parse_duration, parse_json, parse_target, parse_text

Command = Callable[[bytes, Moment], bool]


def set_target(zone: Zone, payload: bytes, now: Moment) -> bool:
    target = parse_target(parse_json(payload))
    if target is None:
        return False
    zone.targets.set_override(target, zone.config.settings.override_duration, now)
    return True


def set_override(zone: Zone, payload: bytes, now: Moment) -> bool:
    if parse_text(payload) == "clear":
        zone.targets.override = None
        return True
    body = parse_json(payload)
    if not isinstance(body, dict):
        return False
    target = parse_target(body.get("target"))
    default = zone.config.settings.override_duration
    duration = parse_duration(body["duration"]) if "duration" in body else default
    if target is None or duration is None or not SHORTEST_OVERRIDE <= duration <= LONGEST_OVERRIDE:
        return False
    zone.targets.set_override(target, duration, now)
    return True


def set_mode(zone: Zone, payload: bytes, _now: Moment) -> bool:
    mode = parse_text(payload)
    if mode is None or mode not in MODES:
        return False
    zone.targets.mode = mode
    return True


def reset_trips(relays: Iterable[Relay], payload: bytes, now: Moment) -> bool:
    if parse_text(payload) != "trip":
        return False
    for relay in relays:
        relay.reset_trip(now)
    return True
