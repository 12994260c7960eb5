import { between, check } from "heating-harness/checks";
import { conflictTrials } from "./configs/conflicts.ts";
import { invalidSectionsTrial, invalidValueTrials, startTrial, unknownKeysTrial } from "./configs/invalid-values.ts";
import { atEnd, SETTINGS } from "./configs/keys.ts";
import { missingKeyTrials } from "./configs/missing-keys.ts";
import { expectRefusals } from "./configs/refusals.ts";
import { configOf, stepAt } from "./configs/steps.ts";
import { plainZone, validConfigs } from "./configs/valid.ts";
import { expectNone, HOUR_MS } from "./support.ts";

const VALIDATE = { needs: ["validate"] } as const;

check("valid-configs-are-accepted", ["F1.AC1", "F3.AC1"], { ...VALIDATE, expectedSeconds: 2 }, async (scene) => {
  const { commands, traffic } = scene;
  for (const { about, config } of validConfigs(scene)) {
    await commands.validateAccepts(config, `a valid config with ${about} (F1.AC1)`);
  }
  // A Validate that accepts everything must not pass.
  await expectRefusals(scene, "validate", [invalidSectionsTrial(scene)], 0);
  expectNone(scene, "Validate uses no broker", [...traffic.published, ...traffic.subscriptions]);
});

check(
  "every-invalid-value-is-reported",
  ["F1", "F1.AC2"],
  {
    ...VALIDATE,
    expectedSeconds: 3,
    verification: "Every invalid value in a config is reported by its key's name, all at once.",
  },
  (scene) => expectRefusals(scene, "validate", invalidValueTrials(scene), 1),
);

check("missing-keys-are-reported", ["F1.AC3"], VALIDATE, (scene) =>
  expectRefusals(scene, "validate", missingKeyTrials(scene), 1),
);

check("unknown-keys-are-reported", ["F2"], VALIDATE, (scene) =>
  expectRefusals(scene, "validate", [unknownKeysTrial(scene)], 0),
);

check("conflicting-keys-are-reported", ["F3", "F4"], { ...VALIDATE, expectedSeconds: 2 }, (scene) =>
  expectRefusals(scene, "validate", conflictTrials(scene), 2),
);

check(
  "start-refuses-an-invalid-config",
  ["F5"],
  {
    startsItself: true,
    expectedSeconds: 2,
    config: { zones: { bathroom: atEnd(SETTINGS, 0), kitchen: atEnd(SETTINGS, 1) } },
  },
  async (scene) => {
    await expectRefusals(scene, "start", [startTrial(scene), scene.random.pick(conflictTrials(scene))], 1);
    expectNone(scene, "nothing is published", scene.traffic.published);
    // It refuses no more than Validate does: this config has every setting at both ends of its range.
    await scene.controller.starts();
  },
);

check(
  "unreadable-config-is-refused",
  ["F6"],
  { needs: ["validate", "start"], startsItself: true, expectedSeconds: 3 },
  async ({ commands, config }) => {
    await commands.validateAccepts(config);
    for (const file of [null, "", "zones: [unclosed", "- a\n- list\n"]) await commands.validateReports(file, []);
    await commands.startReports(null, []);
  },
);

check(
  "defaults-apply",
  ["F7.AC1", "F7.AC3"],
  { config: { defaults: null, state_dir: "./kept/here" } },
  async ({ bathroom, controller, stateFile, expect }) => {
    await bathroom.sensor.reports(19.71);
    await bathroom.shows({ temperature: 19.71, heating: false });
    await bathroom.sensor.reports(19.7);
    await bathroom.heats();
    const wrong = bathroom.relay.requests.filter(({ on, timerS }) => on && timerS !== 900);
    expectNone({ expect }, "the timer is 15 minutes", wrong);
    await bathroom.sensor.reports(29.7);
    await bathroom.shows({ temperature: 29.7, reason: "min_on" });
    await bathroom.sensor.reports(30.1);
    await bathroom.shows({ reason: "over_temperature" });
    await bathroom.stopsHeating();
    await bathroom.sensor.reports(21);
    await bathroom.isTold("mode", "away");
    await bathroom.shows({ target: 12 });
    const due = (await controller.unixMsAt(await bathroom.isTold("target", 25))) + 2 * HOUR_MS;
    await bathroom.shows({ reason: "min_off", override: { until_ms: between(due - 5000, due + 5000) } });
    await stateFile.holds({ zones: { bathroom: { mode: "away" } } });
  },
);

check(
  "zone-setting-wins-over-defaults",
  ["F7.AC2"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { hysteresis: 2, min_on: "5m" },
      zones: { bathroom: { hysteresis: 0.5, min_on: "0s" }, kitchen: {} },
    },
  },
  async ({ bathroom, kitchen }) => {
    await Promise.all([bathroom.sensor.reports(19), kitchen.sensor.reports(19)]);
    await bathroom.heats();
    await kitchen.shows({ temperature: 19, heating: false });
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await Promise.all([bathroom.sensor.reports(23), kitchen.sensor.reports(23)]);
    await bathroom.stopsHeating();
    await kitchen.shows({ temperature: 23, reason: "min_on" });
  },
);

check(
  "zone-setting-of-zero-wins-too",
  ["F7.AC2"],
  { config: { defaults: { fallback_duty: 0.5 }, zones: { bathroom: { fallback_duty: 0 }, kitchen: {} } } },
  async ({ bathroom, kitchen, now }) => {
    await kitchen.heats({ by: now() + 2000 });
    await bathroom.shows({ heating: false, reason: "no_temperature" });
  },
);

check("messages-say-where", ["F8"], VALIDATE, async ({ commands, config, expect }) => {
  const steps = [stepAt("F8", ["zones", 0, "relay", "channel"], 1.5), stepAt("F8", ["zones", 1, "hysteresis"], -1)];
  const invalid = configOf({ valid: { ...config, zones: [0, 1].map(plainZone) }, steps });
  const lines = (await commands.validateReports(invalid, [])).printed.split("\n");
  const [first, second] = ["zones[0].relay.channel", "zones[1].hysteresis"];
  const alone = (path: string, other: string) => lines.some((line) => line.includes(path) && !line.includes(other));
  expect(`${first} and ${second} have a line each`, alone(first, second) && alone(second, first), lines.join(" / "));
  const trace = lines.filter((line) => /^\s+at .*:\d+|^Traceback |^goroutine \d|panicked at/.test(line));
  expectNone({ expect }, "there is no stack trace", trace);
});

check("malformed-clock-is-refused", ["F9"], { startsItself: true }, async ({ commands, config }) => {
  for (const HEATING_CLOCK of ["noon", "0,0,301"])
    await commands.startReports(config, ["HEATING_CLOCK"], { HEATING_CLOCK });
});
