import unittest

from tests.bench import Bench, config, zone


def trip(bench: Bench) -> None:
    bench["a"].output, bench["a"].errors = False, ["overpower"]
    bench["a"].sets.clear()
    bench.notify("a", "switch:0", output=False, errors=["overpower"])


class RelayTest(unittest.TestCase):
    def test_silent_relay_catches_up_and_delays_no_other(self) -> None:
        relays = [{"shelly": "a", "channel": 0}, {"shelly": "b", "channel": 0}]
        bench = Bench(config(zone("a", relay=relays)))
        bench["a"].silent = True
        bench.send("t/a", 18)
        self.assertTrue(bench["b"].output)
        bench.wait(2)
        self.assertEqual([item["relay"] for item in bench.status()["relays"]], ["unknown", "on"])
        bench["a"].silent = False
        bench.wait(2)
        self.assertEqual((bench.status()["relay"], bench.status()["faults"]), ("on", []))

    def test_poll_corrects_a_wall_switch(self) -> None:
        bench = Bench(config(zone("a", poll_interval="1s", min_on="5m")))
        bench["a"].output = True
        bench.wait(1)
        self.assertFalse(bench["a"].output)

    def test_each_pause_has_one_attempt_and_doubles(self) -> None:
        bench = Bench(config(zone("a"), trip_pause="1s"))
        bench.send("t/a", 18)
        trip(bench)
        for seconds, attempts in ((0.9, 0), (0.2, 1), (1.8, 1), (0.2, 2), (3.8, 2)):
            bench.wait(seconds)
            self.assertEqual(sum(request["on"] for request in bench["a"].sets), attempts)
        bench["a"].errors = []
        bench.wait(0.2)
        self.assertEqual((bench["a"].output, bench.status()["faults"]), (True, []))

    def test_pause_survives_a_restart_until_a_reset(self) -> None:
        first = Bench(config(zone("a")))
        first.send("t/a", 18)
        trip(first)
        second = Bench(config(zone("a")), first.core.snapshot())
        second.wait(1)
        self.assertEqual((second["a"].sets, second.status()["faults"]), ([], ["trip_overpower"]))
        second.send("heating/a/set/reset", "trip")
        self.assertTrue(second["a"].output)
