"""Translates between the house and the state file's fixed format (G7 to G10, TR6)."""

from heating.core.house import House
from heating.core.moment import Moment
from heating.core.sensor import Reading, Sensor, is_plausible
from heating.core.targets import LONGEST_OVERRIDE, MODES, Override
from heating.core.trip import TRIP_FAULTS, Trip
from heating.core.zone import Zone
from heating.values import JsonObject, dig, is_number, is_whole, parse_target

_VERSION = 1
_REACTION_BOUND = 1000


def snapshot(house: House) -> JsonObject:
    document: JsonObject = {
        "version": _VERSION,
        "zones": {zone.config.name: _zone_snapshot(zone) for zone in house.zones},
    }
    trips = {
        relay.config.key: {
            "faults": list(relay.trip.faults),
            "count": pause.count,
            "until_ms": pause.until_wall,
        }
        for relay in house.relays
        if (pause := relay.trip.pause)
    }
    return {**document, "trips": trips} if trips else document


def _zone_snapshot(zone: Zone) -> JsonObject:
    return {
        "mode": zone.targets.mode,
        "override": zone.targets.override_document(),
        "readings": {
            sensor.config.key: {"value": sensor.reading.value, "at_ms": sensor.reading.at_wall}
            for sensor in zone.sensors_and_probe
            if sensor.reading
        },
    }


def restore(house: House, document: object, now: Moment) -> None:
    """Uses every part that is sound by itself, and drops the others."""
    version = dig(document, "version")
    if not is_number(version) or version != _VERSION:
        return
    for zone in house.zones:
        _restore_zone(zone, dig(document, "zones", zone.config.name), now)
    for relay in house.relays:
        _restore_trip(relay.trip, dig(document, "trips", relay.config.key), now)


def _restore_zone(zone: Zone, stored: object, now: Moment) -> None:
    if (mode := dig(stored, "mode")) in MODES:
        zone.targets.mode = mode
    target = parse_target(dig(stored, "override", "target"))
    until = dig(stored, "override", "until_ms")
    if target is not None and is_number(until) and 0 < until - now.wall <= LONGEST_OVERRIDE:
        zone.targets.override = Override(target, now.steady_at(until), round(until))
    for sensor in zone.sensors_and_probe:
        _restore_reading(sensor, dig(stored, "readings", sensor.config.key), now)


def _restore_reading(sensor: Sensor, stored: object, now: Moment) -> None:
    value, at = dig(stored, "value"), dig(stored, "at_ms")
    if is_plausible(value) and is_number(at) and at <= now.wall + now.real(_REACTION_BOUND):
        sensor.reading = Reading(value, now.steady_at(at), round(at))


def _restore_trip(trip: Trip, stored: object, now: Moment) -> None:
    faults, count, until = (dig(stored, key) for key in ("faults", "count", "until_ms"))
    if not isinstance(faults, list) or not all(fault in TRIP_FAULTS for fault in faults):
        return
    if is_whole(count) and count >= 0 and is_number(until):
        trip.restore(faults, count, round(until), now)
