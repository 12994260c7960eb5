import unittest

from tests.bench import Bench, config, zone


class ZoneTest(unittest.TestCase):
    def test_hysteresis_is_exact_in_hundredths(self) -> None:
        bench = Bench(config(zone("a")))
        for reading, heats in ((19.71, False), (19.704, True), (20.29, True), (20.3, False)):
            bench.send("t/a", reading)
            self.assertEqual(bench["a"].output, heats, reading)

    def test_min_on_outlasts_the_relay_timer(self) -> None:
        bench = Bench(config(zone("a", min_on="20s")))
        bench.send("t/a", 18)
        bench.send("t/a", 22)
        bench.wait(19.9)
        self.assertEqual((bench["a"].output, bench.status()["reason"]), (True, "min_on"))
        bench.wait(0.2)
        self.assertEqual(bench["a"].sets[-1], {"id": 0, "on": False})

    def test_stale_sensor_starts_the_fallback(self) -> None:
        bench = Bench(config(zone("a", stale_after="1s", fallback_duty=0.5, fallback_period="2s")))
        bench.send("t/a", 22)
        for seconds, heats in ((0.5, False), (1, True), (1, False), (1, True)):
            bench.wait(seconds)
            self.assertEqual(bench["a"].output, heats)

    def test_frost_wins_over_mode_off(self) -> None:
        bench = Bench(config(zone("a")))
        bench.send("heating/a/set/mode", "off")
        for reading, heats in ((5, False), (4.9, True), (5.9, True), (6, False)):
            bench.send("t/a", reading)
            self.assertEqual(bench["a"].output, heats, reading)

    def test_override_wins_over_a_slot_until_it_expires(self) -> None:
        slot = {"days": ["sun"], "from": "22:00", "to": "13:00", "target": 17}
        bench = Bench(config(zone("a", schedule=[slot])))
        bench.send("heating/a/set/override", {"target": 22, "duration": "1s"})
        for junk in ("NaN", "31", '"21"', ""):
            bench.send("heating/a/set/target", junk)
        self.assertEqual(bench.status()["target"], 22)
        bench.wait(1)
        self.assertEqual(bench.status()["target"], 17)

    def test_window_waits_and_goes_stale(self) -> None:
        window = {"topic": "w", "delay": "1s", "stale_after": "3s"}
        bench = Bench(config(zone("a", windows=[window])))
        bench.send("t/a", 18)
        bench.send("w", "open")
        self.assertTrue(bench["a"].output)
        bench.wait(2)
        self.assertFalse(bench["a"].output)
        bench.send("w", "open", retained=True)
        bench.wait(1)
        self.assertEqual((bench["a"].output, bench.status()["faults"]), (True, ["window_stale"]))

    def test_floor_trusts_rises_only(self) -> None:
        bench = Bench(config(zone("a", floor={"topic": "f", "max": 27})))
        bench.send("t/a", 3)
        self.assertEqual(bench.status()["reason"], "no_floor_temperature")
        for floor, reason in ((20, "frost"), (35, "floor_limit"), (0, "floor_limit")):
            bench.send("f", floor)
            self.assertEqual(bench.status()["reason"], reason)
