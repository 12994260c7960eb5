"""Reads a zone."""

from heating.config import kinds
from heating.config.model import (
    BoilerConfig,
    FloorConfig,
    SensorConfig,
    Settings,
    Slot,
    WindowConfig,
    ZoneConfig,
)
from heating.config.relays import RelayReader
from heating.config.section import Section
from heating.config.sensors import read_sensor
from heating.config.settings import read_settings
from heating.values import MINUTE, SECOND

_FLOOR_STALE_AFTER = 15 * MINUTE


def read_zone(
    section: Section, defaults: Settings, boiler: BoilerConfig | None, relays: RelayReader
) -> ZoneConfig:
    settings = read_settings(section, defaults)
    direct = section.get("boiler", kinds.BOOLEAN, True) is False or boiler is None
    if boiler and not direct:
        _check_room_for_overrun(section, settings.relay_timer, boiler.overrun)
    sensors = _read_sensors(section, settings)
    has_floor = "floor" in section
    return ZoneConfig(
        name=section.get("name", kinds.NAME),
        target=section.get("target", kinds.TARGET),
        settings=settings,
        sensors=tuple(sensors.values()),
        floor=_read_floor(section.section("floor"), settings, sensors) if has_floor else None,
        relays=relays.read_for_zone(section, may_invert=not direct and not has_floor),
        schedule=tuple(map(_read_slot, section.sections("schedule"))),
        windows=tuple(map(_read_window, section.sections("windows"))),
        direct=direct,
    )


def _check_room_for_overrun(zone: Section, timer: float | None, overrun: float | None) -> None:
    if timer is not None and overrun is not None and timer < 2 * overrun + 2 * SECOND:
        zone.report("relay_timer", "must be at least twice the boiler's overrun, plus 2s")


def _read_sensors(zone: Section, settings: Settings) -> dict[str, SensorConfig]:
    sensors: dict[str, SensorConfig] = {}
    for section in zone.sections("sensors", required=True):
        sensor = read_sensor(section, settings.stale_after)
        if sensor and sensors.setdefault(sensor.key, sensor) is not sensor:
            section.report_whole("must not be listed twice in one zone")
    return sensors


def _read_floor(
    section: Section, settings: Settings, sensors: dict[str, SensorConfig]
) -> FloorConfig | None:
    stale_after = min(_FLOOR_STALE_AFTER, settings.stale_after or _FLOOR_STALE_AFTER)
    probe = read_sensor(section, stale_after)
    limit = section.get("max", kinds.temperature(15, 45))
    if probe is None:
        return None
    if probe.key in sensors:
        section.report_whole("must not be one of its own zone's sensors")
    return FloorConfig(probe, limit)


def _read_slot(section: Section) -> Slot:
    return Slot(
        days=section.get("days", kinds.DAYS, frozenset(range(7))),
        start=section.get("from", kinds.TIME_OF_DAY),
        end=section.get("to", kinds.TIME_OF_DAY),
        target=section.get("target", kinds.TARGET),
    )


def _read_window(section: Section) -> WindowConfig:
    window = WindowConfig(
        topic=section.get("topic", kinds.TOPIC),
        field=section.get("field", kinds.TEXT, None),
        open=section.get("open", kinds.WINDOW_VALUE, "open"),
        closed=section.get("closed", kinds.WINDOW_VALUE, "closed"),
        delay=section.get("delay", kinds.duration("0s", "1h"), 0),
        stale_after=section.get("stale_after", kinds.duration("200ms", "168h"), None),
    )
    if window.open is not None and window.open == window.closed:
        section.report("open", "must differ from closed")
    if window.stale_after and window.delay and window.stale_after <= window.delay:
        section.report("stale_after", "must be longer than delay")
    return window
