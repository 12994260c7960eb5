"""The status document."""

from heating.core.house import House
from heating.core.moment import Moment
from heating.core.relay import Relay
from heating.core.zone import Zone
from heating.values import JsonObject, degrees

# A zone shows the first of these that any of its relays shows (SR3).
_RELAY_ORDER = ("offline", "unknown", "on", "off")


def status_document(house: House, now: Moment, *, connected: bool) -> JsonObject:
    return {
        "zones": [zone_document(zone, now, connected=connected) for zone in house.zones],
        "boiler": _relay_document(house.boiler.relay, connected) if house.boiler else None,
    }


def zone_document(zone: Zone, now: Moment, *, connected: bool) -> JsonObject:
    relays = [_relay_document(relay, connected) for relay in zone.relays]
    relay_faults = dict.fromkeys(fault for relay in relays for fault in relay["faults"])
    document: JsonObject = {
        "name": zone.config.name,
        "temperature": degrees(zone.temperature),
        "target": degrees(zone.target),
        "heating": zone.calls,
        "relay": min((relay["relay"] for relay in relays), key=_RELAY_ORDER.index),
        "reason": zone.reason,
        "faults": [*zone.faults(now), *relay_faults],
        "mode": zone.targets.mode,
        "override": zone.targets.override_document(),
    }
    if zone.probe:
        document["floor_temperature"] = degrees(zone.floor_temperature)
    if len(relays) > 1:
        document["relays"] = [
            {"shelly": config.prefix, "channel": config.channel, **relay}
            for config, relay in zip(zone.config.relays, relays, strict=True)
        ]
    return document


def _relay_document(relay: Relay, connected: bool) -> JsonObject:
    conditions = {
        "relay_offline": relay.offline,
        "relay_unresponsive": relay.is_unresponsive,
        "broker_disconnected": not connected,
    }
    faults = [fault for fault, holds in conditions.items() if holds]
    return {"relay": _relay_text(relay), "faults": faults + relay.trip.faults}


def _relay_text(relay: Relay) -> str:
    if relay.offline:
        return "offline"
    if relay.state.confirmed is None:
        return "unknown"
    return "on" if relay.state.confirmed else "off"
