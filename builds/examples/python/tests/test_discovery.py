"""Home Assistant discovery (I7)."""

import json
from unittest import TestCase

from .house import House, config, zone


class DiscoveryTest(TestCase):
    def test_each_zone_has_away_the_unit_and_one_device(self) -> None:
        settings = {"base_topic": "my/house", "home_assistant": {"discovery": True}}
        published = dict(House(config(zone("a"), zone("b"), **settings)).published)
        for name in "ab":
            entity = json.loads(published[f"homeassistant/climate/my_house_{name}/config"])
            self.assertEqual(entity["device"], {"identifiers": ["my/house"], "name": "Heating"})
            self.assertEqual(entity["preset_modes"], ["away"])
            self.assertEqual(entity["preset_mode_command_topic"], f"my/house/{name}/set/mode")
            self.assertEqual(entity["preset_mode_state_topic"], f"my/house/{name}/state")
            self.assertEqual(entity["temperature_unit"], "C")
