"""A window contact, with its delay and its staleness (D7, feature WT)."""

from heating.config.model import WindowConfig
from heating.core.messages import Message
from heating.core.moment import LONG_AGO, Moment
from heating.values import as_text, dig, parse_json, parse_text


class Window:
    def __init__(self, config: WindowConfig) -> None:
        self.config = config
        self._open_since: float | None = None
        self._said_open_at = LONG_AGO

    def take(self, message: Message, now: Moment) -> None:
        if self.config.field is None:
            value = parse_text(message.payload)
        else:
            value = as_text(dig(parse_json(message.payload), self.config.field))
        if value == self.config.closed:
            self._open_since = None
        elif value == self.config.open:
            if self._open_since is None:
                self._open_since = self._said_open_at = now.steady
            elif not message.retained:  # The broker repeats that one on every connection.
                self._said_open_at = now.steady

    def counts_as_open(self, now: Moment) -> bool:
        return (
            self._open_since is not None
            and now.steady - self._open_since >= self.config.delay
            and not self.is_stale(now)
        )

    def is_stale(self, now: Moment) -> bool:
        return (
            self._open_since is not None
            and self.config.stale_after is not None
            and now.steady - self._said_open_at >= self.config.stale_after
        )
