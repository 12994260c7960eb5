"""Weekly schedules (D2, D3)."""

from collections.abc import Sequence
from datetime import datetime

from .config.model import Slot


def scheduled_target(slots: Sequence[Slot], wall: datetime) -> int | None:
    """The target of the last slot that is active when the wall clock reads `wall`."""
    day, minute = wall.weekday(), wall.hour * 60 + wall.minute
    return next((slot.target for slot in reversed(slots) if _active(slot, day, minute)), None)


def _active(slot: Slot, day: int, minute: int) -> bool:
    started_today = day in slot.days and minute >= slot.start
    if slot.end > slot.start:
        return started_today and minute < slot.end
    return started_today or ((day - 1) % 7 in slot.days and minute < slot.end)
