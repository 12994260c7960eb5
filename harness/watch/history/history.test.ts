import { describe, expect, test } from "vitest";
import { availability, header, linesOf, message, roomState } from "../../../test/support/recorded-house.ts";
import { historyOf } from "./history.ts";
import { recordedHouseOf } from "./recorded.ts";
import { scanFile } from "./scan.ts";

const HOUR = 3_600_000;
const [ON, OFF] = [{ relay: "on" }, { relay: "off" }];
const connected = (atMs) => ({ kind: "connected", atMs });
const lost = (atMs) => ({ kind: "lost", atMs, cause: "the connection closed" });
const beat = (atMs) => ({ kind: "beat", atMs });
const start = (atMs) => [connected(atMs), availability(atMs, "online", true)];
const beats = (fromMs, toMs) =>
  Array.from({ length: (toMs - fromMs) / 60_000 }, (_, n) => beat(fromMs + (n + 1) * 60_000));

/** Each file is a list of entries, in which a string is a line as it stands. */
function read(files, present = ["hall"]) {
  const textOf = (entries) =>
    entries.map((each) => (typeof each === "string" ? `${each}\n` : linesOf([each]))).join("");
  return recordedHouseOf(
    files.flatMap((entries) => scanFile(Buffer.from(textOf(entries)), "file")),
    present,
  );
}
const spansOf = ({ rooms }, room) =>
  (rooms.get(room) ?? []).map(({ fromMs, toMs, heating }) => `${fromMs}-${toMs} ${heating}`);

describe("a room's heating", () => {
  const on = [...start(0), roomState(0, "hall", ON), beat(10)];
  test.each([
    [
      "follows its relay, not its call",
      [[...on, roomState(20, "hall", { heating: true }), beat(30)]],
      ["0-20 true", "20-30 false"],
    ],
    [
      "is unknown while the relay is offline",
      [[...on, roomState(20, "hall", { relay: "offline" }), beat(30)]],
      ["0-20 true", "20-30 null"],
    ],
    ["ends when the controller dies", [[...on, availability(20, "offline"), beat(30)]], ["0-20 true"]],
    [
      "is not taken from a dead controller",
      [[connected(0), roomState(0, "hall", ON, true), availability(0, "offline", true), beat(9)]],
      [],
    ],
    [
      "ends with the last thing heard before a loss",
      [[...on, lost(20), ...start(50), roomState(50, "hall", ON, true), beat(60)]],
      ["0-10 true", "50-60 true"],
    ],
    [
      "does not bridge a long silence",
      [[...on, beat(70_011), roomState(70_020, "hall", ON), beat(70_030)]],
      ["0-10 true", "70020-70030 true"],
    ],
    [
      "does not bridge a damaged line",
      [[...on, '{"kind":"message","atMs":15,"topic":"a","payload":"', beat(20), beat(30)]],
      ["0-10 true"],
    ],
    [
      "goes on past unknown entries",
      [[...on, { kind: "reminder", atMs: 15 }, { kind: "new" }, beat(30)]],
      ["0-30 true"],
    ],
    [
      "goes on into the next file",
      [on, [header(20, { standing: [roomState(0, "hall", ON)] }), beat(30)]],
      ["0-30 true"],
    ],
    ["does not bridge a missing file", [on, [header(90_000), beat(90_000), beat(90_010)]], ["0-10 true"]],
    [
      "is carried over from deleted files",
      [[header(5, { standing: [availability(0, "online"), roomState(0, "hall", ON)] }), beat(5), beat(9)]],
      ["5-9 true"],
    ],
    [
      "is counted once when the clock is set back",
      [[...on, ...start(4), roomState(4, "hall", OFF, true), beat(30)]],
      ["0-10 true", "10-30 false"],
    ],
    ["is read in any order of keys", [[...on, '{"atMs":40,"kind":"beat"}']], ["0-40 true"]],
    [
      "is not read from a sensor's topic",
      [[...on, message(20, "esp/hall/state", "21.5"), message(21, "esp/hall/state", ""), beat(30)]],
      ["0-30 true"],
    ],
    ["ends when its topic is cleared", [[...on, message(20, "heating/hall/state", ""), beat(30)]], ["0-20 true"]],
  ])("%s", (_, files, spans) => {
    expect(spansOf(read(files), "hall")).toEqual(spans);
  });

  const both = (atMs, retained) => [roomState(atMs, "hall", ON, retained), roomState(atMs, "attic", ON, retained)];
  test("a removed room's retained state is not taken for the room, until a release has the room again", () => {
    const removal = [
      connected(20),
      availability(20, "offline", true),
      ...both(20, true),
      roomState(25, "hall", ON),
      availability(25, "online"),
    ];
    const restart = [lost(30), ...start(40), ...both(40, true)];
    const recorded = read(
      [
        [...start(0), ...both(0), availability(10, "offline")],
        [...removal, beat(30), ...restart, ...both(50), beat(60)],
      ],
      ["hall", "attic"],
    );
    expect(spansOf(recorded, "attic")).toEqual(["0-10 true", "50-60 true"]);
    expect(spansOf(recorded, "hall")).toEqual(["0-10 true", "25-30 true", "40-50 true", "50-60 true"]);
  });

  test("a room that was removed before the recording began is not in it", () => {
    expect([...read([[...start(0), ...both(0, true), beat(10)]]).rooms.keys()]).toEqual(["hall"]);
  });

  test("a newer format is refused", () => {
    expect(() => read([[header(0, { version: 99 })]])).toThrow("file has format version 99");
  });
});

describe("an incident", () => {
  const incident = { id: "a", kind: "of-a-newer-watcher", subject: "x", text: "Küche is cold.", atMs: 5 };
  const raised = { kind: "incident", atMs: 5, incident };
  const resolved = (atMs, id = "a") => ({ kind: "resolved", atMs, id });
  test.each([
    ["is open until it is resolved", [[raised, resolved(7, "another")]], null],
    [
      "lasts across a gap and a restart",
      [
        [raised, lost(6)],
        [header(9e6, { open: [incident] }), connected(9e6), resolved(9.1e6)],
      ],
      9.1e6,
    ],
    ["is known from a header when its file is gone", [[header(50, { open: [incident] }), resolved(60)]], 60],
    ["whose end was lost ends with the file that lacks it", [[raised], [header(50)]], 50],
    ["ends at its entry even so, if that comes", [[raised], [header(50), resolved(60)]], 60],
  ])("%s", (_, files, endedMs) => {
    expect(read(files).incidents).toEqual([{ ...incident, endedMs }]);
  });
});

describe("the history", () => {
  const outline = (timezone, ...names) => ({
    timezone,
    rooms: names.map((name) => ({ name, label: name.toUpperCase() })),
  });
  const heated = (fromMs, toMs, room = "hall") => [
    ...start(fromMs),
    roomState(fromMs, room, ON),
    ...beats(fromMs, toMs),
  ];
  const hoursOf = ({ days, rooms }, room = 0) =>
    rooms[room].days.map(({ heatingMs, unknownMs }, n) => [
      days[n].day,
      heatingMs && heatingMs / HOUR,
      unknownMs / HOUR,
    ]);

  test.each([
    [
      "Europe/Berlin",
      "2026-03-28T22:00+01:00",
      [
        ["2026-03-28", 2, 0],
        ["2026-03-29", 23, 0],
        ["2026-03-30", 5, 0],
      ],
    ],
    [
      "Europe/Berlin",
      "2026-10-24T22:00+02:00",
      [
        ["2026-10-24", 2, 0],
        ["2026-10-25", 25, 0],
        ["2026-10-26", 3, 0],
      ],
    ],
    [
      "America/Santiago",
      "2026-09-05T22:00-04:00",
      [
        ["2026-09-05", 2, 0],
        ["2026-09-06", 23, 0],
        ["2026-09-07", 5, 0],
      ],
    ],
  ])("has the days of %s from %s", (zone, from, days) => {
    const recorded = read([heated(Date.parse(from), Date.parse(from) + 30 * HOUR)]);
    expect(hoursOf(historyOf({ recorded, deploys: [], house: outline(zone, "hall") }))).toEqual(days);
  });

  const input = { recorded: read([heated(22 * HOUR, 25 * HOUR)]), deploys: [], house: outline("UTC", "hall") };
  test.each([
    [
      { nowMs: 50 * HOUR },
      [
        ["1970-01-01", 2, 0],
        ["1970-01-02", 1, 23],
        ["1970-01-03", null, 2],
      ],
    ],
    [{ nowMs: 48 * HOUR, days: 1 }, [["1970-01-02", 1, 23]]],
    [{ until: "1970-01-01" }, [["1970-01-01", 2, 0]]],
    [{ until: "1969-12-01" }, []],
  ])("with %j, gives unwatched time as unknown", (range, days) => {
    expect(hoursOf(historyOf({ ...input, ...range }))).toEqual(days);
  });

  test("keeps a removed room by its label, and does not call the time without a room unknown", () => {
    const deploy = (hours, room, outcome = "deployed") => ({
      atMs: hours * HOUR,
      outcome,
      house: outline("UTC", room),
    });
    const history = historyOf({
      recorded: read([heated(20 * HOUR, 21 * HOUR, "attic"), heated(23 * HOUR, 26 * HOUR)]),
      deploys: [deploy(20, "attic"), deploy(21, "hall", "rolled-back"), deploy(22, "hall")],
      house: outline("UTC", "hall"),
    });
    expect(history.rooms.map(({ label }) => label)).toEqual(["HALL", "ATTIC"]);
    expect(hoursOf(history, 0)).toEqual([
      ["1970-01-01", 1, 1],
      ["1970-01-02", 2, 0],
    ]);
    expect(hoursOf(history, 1)).toEqual([
      ["1970-01-01", 1, 1],
      ["1970-01-02", null, 0],
    ]);
  });
});
