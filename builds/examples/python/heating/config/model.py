"""A valid config. Temperatures are in hundredths of a degree, durations in seconds."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class BrokerConfig:
    host: str
    port: int
    tls: bool
    ca_file: Path | None
    keepalive: int


@dataclass(frozen=True)
class Settings:
    hysteresis: int
    min_on: float
    min_off: float
    stale_after: float
    relay_timer: float
    poll_interval: float
    max_jump: int
    jump_confirm: float
    fallback_duty: float
    fallback_period: float
    max_on: float
    max_on_rest: float
    max_temperature: int
    frost_temperature: int
    release_band: int
    away_target: int
    override_duration: float


@dataclass(frozen=True)
class RelayConfig:
    prefix: str
    channel: int


@dataclass(frozen=True)
class ShellySensorConfig:
    prefix: str
    channel: int
    poll: bool
    stale_after: float

    @property
    def key(self) -> str:
        return f"shelly:{self.prefix}:{self.channel}"


@dataclass(frozen=True)
class PlainSensorConfig:
    topic: str
    field: str | None
    stale_after: float

    @property
    def key(self) -> str:
        return f"topic:{self.topic}" + (f"#{self.field}" if self.field else "")


SensorConfig = ShellySensorConfig | PlainSensorConfig


@dataclass(frozen=True)
class Slot:
    days: frozenset[int]  # Monday is 0.
    start: int  # Minutes after midnight.
    end: int
    target: int


@dataclass(frozen=True)
class WindowConfig:
    topic: str
    field: str | None
    open: str
    closed: str


@dataclass(frozen=True)
class ZoneConfig:
    name: str
    target: int
    sensors: tuple[SensorConfig, ...]
    relay: RelayConfig
    schedule: tuple[Slot, ...]
    windows: tuple[WindowConfig, ...]
    settings: Settings


@dataclass(frozen=True)
class BoilerConfig:
    relay: RelayConfig
    valve_travel: float
    overrun: float
    min_on: float
    min_off: float


@dataclass(frozen=True)
class Config:
    broker: BrokerConfig
    state_dir: Path
    base_topic: str
    timezone: ZoneInfo
    discovery_prefix: str | None  # None without Home Assistant discovery.
    zones: tuple[ZoneConfig, ...]
    boiler: BoilerConfig | None
