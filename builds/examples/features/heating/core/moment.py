"""Time, as the core is told it."""

import math
from dataclasses import dataclass

LONG_AGO = -math.inf

# The core must be stepped this often, in real milliseconds.
TICK = 50


@dataclass(frozen=True)
class Moment:
    """One instant on the controller's clock, in milliseconds.

    Durations use `steady`, which a step of the system's clock does not move (E10).
    Schedules, and times that leave the process, use `wall`.
    """

    steady: float
    wall: int
    rate: float = 1

    def real(self, milliseconds: float) -> float:
        """How long a span of real time lasts on the controller's clock."""
        return milliseconds * self.rate

    def steady_at(self, wall: float) -> float:
        return self.steady + (wall - self.wall)

    def repeat_within(self, interval: float) -> float:
        """When to repeat something every `interval`: a little early, as ticks come late."""
        return self.steady + interval - min(self.real(2 * TICK), interval / 10)
