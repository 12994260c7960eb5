"""Turns the text of a config file into a Config, or into the list of all its problems."""

import re
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from heating.config import kinds
from heating.config.kinds import duration
from heating.config.model import BoilerConfig, BrokerConfig, Config, TripConfig, ZoneConfig
from heating.config.relays import RelayReader
from heating.config.section import Section
from heating.config.settings import BUILT_IN, read_settings
from heating.config.zones import read_zone
from heating.values import HOUR, MINUTE, SECOND


class ConfigError(Exception):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))


class _Loader(yaml.SafeLoader):
    """Also reads `2e1` and `-.5` as numbers, as YAML 1.2 does."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float",
    re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$"),
    list("-+.0123456789"),
)


def parse_config(text: bytes, folder: Path) -> Config:
    """`folder` is the one that holds the file, for its relative paths."""
    problems: list[str] = []
    top = Section(_parse_yaml(text), "", problems)
    config = _read_top(top, folder)
    top.report_unknown_keys()
    if problems:
        raise ConfigError(problems)
    return config


def _parse_yaml(text: bytes) -> dict[Any, Any]:
    try:
        document = yaml.load(text.decode(), _Loader)
    except yaml.MarkedYAMLError as error:
        # Not str(error): that quotes the file, where someone may have put a login.
        where = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError([f"the config is not YAML{where}: {error.problem}"]) from None
    except Exception:  # PyYAML lets all sorts of errors through, such as for `!!bool maybe`.
        raise ConfigError(["the config is not YAML in UTF-8"]) from None
    if not isinstance(document, dict):
        raise ConfigError(["the config must be a YAML mapping"])
    return document


def _read_top(top: Section, folder: Path) -> Config:
    relays = RelayReader()
    boiler = _read_boiler(top.section("boiler"), relays) if "boiler" in top else None
    return Config(
        broker=_read_broker(top.section("broker"), folder),
        state_dir=folder / (top.get("state_dir", kinds.PATH) or ""),
        base_topic=top.get("base_topic", kinds.TOPIC, "heating"),
        timezone=top.get("timezone", kinds.TIMEZONE, ZoneInfo("UTC")),
        discovery_prefix=_read_discovery_prefix(top.section("home_assistant")),
        zones=_read_zones(top, boiler, relays),
        boiler=boiler,
        trips=TripConfig(
            pause=top.get("trip_pause", duration("1s", "24h"), 15 * MINUTE),
            memory=top.get("trip_memory", duration("1s", "720h"), 24 * HOUR),
        ),
    )


def _read_broker(section: Section, folder: Path) -> BrokerConfig:
    ca_file = section.get("ca_file", kinds.PATH, None)
    return BrokerConfig(
        endpoint=section.get("url", kinds.URL),
        ca_file=folder / ca_file if ca_file else None,
        keepalive=section.get("keepalive", duration("1s", "10m"), 30 * SECOND),
    )


def _read_discovery_prefix(section: Section) -> str | None:
    prefix: str = section.get("prefix", kinds.TOPIC, "homeassistant")
    return prefix if section.get("discovery", kinds.BOOLEAN, False) else None


def _read_boiler(section: Section, relays: RelayReader) -> BoilerConfig:
    return BoilerConfig(
        relay=relays.read_for_boiler(section),
        valve_travel=section.get("valve_travel", duration("0s", "1h"), 3 * MINUTE),
        overrun=section.get("overrun", duration("0s", "1h"), 2 * MINUTE),
        min_on=section.get("min_on", kinds.MINIMUM_TIME, 5 * MINUTE),
        min_off=section.get("min_off", kinds.MINIMUM_TIME, 5 * MINUTE),
    )


def _read_zones(
    top: Section, boiler: BoilerConfig | None, relays: RelayReader
) -> tuple[ZoneConfig, ...]:
    defaults = read_settings(top.section("defaults"), BUILT_IN)
    zones: list[ZoneConfig] = []
    for section in top.sections("zones", required=True):
        zone = read_zone(section, defaults, boiler, relays)
        if zone.name is not None and any(other.name == zone.name for other in zones):
            section.report("name", "must be unique")
        zones.append(zone)
    if boiler and zones and all(zone.direct for zone in zones):
        top.report("boiler", "needs at least one zone that is not direct")
    return tuple(zones)
