"""Reads a sensor of any kind."""

from heating.config import kinds
from heating.config.model import BluetoothSource, PlainSource, SensorConfig, ShellySource, Source
from heating.config.section import Section

_FIRST_ADDON_CHANNEL = 100


def read_sensor(section: Section, default_stale_after: float) -> SensorConfig | None:
    """The sensor, or None if it is too broken to be told from another."""
    stale_after = section.get("stale_after", kinds.STALE_AFTER, default_stale_after)
    offset = section.get("offset", kinds.temperature(-10, 10), 0)
    found = []
    if "shelly" in section:
        found.append(_read_bluetooth(section) if "bthome" in section else _read_shelly(section))
    if "topic" in section:
        found.append(_read_plain(section))
    if len(found) != 1:
        section.report_whole("must have exactly one of shelly and topic")
        return None
    if found[0] is None:
        return None
    key, source = found[0]
    return SensorConfig(key, source, stale_after, offset)


def _read_shelly(section: Section) -> tuple[str, Source] | None:
    prefix = section.get("shelly", kinds.TOPIC)
    channel = section.get("channel", kinds.CHANNEL)
    poll = section.get("poll", kinds.BOOLEAN, (channel or 0) >= _FIRST_ADDON_CHANNEL)
    if prefix is None or channel is None:
        return None
    return f"shelly:{prefix}:{channel}", ShellySource(prefix, channel, poll)


def _read_bluetooth(section: Section) -> tuple[str, Source] | None:
    prefix = section.get("shelly", kinds.TOPIC)
    component = section.get("bthome", kinds.whole(200, 299))
    for key, kind in (("channel", kinds.CHANNEL), ("poll", kinds.BOOLEAN)):
        if key in section:
            section.get(key, kind)
            section.report("bthome", f"cannot stand beside {key}")
    if prefix is None or component is None:
        return None
    return f"bthome:{prefix}:{component}", BluetoothSource(prefix, component)


def _read_plain(section: Section) -> tuple[str, Source] | None:
    topic = section.get("topic", kinds.TOPIC)
    field = section.get("field", kinds.TEXT, "")
    steps = section.get("path", kinds.STEPS, ())
    seen_field = section.get("seen_field", kinds.TEXT, None)
    if "field" in section and "path" in section:
        section.report("path", "cannot stand beside field")
    if "seen_field" in section and "field" not in section and "path" not in section:
        section.report("seen_field", "needs field or path")
    if topic is None or field is None or steps is None:
        return None
    key = f"topic:{topic}"
    if field:
        key, steps = f"{key}#{field}", (field,)
    elif steps:
        key += "#" + "".join(f"/{step}" for step in steps)
    return key, PlainSource(topic, steps, seen_field)
