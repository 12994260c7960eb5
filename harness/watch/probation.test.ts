import { describe, expect, test } from "vitest";
import {
  HOUR,
  MIDNIGHT,
  MINUTE,
  ScriptedTraffic,
  SMALL_HOUSE,
  scratchFolder,
} from "../../test/support/scripted-traffic.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { probationOf } from "./probation.ts";
import { readRecording } from "./recording.ts";

const WITH_BOILER = `${SMALL_HOUSE}boiler: { relay: { shelly: boiler, channel: 0 } }\n`;

describe("probation", () => {
  const stateOf = (traffic, sinceMs = MIDNIGHT) =>
    probationOf(readRecording(traffic.folder), traffic.options.house, { sinceMs, nowMs: traffic.atMs });
  function heats(traffic, hours) {
    for (let hour = 0; hour < hours; hour += 2) traffic.switches(false).reads(20, HOUR).switches(true).reads(20, HOUR);
    return traffic;
  }

  test("starts with nothing", () => {
    const answer = probationOf(readRecording(scratchFolder()), parseHouseConfig(SMALL_HOUSE), { sinceMs: 0, nowMs: 1 });
    expect(answer).toMatchObject({ state: "soaking", cleanHours: 0 });
  });

  test("takes 72 watched hours of this release, and only a breach undoes it", () => {
    const traffic = heats(new ScriptedTraffic(), 70).losesBroker(48 * HOUR);
    expect(stateOf(traffic)).toMatchObject({ state: "soaking", cleanHours: 70 });
    expect(stateOf(heats(traffic, 2))).toMatchObject({ state: "proven", cleanHours: 72, cycles: 34 });
    expect(stateOf(traffic, MIDNIGHT + HOUR).state).toBe("soaking");
    expect(stateOf(traffic.waits(4 * HOUR))).toMatchObject({ state: "proven", incidents: 1 });
    traffic.calls("relays", "Switch.Set", { id: 0, on: true });
    expect(stateOf(traffic)).toMatchObject({ state: "soaking", cleanHours: 0 });
  });

  test("is not passed by a house that never heats, or whose boiler never runs", () => {
    const idle = { state: "soaking", cleanHours: 74, cycles: 0 };
    expect(stateOf(new ScriptedTraffic().switches(false).reads(20, 74 * HOUR))).toMatchObject(idle);
    expect(stateOf(heats(new ScriptedTraffic(WITH_BOILER).switches(false, "boiler"), 74))).toMatchObject(idle);
  });

  test("counts no cycle that the relay's own timer ended", () => {
    const heated = () => new ScriptedTraffic().switches(false).switches(true).reads(20, MINUTE);
    const timedOut = { method: "NotifyStatus", params: { "switch:0": { output: false, source: "timer" } } };
    expect(stateOf(heated().switches(false)).cycles).toBe(1);
    expect(stateOf(heated().hears("relays/events/rpc", timedOut)).cycles).toBe(0);
  });

  test("counts no time with the controller offline or an incident open, and begins again after one", () => {
    const traffic = new ScriptedTraffic().reads(20, HOUR).hears("heating/availability", "offline");
    expect(stateOf(traffic.reads(20, 4 * MINUTE)).cleanHours).toBe(1);
    expect(stateOf(traffic.reads(20, HOUR))).toMatchObject({
      cleanHours: 0,
      reason: expect.stringContaining("offline"),
    });
    traffic.hears("heating/availability", "online").waits(9 * HOUR);
    expect(stateOf(traffic)).toMatchObject({ cleanHours: 0, reason: expect.stringContaining("sensors/study") });
    expect(stateOf(traffic.reads(20, HOUR + 2 * MINUTE)).cleanHours).toBe(1);
  });

  test("is not passed by a release that keeps an earlier one's breach open", () => {
    const traffic = new ScriptedTraffic();
    for (let count = 0; count < 20; count++)
      traffic.calls("relays", "Switch.Set", { id: 0, on: true }).reads(20, HOUR / 2);
    expect(stateOf(traffic, MIDNIGHT + HOUR)).toMatchObject({
      cleanHours: 2,
      reason: expect.stringContaining("waits on"),
    });
  });

  test("counts no trouble that is too short for an incident", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE, { alertAfterMs: 2 * HOUR });
    traffic.reads(20, HOUR).reads(36, HOUR).reads(20, HOUR);
    expect(stateOf(traffic)).toMatchObject({ cleanHours: 2, incidents: 0 });
  });
});
