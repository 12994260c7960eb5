import unittest

from heating.config.parse import ConfigError
from tests.bench import BOILER, config, zone


class ConfigTest(unittest.TestCase):
    def test_every_problem_is_reported_in_one_run(self) -> None:
        first = zone("a", hysterisis=1, min_on=5, floor={"topic": "t/a", "max": 46})
        second = zone("a", relay_timer="5s", sensors=[{"shelly": "s", "channel": 1.5}])
        with self.assertRaises(ConfigError) as caught:
            config(first, second, boiler=BOILER, timezone="localtime")
        self.assertCountEqual(
            [line.split(":")[0] for line in str(caught.exception).splitlines()],
            [
                "timezone",
                "zones[0].hysterisis",
                "zones[0].min_on",
                "zones[0].floor",
                "zones[0].floor.max",
                "zones[1].name",
                "zones[1].relay",
                "zones[1].relay_timer",
                "zones[1].sensors[0].channel",
            ],
        )

    def test_zone_wins_over_defaults(self) -> None:
        house = config(zone("a", relay_timer="1.1m"), zone("b"))
        self.assertEqual([item.settings.relay_timer for item in house.zones], [66_000, 12_000])
