import { check, including, without } from "heating-harness/checks";
import { SHARED, TWO_ROOMS, TWO_SENSORS, whileRepeating } from "./support.ts";

check(
  "null-reading-is-ignored",
  ["B1", "B1.AC1"],
  {
    verification: "A sensor that cannot read is not taken for 0 °C.",
    config: { defaults: { max_jump: 100 }, zones: { bathroom: TWO_SENSORS } },
  },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(21);
    await bathroom.secondSensor.reports(21);
    await bathroom.shows({ temperature: 21, heating: false });
    await bathroom.keeps({ temperature: 21, heating: false }, () => bathroom.sensor.failsToRead());
  },
);

// `max_jump` is raised, because a null that is taken for 0 would otherwise be ignored as a jump, hiding the fault.
const SOON_STALE_NO_JUMPS = { defaults: { stale_after: "1500ms", max_jump: 100 } };

check(
  "null-reading-is-no-sign-of-life",
  ["B1.AC2"],
  { coveredByCorpus: true, config: SOON_STALE_NO_JUMPS, expectedSeconds: 2 },
  async (scene) => {
    const { bathroom } = scene;
    const read = await bathroom.sensor.reports(18);
    await bathroom.heats();
    await whileRepeating(scene, () => bathroom.sensor.failsToRead(), bathroom.stopsHeating({ at: read + 1500 }));
  },
);

check(
  "only-a-number-is-a-reading",
  ["B1", "B1.AC3"],
  {
    config: {
      defaults: { max_jump: 100 },
      zones: {
        bathroom: {
          sensors: [
            { topic: "sensors/bare" },
            { topic: "sensors/json", field: "celsius" },
            { shelly: SHARED, channel: 0 },
          ],
        },
      },
    },
  },
  async ({ bathroom }) => {
    const [bare, json, shelly] = [bathroom.sensor, bathroom.secondSensor, bathroom.sensorAt(2)];
    for (const sensor of [bare, json, shelly]) await sensor.reports(21);
    await bathroom.shows({ temperature: 21 });
    await bathroom.keeps({ temperature: 21, faults: [] }, async () => {
      const texts = [
        "",
        " ",
        "NaN",
        "unavailable",
        '"18"',
        "18,5",
        "18 C",
        "0x12",
        "1_8",
        "Infinity",
        "1e999",
        "true",
        "null",
      ];
      for (const text of texts) await bare.sends(text);
      for (const text of ["{}", "18", '{"celsius": 1e999}']) await json.sends(text);
      for (const value of [null, "18", true, false, [18], { value: 18 }]) {
        await json.reports(value);
        await shelly.reports(value);
      }
    });
  },
);

check(
  "implausible-spike-is-ignored",
  ["B2.AC1", "B2.AC2"],
  { coveredByCorpus: true, config: { defaults: { max_jump: 100 }, zones: TWO_ROOMS } },
  async ({ bathroom, kitchen }) => {
    await bathroom.sensor.reports(21);
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await bathroom.shows({ temperature: 21 });
    const spikes = async () => {
      for (const [room, spike, normal] of [
        [bathroom, -99.5, 21],
        [bathroom, -30.1, 21],
        [kitchen, 85, 18],
        [kitchen, 50.1, 18],
      ] as const) {
        await room.sensor.reports(spike);
        await room.shows({ faults: ["sensor_implausible"] });
        await room.sensor.reports(normal);
        await room.shows({ faults: [] });
      }
    };
    await bathroom.keeps({ temperature: 21, faults: without("frost") }, () =>
      kitchen.keeps({ temperature: 18, faults: without("over_temperature") }, spikes),
    );
  },
);

check(
  "sensor-stuck-at-85-goes-stale",
  ["B2.AC3"],
  { coveredByCorpus: true, config: SOON_STALE_NO_JUMPS, expectedSeconds: 2 },
  async (scene) => {
    const { bathroom } = scene;
    const read = await bathroom.sensor.reports(18);
    await bathroom.heats();
    await whileRepeating(scene, () => bathroom.sensor.reports(85), bathroom.stopsHeating({ at: read + 1500 }));
    await bathroom.shows({ temperature: null, faults: ["no_temperature", "sensor_stale", "sensor_implausible"] });
  },
);

check(
  "fahrenheit-is-not-guessed",
  ["B2", "B2.AC4"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { max_jump: 100 },
      zones: { bathroom: { sensors: [{ topic: "shellies/ht/sensor/temperature" }] } },
    },
  },
  async ({ bathroom }) => {
    await bathroom.sensor.sends("62.6");
    await bathroom.shows({ temperature: null, heating: false, faults: including("sensor_implausible") });
    for (const temperature of [50, -30]) {
      await bathroom.sensor.reports(temperature);
      await bathroom.shows({ temperature, faults: without("sensor_implausible") });
    }
  },
);

check(
  "brief-jump-is-ignored",
  ["B3.AC1"],
  { coveredByCorpus: true, expectedSeconds: 2 },
  async ({ bathroom, beat }) => {
    await bathroom.sensor.reports(21);
    await bathroom.shows({ temperature: 21 });
    await bathroom.keeps({ temperature: 21, faults: [] }, async () => {
      await bathroom.sensor.reports(0);
      await beat();
      await bathroom.sensor.reports(0);
      await beat();
      await bathroom.sensor.reports(21);
    });
  },
);

check(
  "lasting-jump-is-accepted",
  ["B3", "B3.AC2", "B3.AC3"],
  { coveredByCorpus: true, config: { defaults: { jump_confirm: "500ms" }, zones: TWO_ROOMS }, expectedSeconds: 2 },
  async ({ bathroom, kitchen }) => {
    for (const temperature of [21, 0, 21]) await kitchen.sensor.reports(temperature);
    for (const temperature of [0, 10, 20]) {
      await bathroom.sensor.reports(temperature);
      await bathroom.shows({ temperature });
      await bathroom.heats();
    }
    const jumped = await bathroom.sensor.reports(8);
    await bathroom.keeps({ temperature: 20 }, { until: jumped + 1500 });
    await bathroom.sensor.reports(8);
    await bathroom.shows({ temperature: 8, heating: true });
    // This counts as a new jump, because the kitchen has had a reading accepted since its first one.
    for (const temperature of [0, 22]) await kitchen.sensor.reports(temperature);
    await kitchen.shows({ temperature: 22 });
    kitchen.neverShowed({ temperature: 0 });
  },
);

check(
  "further-jumps-do-not-restart-the-wait",
  ["B3"],
  { coveredByCorpus: true, config: { defaults: { jump_confirm: "1s" } }, expectedSeconds: 2 },
  async (scene) => {
    const { bathroom } = scene;
    await bathroom.sensor.reports(21);
    await bathroom.shows({ temperature: 21 });
    const jumped = await bathroom.sensor.reports(8);
    const accepted = bathroom.shows({ temperature: 8 }, { by: jumped + 3000 });
    await whileRepeating(scene, () => bathroom.sensor.reports(8), accepted);
  },
);

check(
  "temperature-is-the-mean",
  ["B4"],
  { coveredByCorpus: true, config: { zones: { bathroom: TWO_SENSORS } } },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(18);
    await bathroom.shows({ temperature: 18 });
    await bathroom.heats();
    await bathroom.secondSensor.reports(21);
    await bathroom.shows({ temperature: 19.5 });
    for (const reading of [21, 21, 23]) await bathroom.secondSensor.reports(reading);
    await bathroom.shows({ temperature: 20.5 });
    await bathroom.stopsHeating();
  },
);
