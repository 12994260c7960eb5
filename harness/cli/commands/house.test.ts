import { appendFileSync } from "node:fs";
import { expect, it } from "vitest";
import { HOUR, MIDNIGHT, MINUTE, ScriptedTraffic, SMALL_HOUSE } from "../../../test/support/scripted-traffic.ts";
import { presentState } from "../../watch/present.ts";
import { filesOf } from "../../watch/recording.ts";
import { houseResult } from "../views/house.ts";

const release = {
  id: "r",
  build: "ours",
  image: "sha256:ab",
  approval: "cd",
  house: { text: SMALL_HOUSE },
  sinceMs: MIDNIGHT,
};
const UP = { release: "r", running: true, restarts: 0 };
const ROOM = {
  name: "study",
  temperature: 20,
  target: 20,
  relay: "off",
  reason: "satisfied",
  mode: "auto",
  faults: [],
};

function shown(traffic, { room = {}, services = {}, nowMs = traffic.atMs, houseFile = undefined } = {}) {
  return houseResult({
    ...{ journal: { version: 1, current: release }, release, houseFile, nowMs },
    services: { controller: UP, companion: UP, watcher: UP, ...services },
    answer: { status: { zones: [{ ...ROOM, ...room }], boiler: null } },
    probation: { state: "soaking", reason: "" },
    present: presentState(traffic.entries, release.sinceMs, nowMs),
  });
}

const loses = (traffic) => traffic.recorder.take({ kind: "lost", atMs: traffic.atMs, cause: "refused" });

it.each([
  ["all is well", () => {}, {}, 0, /^✓ ours runs/],
  ["the copy of the recording ends in half a line", (t) => appendFileSync(filesOf(t.folder)[0], "{"), {}, 0, /^✓/],
  ["a room has just got hot", (t) => t.reads(36, 2 * MINUTE), {}, 0, /^! .*! study is too hot.*If this lasts/s],
  ["a room stays hot", (t) => t.reads(36, HOUR), {}, 1, /^✗ .*1 open incident.*✗ Since Mon 00:11: study is too hot/s],
  ["that is over", (t) => t.reads(36, HOUR).reads(20, HOUR), {}, 0, /^✓/],
  ["the controller is stopped", () => {}, { services: { controller: undefined } }, 1, /^✗ .*not working/],
  ["the controller has no broker", loses, { room: { faults: ["broker_disconnected"] } }, 1, /cannot reach the broker/],
  ["the watcher has no broker", loses, {}, 3, /^\? .*not listening to the broker: refused/s],
  ["the watcher is stopped", () => {}, { services: { watcher: { ...UP, running: false } } }, 3, /^\? .*not running/s],
  ["the watcher hangs", () => {}, { nowMs: MIDNIGHT + HOUR }, 3, /recorded nothing for 50 min/],
  ["house.yaml was edited", () => {}, { houseFile: { name: "house.yaml", differs: true } }, 0, /house.yaml differs/],
])("answers when %s", (_name, act, changes, exitCode, text) => {
  const traffic = new ScriptedTraffic().reads(20, 10 * MINUTE);
  act(traffic);
  expect(shown(traffic, changes)).toMatchObject({ exitCode, text: expect.stringMatching(text) });
});

it("shows a floor, each relay of a list, the features' codes in words, and any other code as it is", () => {
  const relays = [
    { shelly: "pro", channel: 0, relay: "on", faults: [] },
    { shelly: "pro", channel: 1, relay: "off", faults: ["trip_overpower"] },
  ];
  const room = { floor_temperature: 27.25, reason: "floor_limit", faults: ["window_stale", "no_price"], relays };
  const { text, json } = shown(new ScriptedTraffic(), { room });
  expect(text).toMatch(
    /NOW +FLOOR.*\nstudy +20.0 °C +27.3 °C .*floor at its limit +auto +an open window has fallen silent, no_price\n/,
  );
  expect(text).toMatch(/^- pro switch:0 +on\n- pro switch:1 +off +tripped by overpower$/m);
  expect(json.zones).toMatchObject([room]);
});

it("lists open incidents as JSON, and says that their alert has not got through", () => {
  const traffic = new ScriptedTraffic(SMALL_HOUSE, { recipients: ["ntfy"] }).reads(36, HOUR);
  expect(shown(traffic).json).toMatchObject({
    health: "trouble",
    incidents: [{ kind: "too-hot", subject: "study", since: "2026-01-05T00:01:00.000Z" }],
    warnings: [expect.stringContaining("has not reached ntfy")],
  });
  traffic.recorder.noteAlerted(traffic.recorder.waiting[0], true, traffic.atMs);
  expect(shown(traffic).json.warnings).toEqual([]);
});

it.each([
  [23, "until Mon 23:00"],
  [7 * 24, "until Mon 2026-01-12 00:00"],
])("shows an override that ends in %i hours as %s", (hours, text) => {
  const room = { override: { target: 20, until_ms: MIDNIGHT + hours * HOUR } };
  expect(shown(new ScriptedTraffic(), { room }).text).toContain(text);
});
