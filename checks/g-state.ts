import { between, check, REACTION_MS } from "heating-harness/checks";
import { HOUR_MS, savedReading, savedState, THREE_ROOMS, TWO_ROOMS } from "./support.ts";

check(
  "override-and-mode-survive-a-kill",
  ["G7.AC1", "G7.AC2", "G11.AC2"],
  { config: { zones: TWO_ROOMS }, expectedSeconds: 2 },
  async ({ bathroom, kitchen, controller, stateFile }) => {
    await bathroom.isTold("override", { target: 15, duration: "1h" });
    await kitchen.isTold("mode", "off");
    await bathroom.shows({ target: 15 });
    const override = { target: 15, until_ms: bathroom.state?.override?.until_ms };
    await stateFile.holds({ zones: { bathroom: { override: { target: 15 } }, kitchen: { mode: "off" } } });
    await controller.isKilled();
    await controller.starts();
    await bathroom.relay.staysOff(async () => {
      await Promise.all([bathroom.sensor.reports(18), kitchen.sensor.reports(18)]);
      await bathroom.shows({ temperature: 18, target: 15, heating: false, override });
      await kitchen.shows({ temperature: 18, mode: "off", heating: false });
    });
  },
);

check(
  "reading-survives-a-kill-with-its-age",
  ["G8.AC1"],
  { coveredByCorpus: true, config: { defaults: { stale_after: "1h" } }, expectedSeconds: 4 },
  async ({ bathroom, controller, stateFile }) => {
    const staleAt = (await controller.unixMsAt(await bathroom.sensor.reports(18))) + HOUR_MS;
    await stateFile.holds({ zones: { bathroom: savedReading(1, 18, between(0, staleAt)) } });
    await controller.isKilled();
    await bathroom.relay.isSwitchedByHand("off");
    const online = await controller.starts({ clock: { reaches: staleAt - 1200, rate: 1 } });
    await bathroom.heats({ by: online + 2000 });
    await bathroom.stopsHeating({ at: controller.momentOf(staleAt) });
  },
);

check(
  "state-file-has-the-fixed-format",
  ["G9", "G9.AC1"],
  {
    config: {
      zones: {
        bathroom: {
          sensors: [
            { shelly: "shellyhtg3-0001", channel: 0 },
            { topic: "sensors/bare" },
            { topic: "sensors/json", field: "celsius" },
          ],
        },
      },
    },
  },
  async ({ bathroom, controller, commands, stateFile, config, graceMs, expect }) => {
    const about = async (moment: number, laterMs = 0) => {
      const unixMs = (await controller.unixMsAt(moment)) + laterMs;
      return between(unixMs - graceMs, unixMs + REACTION_MS + graceMs);
    };
    const readings = {
      "shelly:shellyhtg3-0001:0": { value: 18.5, at_ms: await about(await bathroom.sensor.reports(18.5)) },
      "topic:sensors/bare": { value: 19, at_ms: await about(await bathroom.secondSensor.reports(19)) },
      "topic:sensors/json#celsius": { value: 21, at_ms: await about(await bathroom.sensorAt(2).reports(21)) },
    };
    await stateFile.holds({ version: 1, zones: { bathroom: { mode: "auto", override: null, readings } } });

    // A hard link to the present file shows whether it is later written in place or replaced.
    const link = `${config.state_dir}/../earlier.json`;
    await commands.shell(`for try in 1 2 3; do ln '${stateFile.path}' '${link}' && exit; done; exit 1`);
    const until_ms = await about(await bathroom.isTold("override", { target: 15, duration: "1h" }), HOUR_MS);
    await bathroom.isTold("mode", "away");
    await stateFile.holds({
      version: 1,
      zones: { bathroom: { mode: "away", override: { target: 15, until_ms }, readings } },
    });
    const inPlace = (await commands.shell(`if [ '${stateFile.path}' -ef '${link}' ]; then echo same; fi`)) !== "";
    expect("the file is replaced in one step", !inPlace, inPlace ? "it was written in place" : "it was");
  },
);

check(
  "state-of-another-controller-is-taken-over",
  ["G9.AC2", "G7.AC3", "G8", "G8.AC2", "F7.AC1"],
  { config: { zones: THREE_ROOMS }, startsItself: true },
  async ({ bathroom, controller, stateFile, now }) => {
    const nowMs = await controller.unixMsAt(now());
    const override = { target: 23, until_ms: nowMs + HOUR_MS };
    const saved = savedState({
      bathroom: { ...savedReading(1, 21, nowMs - 140 * 60_000), mode: "away", override, colour: "blue" },
      kitchen: { ...savedReading(2, 18, nowMs - 151 * 60_000), override: { target: 25, until_ms: nowMs - 1000 } },
      bedroom: savedReading(3, 18, nowMs + HOUR_MS),
      attic: savedReading(4, 18, nowMs),
    });
    await stateFile.isReplacedBy({ ...saved, written_by: "another controller" });
    const online = await controller.starts();
    await controller.shows({
      bathroom: { temperature: 21, mode: "away", target: 23, override },
      kitchen: { temperature: null, target: 20, override: null },
      bedroom: { temperature: null },
    });
    await bathroom.heats({ by: online + 2000 });
  },
);

check(
  "damaged-state-file-counts-as-missing",
  ["G10.AC1"],
  { startsItself: true, expectedSeconds: 3 },
  async ({ bathroom, controller, stateFile }) => {
    const off = { bathroom: { mode: "off" } };
    const damaged = [
      "",
      JSON.stringify(savedState(off)).slice(0, -9),
      Buffer.from([0xff, 0, 0xfe, 0x80]),
      savedState(off, 2),
    ];
    for (const content of damaged) {
      await stateFile.isReplacedBy(content);
      await controller.starts();
      await bathroom.shows({ mode: "auto", temperature: null });
      await bathroom.sensor.reports(18);
      await bathroom.heats();
      await stateFile.holds({
        version: 1,
        zones: { bathroom: { mode: "auto", readings: { "shelly:shellyhtg3-0001:0": { value: 18 } } } },
      });
      await controller.isKilled();
      await bathroom.relay.isSwitchedByHand("off");
    }
  },
);

check(
  "invalid-stored-values-are-not-used",
  ["G10", "G10.AC2"],
  { config: { zones: THREE_ROOMS }, startsItself: true },
  async ({ bathroom, controller, stateFile, now }) => {
    const nowMs = await controller.unixMsAt(now());
    await stateFile.isReplacedBy(
      savedState({
        bathroom: { ...savedReading(1, 85, nowMs), override: { target: 99, until_ms: nowMs + HOUR_MS } },
        kitchen: { ...savedReading(2, "18", nowMs), override: { target: "warm", until_ms: nowMs + HOUR_MS } },
        bedroom: { ...savedReading(3, null, nowMs), mode: "sauna" },
      }),
    );
    await controller.starts();
    const blank = { temperature: null, target: 20, override: null, mode: "auto" };
    await controller.shows({ bathroom: blank, kitchen: blank, bedroom: blank });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
  },
);

check(
  "unwritable-state-file-does-no-harm",
  ["G12"],
  async ({ bathroom, commands, stateFile, output, step, eventually }) => {
    const { path } = stateFile;
    await bathroom.sensor.reports(22);
    await stateFile.holds({ zones: { bathroom: { readings: { "shelly:shellyhtg3-0001:0": { value: 22 } } } } });
    const printed = output.text.length;
    await step("a folder takes the state file's place", () =>
      commands.shell(`until mkdir '${path}'; do rm -f '${path}'; done; mkdir '${path}/full'`),
    );
    await bathroom.sensor.reports(23);
    await eventually("the failed write is logged", () => output.text.length > printed);
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await step("the folder is removed", () => commands.shell(`rm -rf '${path}'`));
    await bathroom.isTold("mode", "away");
    await stateFile.holds({ zones: { bathroom: { mode: "away" } } });
  },
);
