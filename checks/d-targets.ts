import { between, check, type Moment, REACTION_MS, type Scene } from "heating-harness/checks";
import { ALL_DAY, HOUR_MS, TWO_ROOMS, WITH_WINDOW } from "./support.ts";

/** The `until_ms` of an override that was sent at a moment. */
async function expiry({ controller, graceMs }: Scene, sent: Moment, durationMs: number) {
  const dueMs = (await controller.unixMsAt(sent)) + durationMs;
  return between(dueMs - graceMs, dueMs + REACTION_MS + graceMs);
}

check(
  "target-in-force-follows-its-order",
  ["D1", "D6.AC2", "C1.AC3"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { away_target: 14 },
      zones: { bathroom: { target: 17, schedule: [{ ...ALL_DAY, target: 22 }] }, kitchen: { target: 23 } },
    },
  },
  async ({ bathroom, kitchen, controller }) => {
    await controller.shows({ bathroom: { target: 22 }, kitchen: { target: 23 } });
    await Promise.all([bathroom.sensor.reports(21), kitchen.sensor.reports(21)]);
    await Promise.all([bathroom.heats(), kitchen.heats()]);
    await bathroom.isTold("target", 16);
    await bathroom.shows({ target: 16 });
    await bathroom.stopsHeating();
    await bathroom.isTold("override", "clear");
    await bathroom.shows({ target: 22 });
    await bathroom.heats();

    await bathroom.isTold("target", 25);
    await bathroom.isTold("mode", "away");
    await kitchen.isTold("mode", "away");
    await controller.shows({ bathroom: { mode: "away", target: 25 }, kitchen: { mode: "away", target: 14 } });
    await bathroom.isTold("override", "clear");
    await bathroom.shows({ target: 14 });
    await bathroom.stopsHeating();
  },
);

check("override-is-set-and-expires", ["D4"], { config: { zones: TWO_ROOMS }, expectedSeconds: 5 }, async (scene) => {
  const { bathroom, kitchen } = scene;
  await bathroom.sensor.reports(21);
  await bathroom.shows({ temperature: 21 });
  const first = await bathroom.isTold("target", " 23.5\n");
  await bathroom.shows({
    target: 23.5,
    override: { target: 23.5, until_ms: await expiry(scene, first, 2 * HOUR_MS) },
  });
  await bathroom.heats();
  const second = await bathroom.isTold("override", { target: 24, duration: "1500ms", by: "a guest" });
  await bathroom.shows({ target: 24, override: { target: 24, until_ms: await expiry(scene, second, 1500) } });
  await bathroom.shows({ target: 20, override: null }, { at: second + 1500 });
  await bathroom.stopsHeating();
  const third = await bathroom.isTold("override", { target: 30 });
  await bathroom.shows({ override: { target: 30, until_ms: await expiry(scene, third, 2 * HOUR_MS) } });
  // A command replaces the override even if it is the same, or differs only in its duration.
  for (const [name, value, durationMs] of [
    ["override", { target: 30, duration: "3h" }, 3 * HOUR_MS],
    ["target", 30, 2 * HOUR_MS],
    ["target", 30, 2 * HOUR_MS],
    ["override", { target: 30 }, 2 * HOUR_MS],
  ] as const) {
    await scene.at(scene.now() + scene.graceMs + 200);
    const again = await bathroom.isTold(name, value);
    await bathroom.shows({ override: { target: 30, until_ms: await expiry(scene, again, durationMs) } });
  }
  await bathroom.isTold("override", "clear");
  await bathroom.shows({ target: 20, override: null });
  await kitchen.shows({ target: 20, override: null });
  for (const target of [23.5, 24, 30]) kitchen.neverShowed({ target });
});

check(
  "bad-target-is-refused",
  ["D5.AC1"],
  { verification: "A target that is not a number within bounds is refused, and the old one holds." },
  async ({ bathroom }) => {
    await bathroom.isTold("override", { target: 22, duration: "1h" });
    await bathroom.sensor.reports(21);
    await bathroom.heats();
    await bathroom.shows({ target: 22 });
    await bathroom.keeps(
      { target: 22, override: { target: 22, until_ms: bathroom.state?.override?.until_ms } },
      async () => {
        for (const text of [
          "NaN",
          '"warm"',
          "warm",
          "1e999",
          "",
          "4.9",
          "31",
          '"21"',
          "21,5",
          "21 C",
          "0x15",
          "true",
          "null",
        ]) {
          await bathroom.isTold("target", text);
        }
      },
    );
    await bathroom.isTold("target", 5);
    await bathroom.shows({ target: 5 });
    await bathroom.stopsHeating();
  },
);

check("bad-override-or-mode-is-refused", ["D5.AC2", "D5.AC3"], async ({ bathroom, broker }) => {
  await bathroom.isTold("override", { target: 22, duration: "1h" });
  await bathroom.isTold("mode", "away");
  await bathroom.shows({ target: 22, mode: "away" });
  const held = { target: 22, mode: "away", override: { target: 22, until_ms: bathroom.state?.override?.until_ms } };
  await bathroom.keeps(held, async () => {
    for (const target of ["23", null, "warm", true, 4.9, 31, undefined]) {
      await bathroom.isTold("override", { target, duration: "1h" });
    }
    for (const duration of [5, null, false, "", "5", "soon", "-1h", "0s", "199ms", "721h"]) {
      await bathroom.isTold("override", { target: 23, duration });
    }
    for (const text of ['{"target": 1e999}', '{"target": NaN}', "", "23"]) await bathroom.isTold("override", text);
    for (const mode of ["heat", "OFF", "", "null"]) await bathroom.isTold("mode", mode);
    await broker.carries("heating/cellar/set/target", "25");
    await broker.carries("heating/cellar/set/mode", "off");
  });
  await bathroom.isTold("mode", "auto");
  await bathroom.shows({ mode: "auto" });
});

check(
  "mode-off-stops-the-heating",
  ["D6"],
  { coveredByCorpus: true, config: { defaults: { min_on: "5m" } } },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.shows({ mode: "auto" });
    await bathroom.isTold("mode", "off");
    await bathroom.stopsHeating();
    await bathroom.keeps({ heating: false, mode: "off", reason: "mode_off" }, async () => {
      await bathroom.isTold("target", 25);
      await bathroom.shows({ target: 25 });
    });
    await bathroom.isTold("mode", "auto");
    await bathroom.heats();
    await bathroom.shows({ mode: "auto", target: 25 });
  },
);

check(
  "open-window-stops-the-heating",
  ["D7.AC1", "D7.AC2"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { min_on: "5m" },
      zones: { bathroom: { windows: [...WITH_WINDOW.windows, { topic: "contacts/door", open: 1, closed: 0 }] } },
    },
  },
  async ({ bathroom }) => {
    const door = bathroom.windowAt(1);
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.window.opens();
    await bathroom.stopsHeating();
    await bathroom.keeps({ heating: false, reason: "window_open" }, async () => {
      await door.sends(" 1\n");
      await bathroom.window.closes();
      await door.sends("unavailable");
    });
    await door.closes();
    await bathroom.heats();
  },
);

check(
  "retained-window-state-counts",
  ["D7.AC3"],
  {
    coveredByCorpus: true,
    config: {
      zones: { bathroom: { windows: [{ topic: "zigbee2mqtt/window", field: "contact", open: false, closed: true }] } },
    },
    startsItself: true,
  },
  async ({ bathroom, controller, beat }) => {
    await bathroom.window.opens({ retain: true });
    await controller.starts();
    await beat();
    await bathroom.sensor.reports(18);
    await bathroom.shows({ temperature: 18, heating: false, reason: "window_open" });
    await bathroom.window.sends('{"contact": "true", "battery": 90}');
    await bathroom.heats();
  },
);

check(
  "retained-command-is-ignored",
  ["D8"],
  { coveredByCorpus: true, startsItself: true },
  async ({ bathroom, controller }) => {
    await bathroom.isTold("target", 25, { retain: true });
    await bathroom.isTold("override", { target: 26 }, { retain: true });
    await bathroom.isTold("mode", "off", { retain: true });
    await controller.starts();
    const untouched = { target: 20, override: null, mode: "auto" };
    const shown = await bathroom.shows(untouched);
    await bathroom.keeps(untouched, { until: shown + REACTION_MS });
    await bathroom.isTold("target", 22);
    await bathroom.shows({ target: 22 });
  },
);

check("refusals-are-logged", ["D9"], async ({ bathroom, output }) => {
  await bathroom.isTold("target", "warm");
  await output.hasLineWith("heating/bathroom/set/target");
  await bathroom.isTold("mode", "sauna");
  await output.hasLineWith("heating/bathroom/set/mode");
});
