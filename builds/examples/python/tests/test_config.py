"""Validation (section F)."""

from pathlib import Path
from typing import Any
from unittest import TestCase

from heating.clock import Clock, ClockError
from heating.config import ConfigError, parse_config

from .house import config, zone


class ConfigTest(TestCase):
    def reported(self, data: dict[str, Any]) -> set[str]:
        with self.assertRaises(ConfigError) as caught:
            parse_config(data, Path())
        return {line.split(":")[0] for line in str(caught.exception).splitlines()}

    def test_defaults(self) -> None:
        parsed = parse_config(config(zone("a", min_on="1.5h"), zone("b")), Path("folder"))
        self.assertEqual([z.settings.min_on for z in parsed.zones], [5400, 0])
        self.assertEqual((parsed.state_dir, parsed.broker.port), (Path("folder/state"), 1883))

    def test_every_problem_in_one_run(self) -> None:
        bad = zone("a", target=True, min_on=5, hysterisis=1, sensors=[], relay={"channel": 1.5})
        keys = ("target", "min_on", "hysterisis", "sensors", "relay.channel", "relay.shelly")
        self.assertEqual(
            self.reported(config(bad, timezone="Mars", defaults=None, broker={"url": "a@b"})),
            {"timezone", "defaults", "broker.url", *(f"zones[0].{key}" for key in keys)},
        )

    def test_rules_across_keys(self) -> None:
        boiler = {"relay": {"shelly": "boiler", "channel": 0}}
        self.assertEqual(
            self.reported(config(zone("a", relay_timer="241s"), zone("a"), boiler=boiler)),
            {"zones[0].relay_timer", "zones[1].name", "zones[1].relay"},
        )

    def test_clock(self) -> None:
        self.assertEqual(Clock.from_setting("1790000000000,1790000000000,1.5").rate, 1.5)
        for setting in ("1,2", "1,2,0.5", "1,2,301", "1.5,2,1", "x"):
            self.assertRaises(ClockError, Clock.from_setting, setting)
