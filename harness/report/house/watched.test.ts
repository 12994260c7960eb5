/** The history of what a real watcher has recorded. */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { HOUR, MINUTE, ScriptedTraffic } from "../../../test/support/scripted-traffic.ts";
import { historyOf } from "../../watch/history/history.ts";
import { recordedHouseOf } from "../../watch/history/recorded.ts";
import { scanFile } from "../../watch/history/scan.ts";
import { filesOf } from "../../watch/recording.ts";
import { historyJson } from "./data.ts";
import { outlineOf } from "./deploys.ts";
import { numberedEvents } from "./tables.ts";

const ROOMS = ["study", "hall", "broker"];
const HOUSE = `broker: { url: "mqtt://127.0.0.1:1" }
state_dir: ./state
boiler: { relay: { shelly: boiler, channel: 0 } }
zones:
${ROOMS.map((name, channel) => `  - { name: ${name}, target: ${channel < 2 ? 20 : 10}, sensors: [{ topic: sensors/study }], relay: { shelly: relays, channel: ${channel} } }`).join("\n")}
`;

function historyAfter(act) {
  const traffic = new ScriptedTraffic(HOUSE, { recipients: ["phone"] }).reads(20, HOUR);
  act(traffic);
  const events = filesOf(traffic.restarts().folder).flatMap((file) => scanFile(readFileSync(file), file));
  return historyOf({ recorded: recordedHouseOf(events, ROOMS), deploys: [], house: outlineOf(traffic.options.house) });
}

function losesBroker(traffic) {
  traffic.recorder.take({ kind: "lost", atMs: traffic.atMs, cause: "refused" });
  for (let minute = 1; minute <= 30; minute++) traffic.recorder.advance(traffic.atMs + minute * MINUTE);
  traffic.atMs += 30 * MINUTE;
  traffic.connects().reads(20, 10 * MINUTE);
}

it("dates an incident from when its trouble began, as its alert does", () => {
  expect(historyJson(historyAfter(losesBroker)).incidents).toEqual([
    {
      ...{ id: expect.any(String), kind: "broker-lost", subject: "broker", text: expect.stringContaining("refused") },
      ...{ from: "2026-01-05T01:00:00.000Z", to: "2026-01-05T01:31:00.000Z" },
    },
  ]);
});

it.each([
  ["a room's fault", (traffic) => traffic.hears("heating/hall/state", { faults: ["frost"] }).reads(20, HOUR), ["hall"]],
  ["rooms that stay cold together", (traffic) => traffic.reads(17, 3 * HOUR), ["study", "hall"]],
  ["the broker's loss, whatever the rooms are called", losesBroker, ROOMS],
])("marks %s in the rooms that it concerns", (_name, act, rooms) => {
  expect(numberedEvents(historyAfter(act)).map((event) => event.rooms)).toEqual([rooms]);
});
