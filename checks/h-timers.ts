import { check, EARLY_MS, type Zone } from "heating-harness/checks";
import { leadMs, startBoiler, withBoiler } from "./support.ts";

check(
  "boiler-timer-runs-out-first",
  ["H6.AC1", "H6.AC2"],
  {
    coveredByCorpus: true,
    config: withBoiler({ overrun: "1500ms" }, { defaults: { relay_timer: "6s" } }),
    expectedSeconds: 7,
  },
  async (scene) => {
    const { bathroom, boiler, throughout, graceMs } = scene;
    const on = await startBoiler(scene, bathroom);
    await throughout(
      "the boiler is on, with a timer that ends an overrun before the valve's,",
      () => boiler.isOn && leadMs(boiler, bathroom.relay) >= 1500 - EARLY_MS - graceMs,
      () =>
        `${boiler.seen()}, and the valve's timer ends ${Math.round(leadMs(boiler, bathroom.relay))} ms after its own`,
      { until: on + 5000 },
    );
  },
);

check(
  "boiler-timer-follows-the-remaining-valve",
  ["H6"],
  {
    config: withBoiler(
      { overrun: "10s" },
      { zones: { bathroom: { relay_timer: "1h" }, kitchen: { relay_timer: "1m" } } },
    ),
  },
  async (scene) => {
    const { zones, bathroom, kitchen, boiler, eventually, at, graceMs } = scene;
    await startBoiler(scene, bathroom);
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await bathroom.sensor.reports(22);
    const warm = await bathroom.shows({ heating: false });
    // Either valve may outlast the boiler, since the first may be held open until the boiler's timer is shortened.
    await at(warm + 500);
    const covers = ({ relay }: Zone) => relay.isOn && leadMs(boiler, relay) >= 10_000 - EARLY_MS - graceMs;
    await eventually("the boiler's timer ends an overrun before an open valve's", () => zones.some(covers));
  },
);

check(
  "boiler-stops-before-a-valve-that-cannot-be-renewed",
  ["H6"],
  { config: withBoiler({ overrun: "2s" }, { defaults: { relay_timer: "7s" } }), expectedSeconds: 8 },
  async (scene) => {
    const { bathroom, boiler, throughout, graceMs } = scene;
    await startBoiler(scene, bathroom);
    const refusing = await bathroom.relay.answersWithErrors("Switch.Set");
    await throughout(
      "the boiler is off, or its timer ends an overrun before the valve's,",
      () => !boiler.isOn || leadMs(boiler, bathroom.relay) >= 2000 - EARLY_MS - graceMs,
      () => `the valve's timer ends ${Math.round(leadMs(boiler, bathroom.relay))} ms after the boiler's`,
      { until: refusing + 6500 },
    );
  },
);
