"""Reads the settings, which may stand in `defaults` or in a zone."""

from heating.config import kinds
from heating.config.kinds import duration, temperature
from heating.config.model import Settings
from heating.config.section import Section

# Each key with its kind, and its default as a config would write it.
_SETTINGS = {
    "hysteresis": (temperature(0.05, 5), 0.3),
    "min_on": (kinds.MINIMUM_TIME, "5m"),
    "min_off": (kinds.MINIMUM_TIME, "5m"),
    "stale_after": (kinds.STALE_AFTER, "150m"),
    "relay_timer": (duration("2s", "24h"), "15m"),
    "poll_interval": (duration("200ms", "24h"), "1m"),
    "max_jump": (temperature(1, 100), 10),
    "jump_confirm": (duration("200ms", "24h"), "30s"),
    "fallback_duty": (kinds.number(0, 1), 0),
    "fallback_period": (duration("1s", "24h"), "30m"),
    "max_on": (duration("1s", "168h"), "12h"),
    "max_on_rest": (duration("200ms", "24h"), "15m"),
    "max_temperature": (temperature(20, 45), 30),
    "frost_temperature": (temperature(0, 15), 5),
    "release_band": (temperature(0.1, 2.5), 1),
    "away_target": (kinds.TARGET, 12),
    "override_duration": (duration("200ms", "720h"), "2h"),
}

BUILT_IN = Settings(**{key: kind.parse(default) for key, (kind, default) in _SETTINGS.items()})


def read_settings(section: Section, inherited: Settings) -> Settings:
    return Settings(
        **{
            key: section.get(key, kind, getattr(inherited, key))
            for key, (kind, _) in _SETTINGS.items()
        }
    )
