"""Reads relays, and sees to it that none is used twice (F3)."""

from heating.config import kinds
from heating.config.model import RelayConfig
from heating.config.section import Section

_MOST_RELAYS = 8


class RelayReader:
    def __init__(self) -> None:
        self._first_use: dict[str, str] = {}

    def read_for_boiler(self, boiler: Section) -> RelayConfig:
        # `inverted` stays unread here, which makes it an unknown key (IV3.AC2).
        return self._read(boiler.section("relay"), inverted=False)

    def read_for_zone(self, zone: Section, *, may_invert: bool) -> tuple[RelayConfig, ...]:
        if zone.holds_list("relay"):
            sections = zone.sections("relay", required=True)
        else:
            sections = [zone.section("relay")]
        if len(sections) > _MOST_RELAYS:
            zone.report("relay", f"must have at most {_MOST_RELAYS} items")
        relays = []
        for section in sections:
            inverted = section.get("inverted", kinds.BOOLEAN, False)
            if inverted and not may_invert:
                section.report("inverted", "needs a zone that a boiler heats, without a floor")
            relays.append(self._read(section, inverted=inverted))
        return tuple(relays)

    def _read(self, section: Section, *, inverted: bool) -> RelayConfig:
        prefix = section.get("shelly", kinds.TOPIC)
        channel = section.get("channel", kinds.CHANNEL)
        relay = RelayConfig(prefix, channel, inverted)
        if prefix is not None and channel is not None:
            first_use = self._first_use.setdefault(relay.key, section.path)
            if first_use != section.path:
                section.report_whole(f"must be unique, but is the same as {first_use}")
        return relay
