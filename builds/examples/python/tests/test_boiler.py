"""The boiler (section H)."""

from unittest import TestCase

from .house import House, config, zone


def make(found_on: tuple[str, ...] = (), **extra: str) -> House:
    relay = {"shelly": "boiler", "channel": 0}
    times = {"valve_travel": "1s", "overrun": "2s", "min_on": "0s", "min_off": "0s", **extra}
    zones = zone("a", relay_timer="6s", min_off="1s"), zone("b", relay_timer="60s")
    return House(config(*zones, boiler={"relay": relay, **times}), found_on)


def heating(**extra: str) -> House:
    house = make((), **extra)
    house.send("t/a", 18)
    house.run(1.2)
    return house


class BoilerTest(TestCase):
    def assert_overrun(self, house: House, *, exact: bool = True) -> None:
        self.assertEqual(house.on(), set())
        gap = house.switched_at("a") - house.switched_at("boiler")
        self.assertTrue(1.99 <= gap <= (2.2 if exact else 99), gap)

    def test_travel_and_overrun(self) -> None:
        house = heating()
        self.assertAlmostEqual(house.switched_at("boiler") - house.switched_at("a"), 1, delta=0.1)
        house.run(20)
        house.send("t/a", 22)
        house.run(3)
        self.assert_overrun(house)
        self.assertEqual(len(house.devices["boiler"].switches), 2)

    def test_handover(self) -> None:
        house = heating()
        house.send("t/b", 18)
        house.run(1.2)
        house.send("t/a", 22)
        self.assertEqual(house.on(), {"b", "boiler"})
        self.assertEqual(len(house.devices["boiler"].switches), 1)

    def test_min_on_binds_rule_5_only(self) -> None:
        house = heating(min_on="1m")
        house.send("t/a", 22)
        house.run(10)
        self.assertEqual(house.on(), {"a", "boiler"})
        house.send("w/a", "open")
        self.assertEqual(house.on(), {"a"})

    def test_losing_the_valve(self) -> None:
        house = heating(min_on="1m")
        house.send("a/online", "false")
        self.assertNotIn("boiler", house.on())

    def test_timers_after_a_kill(self) -> None:
        for ticks in range(0, 50, 3):
            house = heating()
            house.run(ticks * 0.05)
            house.alive = False
            house.run(7)
            self.assert_overrun(house, exact=False)

    def test_faulty_devices(self) -> None:
        for device, behaviour in (("a", "error"), ("a", "silent"), ("boiler", "silent")):
            house = heating()
            house.devices[device].behaviour = behaviour
            if device == "boiler":
                house.send("t/a", 22)
            house.run(70)
            self.assert_overrun(house, exact=False)

    def test_found_on(self) -> None:
        self.assertEqual(make(("a",)).on(), set())
        house = make(("a", "boiler"))
        house.run(2)
        self.assert_overrun(house)
        house.send("t/a", 18)
        self.assertEqual(house.on(), {"a"})

    def test_shutdown(self) -> None:
        house = heating(min_on="1m")
        house.controller.stop()
        house.run(1.9)
        self.assertFalse(house.controller.finished)
        house.run(0.3)
        self.assertTrue(house.controller.finished)
        self.assert_overrun(house)
