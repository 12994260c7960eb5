import { check } from "heating-harness/checks";
import { HOUR_MS, notification, TWO_ROOMS, whileRepeating } from "./support.ts";

const SOON_STALE = { defaults: { stale_after: "1500ms" } };

check(
  "silent-sensor-goes-stale",
  ["B5.AC1", "C6.AC2"],
  {
    verification: "When its sensor falls silent a zone goes off, and it resumes on the next reading.",
    config: { defaults: { ...SOON_STALE.defaults, min_on: "5m" } },
    expectedSeconds: 2,
  },
  async ({ bathroom }) => {
    const read = await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.stopsHeating({ at: read + 1500 });
    await bathroom.shows({ temperature: null, reason: "no_temperature", faults: ["no_temperature", "sensor_stale"] });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.shows({ faults: [] });
  },
);

check(
  "repeated-value-keeps-a-sensor-fresh",
  ["B5.AC2"],
  { coveredByCorpus: true, config: SOON_STALE, expectedSeconds: 3 },
  async (scene) => {
    const { bathroom } = scene;
    const read = await bathroom.sensor.reports(18);
    await bathroom.heats();
    // The repeats end before the first reading would go stale, because a later one would hide that it had.
    await bathroom.keeps({ temperature: 18, faults: [] }, async () => {
      await whileRepeating(scene, () => bathroom.sensor.reports(18), scene.at(read + 1200));
      await bathroom.sensor.reports(18);
    });
  },
);

check(
  "each-sensor-goes-stale-at-its-own-time",
  ["B5.AC3", "B4.AC2", "B3"],
  {
    config: {
      defaults: { stale_after: "3s" },
      zones: {
        bathroom: {
          sensors: [
            { shelly: "shellyhtg3-0001", channel: 0, stale_after: "1200ms" },
            { shelly: "shellyhtg3-0002", channel: 0 },
          ],
        },
        kitchen: { sensors: [{ topic: "kitchen", stale_after: "1200ms" }], stale_after: "1h" },
        bedroom: { sensors: [{ topic: "bedroom", stale_after: "1h" }], stale_after: "1200ms" },
      },
    },
    expectedSeconds: 4,
  },
  async ({ bathroom, kitchen, bedroom }) => {
    for (const { sensor } of [kitchen, bedroom]) await sensor.reports(21);
    const first = await bathroom.sensor.reports(23);
    const second = await bathroom.secondSensor.reports(18);
    await bathroom.shows({ temperature: 20.5 });
    await bathroom.shows({ temperature: 18, faults: ["sensor_stale"] }, { at: first + 1200 });
    await bathroom.heats();
    await bathroom.shows({ temperature: null }, { at: second + 3000 });
    // This reading is accepted at once, because a stale sensor has no value to jump from.
    await bathroom.secondSensor.reports(7);
    await bathroom.shows({ temperature: 7 });
    // A sensor's own limit also decides whether it has such a value.
    for (const { sensor } of [bedroom, kitchen]) await sensor.reports(7);
    await kitchen.shows({ temperature: 7 });
    await bedroom.keeps({ temperature: 21 });
  },
);

check(
  "age-counts-from-receipt",
  ["B6"],
  { coveredByCorpus: true, config: { ...SOON_STALE, zones: TWO_ROOMS }, expectedSeconds: 2 },
  async ({ bathroom, kitchen, broker }) => {
    const reading = (sensor: number, tC: number, offsetMs: number) =>
      broker.carries(
        `shellyhtg3-000${sensor}/events/rpc`,
        notification({ ts: (Date.now() + offsetMs) / 1000, "temperature:0": { tC } }),
      );
    await reading(1, 22, 0);
    const past = await reading(1, 18, -3 * HOUR_MS);
    const future = await reading(2, 18, 3 * HOUR_MS);
    await Promise.all([bathroom.heats(), kitchen.heats()]);
    await Promise.all([bathroom.stopsHeating({ at: past + 1500 }), kitchen.stopsHeating({ at: future + 1500 })]);
  },
);

check(
  "retained-reading-is-ignored",
  ["B8"],
  {
    coveredByCorpus: true,
    config: {
      zones: { bathroom: { sensors: [{ topic: "sensors/bathroom" }, { shelly: "shellyhtg3-0001", channel: 0 }] } },
    },
    startsItself: true,
  },
  async ({ bathroom, broker, controller }) => {
    await bathroom.sensor.sends("17", { retain: true });
    await broker.carries("shellyhtg3-0001/status/temperature:0", { id: 0, tC: 17 }, { retain: true });
    await broker.carries("shellyhtg3-0001/events/rpc", notification({ "temperature:0": { tC: 17 } }), { retain: true });
    await controller.starts();
    const shown = await bathroom.shows({ temperature: null, heating: false });
    await bathroom.keeps({ temperature: null, heating: false }, { until: shown + 1000 });
    await bathroom.sensor.sends("17");
    await bathroom.heats();
  },
);
