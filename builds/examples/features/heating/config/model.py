"""A valid config. Durations are in milliseconds, temperatures in hundredths of a degree."""

from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    tls: bool


@dataclass(frozen=True)
class BrokerConfig:
    endpoint: Endpoint
    ca_file: Path | None
    keepalive: float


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
class ShellySource:
    prefix: str
    channel: int
    poll: bool


@dataclass(frozen=True)
class BluetoothSource:
    prefix: str
    component: int


@dataclass(frozen=True)
class PlainSource:
    topic: str
    steps: tuple[str | int, ...]  # Empty for a bare number; a `field` is a path of one step.
    seen_field: str | None


Source = ShellySource | BluetoothSource | PlainSource


@dataclass(frozen=True)
class SensorConfig:
    key: str  # Its name in the state file, and its identity (FL5).
    source: Source
    stale_after: float
    offset: int


@dataclass(frozen=True)
class FloorConfig:
    probe: SensorConfig
    limit: int


@dataclass(frozen=True)
class RelayConfig:
    prefix: str
    channel: int
    inverted: bool

    @property
    def key(self) -> str:
        return f"{self.prefix}:{self.channel}"


@dataclass(frozen=True)
class Slot:
    days: frozenset[int]  # Monday is 0.
    start: int  # Minutes since midnight.
    end: int
    target: int


@dataclass(frozen=True)
class WindowConfig:
    topic: str
    field: str | None
    open: str
    closed: str
    delay: float
    stale_after: float | None


@dataclass(frozen=True)
class ZoneConfig:
    name: str
    target: int
    settings: Settings
    sensors: tuple[SensorConfig, ...]
    floor: FloorConfig | None
    relays: tuple[RelayConfig, ...]
    schedule: tuple[Slot, ...]
    windows: tuple[WindowConfig, ...]
    direct: bool  # True if no boiler serves it.


@dataclass(frozen=True)
class BoilerConfig:
    relay: RelayConfig
    valve_travel: float
    overrun: float
    min_on: float
    min_off: float


@dataclass(frozen=True)
class TripConfig:
    pause: float
    memory: float


@dataclass(frozen=True)
class Config:
    broker: BrokerConfig
    state_dir: Path
    base_topic: str
    timezone: tzinfo
    discovery_prefix: str | None  # None while discovery is off.
    zones: tuple[ZoneConfig, ...]
    boiler: BoilerConfig | None
    trips: TripConfig
