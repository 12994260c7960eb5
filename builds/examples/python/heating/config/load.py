"""Turns a YAML file into a Config, or into the list of all its problems."""

import math
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError

from . import kinds
from .model import (
    BoilerConfig,
    BrokerConfig,
    Config,
    PlainSensorConfig,
    RelayConfig,
    SensorConfig,
    Settings,
    ShellySensorConfig,
    Slot,
    WindowConfig,
    ZoneConfig,
)
from .section import Section


class ConfigError(Exception):
    """The message has one line for each problem."""


def load_config(path: Path) -> Config:
    try:
        data = YAML(typ="safe", pure=True).load(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}") from error
    except MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError(f"{path}: is not valid YAML{line}: {error.problem}") from error
    except Exception as error:  # The parser raises all sorts for bad bytes, tags and dates.
        raise ConfigError(f"{path}: is not valid YAML in UTF-8") from error
    if not isinstance(data, dict):
        raise ConfigError(f"{path}: must hold a YAML mapping")
    return parse_config(data, path.absolute().parent)


def parse_config(data: dict[str, Any], folder: Path) -> Config:
    problems: list[str] = []
    top = Section(data, "", problems)
    broker = _broker(top.section("broker"), folder)
    state_dir = top.required("state_dir", kinds.PATH)
    base_topic = top.optional("base_topic", kinds.TOPIC, "heating")
    timezone = top.optional("timezone", kinds.TIMEZONE, "UTC")
    discovery_prefix = _discovery_prefix(top.section("home_assistant"))
    section = top.section("defaults")
    defaults = {key: section.optional(key, *spec) for key, spec in kinds.SETTINGS.items()}
    sections = top.sections("zones", required=True)
    zones = tuple(_zone(section, defaults) for section in sections)
    boiler = _boiler(top.section("boiler")) if "boiler" in top else None
    _check_together(sections, zones, boiler)
    top.report_unknown_keys()
    if problems:
        raise ConfigError("\n".join(problems))
    return Config(broker, folder / state_dir, base_topic, timezone, discovery_prefix, zones, boiler)


def _broker(section: Section, folder: Path) -> BrokerConfig:
    host, port, tls = section.required("url", kinds.URL) or ("", 0, False)
    ca_file = section.optional("ca_file", kinds.PATH)
    keepalive = section.optional("keepalive", kinds.duration("1s", "10m"), "30s")
    return BrokerConfig(host, port, tls, ca_file and folder / ca_file, math.ceil(keepalive or 0))


def _discovery_prefix(section: Section) -> str | None:
    prefix: str = section.optional("prefix", kinds.TOPIC, "homeassistant")
    return prefix if section.optional("discovery", kinds.BOOLEAN, False) else None


def _zone(section: Section, defaults: dict[str, Any]) -> ZoneConfig:
    own = {k: section.inherited(k, kind, defaults[k]) for k, (kind, _) in kinds.SETTINGS.items()}
    settings = Settings(**own)
    return ZoneConfig(
        name=section.required("name", kinds.NAME),
        target=section.required("target", kinds.TARGET),
        sensors=tuple(_sensor(s, settings) for s in section.sections("sensors", required=True)),
        relay=_relay(section.section("relay")),
        schedule=tuple(map(_slot, section.sections("schedule"))),
        windows=tuple(map(_window, section.sections("windows"))),
        settings=settings,
    )


def _sensor(section: Section, settings: Settings) -> SensorConfig:
    kind, _ = kinds.SETTINGS["stale_after"]
    stale_after = section.inherited("stale_after", kind, settings.stale_after)
    if "topic" in section and "shelly" not in section:
        topic = section.required("topic", kinds.TOPIC)
        return PlainSensorConfig(topic, section.optional("field", kinds.FIELD), stale_after)
    if ("topic" in section) == ("shelly" in section):
        section.report("shelly", "each of the sensors needs either shelly or topic, and not both")
    prefix = section.optional("shelly", kinds.TOPIC)
    channel = section.required("channel", kinds.CHANNEL)
    poll = section.optional("poll", kinds.BOOLEAN, (channel or 0) >= 100)
    return ShellySensorConfig(prefix, channel, poll, stale_after)


def _relay(section: Section) -> RelayConfig:
    return RelayConfig(
        section.required("shelly", kinds.TOPIC), section.required("channel", kinds.CHANNEL)
    )


def _slot(section: Section) -> Slot:
    return Slot(
        days=section.inherited("days", kinds.DAYS, frozenset(range(7))),
        start=section.required("from", kinds.TIME_OF_DAY),
        end=section.required("to", kinds.TIME_OF_DAY),
        target=section.required("target", kinds.TARGET),
    )


def _window(section: Section) -> WindowConfig:
    return WindowConfig(
        topic=section.required("topic", kinds.TOPIC),
        field=section.optional("field", kinds.FIELD),
        open=section.optional("open", kinds.WINDOW_VALUE, "open"),
        closed=section.optional("closed", kinds.WINDOW_VALUE, "closed"),
    )


def _boiler(section: Section) -> BoilerConfig:
    return BoilerConfig(
        relay=_relay(section.section("relay")),
        valve_travel=section.optional("valve_travel", kinds.duration("0s", "1h"), "3m"),
        overrun=section.optional("overrun", kinds.duration("0s", "1h"), "2m"),
        min_on=section.optional("min_on", kinds.duration("0s", "24h"), "5m"),
        min_off=section.optional("min_off", kinds.duration("0s", "24h"), "5m"),
    )


def _check_together(
    sections: list[Section], zones: tuple[ZoneConfig, ...], boiler: BoilerConfig | None
) -> None:
    """Apply F3 and F4 to the values that are valid on their own."""
    names: dict[str, str] = {}
    relays = {boiler.relay: "the boiler"} if boiler else {}
    for section, zone in zip(sections, zones, strict=True):
        if zone.name is not None:
            owner = names.setdefault(zone.name, section.path)
            if owner != section.path:
                section.report("name", f"must be unique, but {owner} has it too")
        if None not in (zone.relay.prefix, zone.relay.channel):
            owner = relays.setdefault(zone.relay, section.path)
            if owner != section.path:
                section.report("relay", f"must be unique, but {owner} has it too")
        if boiler and None not in (boiler.overrun, zone.settings.relay_timer):
            least = round(2 * boiler.overrun + 2, 9)
            if zone.settings.relay_timer < least:
                section.report("relay_timer", f"must be at least {least:g}s (2 x overrun + 2s)")
