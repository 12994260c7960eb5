"""Readings, control, targets and limits (sections B to E)."""

import json
from datetime import datetime
from unittest import TestCase

from heating import state_file
from heating.config.model import Slot
from heating.schedule import scheduled_target

from .house import House, config, zone


def room(**settings: object) -> House:
    return House(config(zone("a", **settings)))


class ZoneTest(TestCase):
    def expect(self, house: House, *steps: tuple[float, bool, str]) -> None:
        for reading, on, reason in steps:
            house.send("t/a", reading)
            self.assertEqual(("a" in house.on(), house.status()["reason"]), (on, reason), reading)

    def test_hysteresis(self) -> None:
        self.expect(
            room(),
            (19.71, False, "satisfied"),
            (19.704, True, "demand"),
            (20.29, True, "demand"),
            (20.3, False, "satisfied"),
            (19.8, False, "satisfied"),
        )

    def test_upper_limit(self) -> None:
        self.expect(
            room(max_temperature=24, target=28, min_on="5m"),
            (24, True, "demand"),
            (24.1, False, "over_temperature"),
            (23.1, False, "over_temperature"),
            (23, True, "demand"),
        )

    def test_frost_beats_mode_off(self) -> None:
        house = room()
        house.send("heating/a/set/mode", " off\n")
        self.expect(house, (5, False, "mode_off"), (4.9, True, "frost"), (5.9, True, "frost"))
        self.expect(house, (6, False, "mode_off"))

    def test_minimum_times_hold_before_the_confirmation(self) -> None:
        house = room(min_on="5s", relay_timer="2s")
        house.send("t/a", 18, 22)
        house.run(6)
        (start, _), (end, _) = house.devices["a"].switches
        self.assertAlmostEqual(end - start, 5, delta=0.11)
        house = room(min_off="5s")
        house.send("t/a", 18, 22, 18)
        house.run(4.8)
        self.assertEqual((house.on(), house.status()["reason"]), (set(), "min_off"))
        house.run(0.4)
        self.assertEqual(house.on(), {"a"})

    def test_bad_readings_are_ignored(self) -> None:
        house = room(stale_after="2s")
        house.send("t/a", 17, retained=True)
        self.assertIsNone(house.status()["temperature"])
        house.send("t/a", 21, "", "NaN", '"18"', "1e999", "true", "[" * 99999, b"\xff", 0, 1e308)
        self.assertEqual(house.status()["temperature"], 21)
        self.assertEqual(house.status()["faults"], ["sensor_implausible"])
        house.run(2.1)
        self.assertIn("sensor_stale", house.status()["faults"])

    def test_lasting_jump(self) -> None:
        house = room(jump_confirm="1s")
        house.send("t/a", 21, 8, 8)
        house.run(1.1)
        self.expect(house, (8, True, "demand"))

    def test_fallback(self) -> None:
        house = room(fallback_duty=0.5, fallback_period="2s")
        house.run(3)
        self.assertEqual([round(at) for at, _ in house.devices["a"].switches], [0, 1, 2, 3])

    def test_longest_run(self) -> None:
        house = room(max_on="2s", max_on_rest="1s", min_on="5m")
        house.send("t/a", 18)
        house.run(2.2)
        self.assertEqual((house.on(), house.status()["faults"]), (set(), ["max_on"]))
        house.run(1)
        self.assertEqual(house.on(), {"a"})

    def test_overrides(self) -> None:
        house = room()
        house.send("heating/a/set/override", '{"target": 22, "duration": "1s"}')
        house.send("heating/a/set/override", '{"target": 23, "duration": null}')
        house.send("heating/a/set/target", 4.9, 31, "NaN", "")
        house.send("heating/a/set/target", 25, retained=True)
        self.assertEqual(house.status()["target"], 22)
        house.run(1)
        self.assertEqual((house.status()["target"], house.status()["override"]), (20, None))

    def test_slot_over_midnight(self) -> None:
        slots = [Slot(frozenset({6}), 22 * 60, 2 * 60, 2100)]
        self.assertIsNone(scheduled_target(slots, datetime(2026, 3, 1, 1)))
        self.assertEqual(scheduled_target(slots, datetime(2026, 3, 2, 1, 59)), 2100)
        self.assertIsNone(scheduled_target(slots, datetime(2026, 3, 2, 2)))

    def test_stored_readings_keep_their_age(self) -> None:
        first, second = room(), room(stale_after="10s")
        first.send("t/a", 18)
        stored = state_file.snapshot(first.controller.zones)
        stored["zones"]["a"].update(mode=[], override={"target": 99, "until_ms": 2e12})
        second.run(8)
        state_file.restore(second.controller.zones, json.dumps(stored).encode())
        second.run(1)
        self.assertEqual((second.on(), second.status()["target"]), ({"a"}, 20))
        second.run(1.2)
        self.assertEqual(second.on(), set())
