import unittest

from tests.bench import BOILER, Bench, Switch, config, zone


def burning(**boiler: str) -> Bench:
    bench = Bench(config(zone("a"), zone("b"), boiler={**BOILER, **boiler}))
    bench.send("t/a", 18)
    bench.wait(3.1)
    return bench


class BoilerTest(unittest.TestCase):
    def assert_on(self, bench: Bench, *prefixes: str) -> None:
        on = {prefix for prefix, switch in bench.switches.items() if switch.output}
        self.assertEqual(on, set(prefixes))

    def test_hand_over_to_a_valve_that_is_not_ready(self) -> None:
        bench = burning()
        self.assert_on(bench, "a", "boiler")
        bench.send("t/b", 18)
        bench.send("t/a", 22)
        for seconds, on in ((1.9, ["a", "b"]), (0.2, ["b"]), (1, ["b", "boiler"])):
            bench.wait(seconds)
            self.assert_on(bench, *on)

    def test_its_timer_always_ends_an_overrun_before_the_valves(self) -> None:
        bench = burning()
        for _ in range(300):
            bench.wait(0.1)
            self.assert_on(bench, "a", "boiler")
            self.assertLessEqual(bench["boiler"].flips_at + 2000, bench["a"].flips_at)

    def test_min_on_yields_to_anything_but_hysteresis(self) -> None:
        bench = burning(min_on="1m")
        bench.send("t/a", 22)
        bench.wait(10)
        self.assert_on(bench, "a", "boiler")
        bench.send("heating/a/set/mode", "off")
        self.assert_on(bench, "a")

    def test_losing_the_last_valve_stops_it(self) -> None:
        bench = burning(min_on="1m")
        bench.send("a/online", "false")
        self.assertFalse(bench["boiler"].output)

    def test_valve_found_on_waits_for_the_boiler_but_direct_heat_does_not(self) -> None:
        house = config(zone("a"), zone("d", boiler=False), boiler=BOILER)
        bench = Bench(house, a=Switch(True), d=Switch(True), boiler=Switch(True, silent=True))
        bench.wait(5)
        self.assert_on(bench, "a", "boiler")
        bench["boiler"].silent = False
        bench.wait(1.9)
        self.assert_on(bench, "a")
        bench.wait(2)
        self.assert_on(bench)

    def test_inverted_valve_is_opened_with_the_timer(self) -> None:
        relay = {"shelly": "a", "channel": 0, "inverted": True}
        bench = Bench(config(zone("a", relay=relay), boiler=BOILER))
        bench.send("t/a", 18)
        expected = [{"id": 0, "on": True}, {"id": 0, "on": False, "toggle_after": 12}]
        self.assertEqual(bench["a"].sets, expected)

    def test_stop_waits_out_the_overrun(self) -> None:
        bench = burning(min_on="1m")
        bench.core.stop(bench.now)
        bench.wait(1.9)
        self.assert_on(bench, "a")
        self.assertFalse(bench.core.finished)
        bench.wait(0.3)
        self.assert_on(bench)
        self.assertTrue(bench.core.finished)
