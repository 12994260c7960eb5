import unittest

from tests.bench import MONDAY_NOON, Bench, config, zone


class SensorTest(unittest.TestCase):
    def test_junk_and_retained_readings_are_ignored(self) -> None:
        bench = Bench(config(zone("a")))
        bench.send("t/a", 17, retained=True)
        for junk in ("", "true", "1e999", "9" * 400, "[" * 100_000, "85"):
            bench.send("t/a", junk)
        self.assertEqual(bench.status()["faults"], ["no_temperature", "sensor_implausible"])

    def test_jump_counts_only_when_it_lasts(self) -> None:
        bench = Bench(config(zone("a", jump_confirm="1s")))
        for reading in (21, 8, 8):
            bench.send("t/a", reading)
        bench.wait(1)
        self.assertEqual(bench.status()["temperature"], 21)
        bench.send("t/a", 8)
        self.assertEqual(bench.status()["temperature"], 8)

    def test_seen_time_and_offset_survive_a_restart(self) -> None:
        sensor = {"topic": "z", "path": ["p", 0], "seen_field": "seen", "offset": -0.4}
        house = config(zone("a", sensors=[sensor], stale_after="10s"))
        first = Bench(house)
        first.send("z", {"p": [20.1], "seen": "2027-01-11T12:59:54+01:00"})
        stored = first.core.snapshot()
        reading = {"value": 20.1, "at_ms": MONDAY_NOON - 6000}
        self.assertEqual(stored["zones"]["a"]["readings"], {"topic:z#/p/0": reading})
        second = Bench(house, stored)
        self.assertEqual(second.status()["temperature"], 19.7)
        second.wait(4)
        self.assertIsNone(second.status()["temperature"])

    def test_only_its_own_broadcasts_refresh_a_bluetooth_sensor(self) -> None:
        sensor = {"shelly": "g", "bthome": 202}
        bench = Bench(config(zone("a", sensors=[sensor], poll_interval="1s")))
        bench.results["BTHomeSensor.GetStatus"] = {"value": 18}
        bench.wait(2)
        for device, component, expected in ((201, None, None), (200, "bthomesensor:202", 18)):
            bench.results["BTHomeDevice.GetKnownObjects"] = {"objects": [{"component": component}]}
            for stamp in (1, 2):
                bench.notify("g", f"bthomedevice:{device}", last_updated_ts=stamp)
            self.assertEqual(bench.status()["temperature"], expected)
