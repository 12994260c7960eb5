"""Relays and Shelly sensors (sections A, E and G)."""

from unittest import TestCase

from .house import House, config, zone


class DeviceTest(TestCase):
    def test_one_lost_request_causes_no_break(self) -> None:
        house = House(config(zone("a", relay_timer="2s")))
        house.send("t/a", 18)
        house.devices["a"].lose = 1
        for _ in range(100):
            house.run(0.05)
            self.assertEqual((house.on(), house.status()["relay"]), ({"a"}, "on"))

    def test_silent_device_shows_on_all_its_relays(self) -> None:
        house = House(config(zone("a"), zone("b", relay={"shelly": "a", "channel": 1})))
        house.devices["a"].behaviour = "silent"
        house.send("t/a", 18)
        house.run(2.5)
        for index in (0, 1):
            self.assertEqual(house.status(index)["relay"], "unknown")
            self.assertIn("relay_unresponsive", house.status(index)["faults"])
        house.devices["a"].behaviour = "answer"
        house.run(1.2)
        self.assertEqual(house.status()["faults"], [])

    def test_errors_are_repeated_slowly(self) -> None:
        house = House(config(zone("a")))
        house.devices["a"].behaviour = "error"
        house.send("t/a", 18)
        house.run(5)
        self.assertEqual(house.status()["faults"], ["relay_unresponsive"])
        self.assertIn(len(house.devices["a"].requests), range(4, 9))

    def test_return_from_offline(self) -> None:
        house = House(config(zone("a", min_off="5m")))
        house.send("t/a", 18)
        house.devices["a"].output = False
        house.send("a/online", "false")
        self.assertEqual(house.status()["relay"], "offline")
        house.send("a/online", "true")
        self.assertEqual((house.on(), house.status()["faults"]), ({"a"}, []))

    def test_poll_corrects_an_unannounced_change(self) -> None:
        house = House(config(zone("a", poll_interval="1s")))
        house.devices["a"].output = True
        house.run(1)
        self.assertEqual(house.on(), set())

    def test_relay_found_on_starts_no_minimum_time(self) -> None:
        house = House(config(zone("a", min_on="5m", min_off="5m")), found_on=("a",))
        self.assertEqual(house.on(), set())
        house.send("t/a", 18)
        self.assertEqual(house.on(), {"a"})

    def test_shelly_sensors(self) -> None:
        house = House(config(zone("a", sensors=[{"shelly": "a", "channel": 100}])))
        self.assertEqual(house.status()["temperature"], 18.5)
        house.notify("a", {"temperature:100": {"tC": 21}, "temperature:101": {"tC": 15}})
        house.notify("a", {"temperature:100": {"tC": None}})
        self.assertEqual(house.status()["temperature"], 21)

    def test_nothing_is_replayed(self) -> None:
        house = House(config(zone("a", stale_after="1s")))
        house.send("t/a", 18)
        house.controller.disconnected()
        house.run(2)
        house.devices["a"].requests.clear()
        house.connect()
        self.assertFalse(any(r["params"].get("on") for r in house.devices["a"].requests))
        self.assertEqual(house.on(), set())

    def test_a_flood_is_not_passed_on(self) -> None:
        house = House(config(zone("a")))
        house.send("t/a", *[18, 22] * 1000)
        house.run(0.5)
        self.assertLess(len(house.published), 50)
        self.assertEqual(house.on(), set())
