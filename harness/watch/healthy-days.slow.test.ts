import { setImmediate as nextTurn } from "node:timers/promises";
import FakeTimers from "@sinonjs/fake-timers";
import { expect, it } from "vitest";
import { Broker, Clock, House, ThermalModel } from "../../sim-devices/index.ts";
import { HOUR, MIDNIGHT, scratchFolder } from "../../test/support/scripted-traffic.ts";
import { sleep, VirtualController } from "../calibrate/virtual/controller.ts";
import { bundledReference, loadCore } from "../calibrate/virtual/core.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { LONGEST_SILENCE_MS } from "../judge/entries.ts";
import { probationOf } from "./probation.ts";
import { WatchRecorder } from "./recorder.ts";
import { readRecording } from "./recording.ts";

const END_MS = MIDNIGHT + 73 * HOUR;
/** Polls and the controller's ticks are most of the cost. A tick must come within its time to react, which is 6 s. */
const HOUSE = `${FIVE_ROOM_HOUSE}defaults: { poll_interval: 5m }\n`;
const TICK_MS = 5000;

it("the reference raises nothing in three days of five rooms, with a restart each day", {
  timeout: 900_000,
}, async () => {
  const core = loadCore(bundledReference());
  const { config, specConfig } = houseFileOf(HOUSE, "the house");
  const [recordingDir, lines, errors] = [scratchFolder(), [], []];
  const timers = FakeTimers.install({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
    now: MIDNIGHT,
  });
  const broker = await Broker.start();
  const house = new House(config, { endpoint: broker, clock: Clock.real() });
  const thermal = new ThermalModel(house, { seed: 1 });
  const recorder = new WatchRecorder({
    ...{ house: config, isModelled: false, alertAfterMs: 2000 },
    ...{ recordingDir, maxRecordingBytes: 2 ** 28, log: (line) => lines.push(line) },
  });
  recorder.take({ kind: "connected", atMs: MIDNIGHT });
  setInterval(() => recorder.take({ kind: "beat", atMs: Date.now() }), LONGEST_SILENCE_MS);
  let traffic = 0;
  broker.tap(({ kind, topic, payload }) => {
    traffic++;
    if (kind === "publish") recorder.take({ kind: "message", atMs: Date.now(), topic, payload: `${payload}` });
  });

  async function live() {
    const options = { core, broker, scenario: { house: specConfig }, disk: {}, network: { isUp: true }, delayMs: 0 };
    const start = () => new VirtualController({ ...options, tickMs: TICK_MS, onCrash: (error) => errors.push(error) });
    await house.start();
    await thermal.start();
    for (let day = 0; day < 3; day++) {
      const controller = start();
      await sleep(20 * HOUR);
      await controller.stop("SIGTERM");
      await sleep(4000);
    }
    start();
    await sleep(END_MS - Date.now());
  }
  let isOver = false;
  const living = live().finally(() => (isOver = true));
  try {
    while (!isOver) {
      // Time stands still until the broker has passed on all that it has.
      for (let quiet = 0, seen = traffic; quiet < 10; seen = traffic) {
        await nextTurn();
        quiet = seen === traffic ? quiet + 1 : 0;
      }
      timers.next();
    }
    await living;
  } finally {
    thermal.stop();
    timers.uninstall();
  }

  expect({ lines, errors }).toEqual({ lines: [], errors: [] });
  expect(probationOf(readRecording(recordingDir), config, { sinceMs: MIDNIGHT, nowMs: END_MS }).state).toBe("proven");
});
