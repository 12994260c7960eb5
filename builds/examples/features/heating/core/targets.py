"""Which target is in force in a zone: override, mode, schedule or base (D1 to D4)."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from heating.config.model import Slot, ZoneConfig
from heating.core.moment import Moment
from heating.values import HOUR, SECOND, JsonObject, degrees

MODES = ("auto", "away", "off")
SHORTEST_OVERRIDE = 200
LONGEST_OVERRIDE = 720 * HOUR


@dataclass(frozen=True)
class Override:
    target: int
    until: float
    until_wall: int


class Targets:
    def __init__(self, config: ZoneConfig, timezone: tzinfo) -> None:
        self.mode = "auto"
        self.override: Override | None = None
        self._config = config
        self._timezone = timezone

    def set_override(self, target: int, duration: float, now: Moment) -> None:
        self.override = Override(target, now.steady + duration, round(now.wall + duration))

    def advance(self, now: Moment) -> None:
        if self.override and now.steady >= self.override.until:
            self.override = None

    def in_force(self, now: Moment) -> int:
        if self.override:
            return self.override.target
        if self.mode == "away":
            return self._config.settings.away_target
        if self._config.schedule:
            # Looking only at what the wall clock reads makes clock changes come out right (D3).
            local = datetime.fromtimestamp(now.wall / SECOND, self._timezone)
            for slot in reversed(self._config.schedule):
                if _is_active(slot, local.weekday(), local.hour * 60 + local.minute):
                    return slot.target
        return self._config.target

    def override_document(self) -> JsonObject | None:
        """The override as the status and the state file both show it."""
        if self.override is None:
            return None
        return {"target": degrees(self.override.target), "until_ms": self.override.until_wall}


def _is_active(slot: Slot, day: int, minute: int) -> bool:
    if slot.start < slot.end:
        return day in slot.days and slot.start <= minute < slot.end
    began_today = day in slot.days and minute >= slot.start
    began_yesterday = (day - 1) % 7 in slot.days and minute < slot.end
    return began_today or began_yesterday
