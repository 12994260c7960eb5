import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { availability, header, linesOf, roomState } from "../../../test/support/recorded-house.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";

const HOUSE = `broker: { url: "mqtt://127.0.0.1:1883" }
timezone: Europe/Berlin
zones:
  - { name: Guest room, target: 20, sensors: [{ topic: a }], relay: { shelly: b, channel: 0 } }
`;
const FILE = "recording/recording-00000001.jsonl";
const at = (minutes) => Date.parse("2026-01-17T23:00+01:00") + minutes * 60_000;
const beats = (from, to) => Array.from({ length: to - from }, (_, n) => ({ kind: "beat", atMs: at(from + n + 1) }));
const incident = { id: "i", kind: "newer", subject: "guest-room", text: "=Too hot\n\x1b[2Jat 36 °C.", atMs: at(10) };
const RECORDING = linesOf([
  ...[header(at(0)), { kind: "connected", atMs: at(0) }, availability(at(0), "online", true)],
  ...[roomState(at(0), "guest-room", { relay: "on" }), ...beats(0, 10), { kind: "incident", atMs: at(10), incident }],
  ...[
    ...beats(10, 30),
    { kind: "connected", atMs: at(90) },
    { kind: "resolved", atMs: at(90), id: "i" },
    ...beats(90, 96),
  ],
]);

/** The house machine is a socket in the test's own folder, on which nothing listens. */
function project(files = { [FILE]: RECORDING }) {
  const dir = folderWith({ "house.yaml": HOUSE, ...files });
  writeFileSync(join(dir, "harness.yaml"), `house:\n  config: house.yaml\n  engine: unix://${dir}/none.sock\n`);
  const run = (line) => harness([...line.split(" "), "--dir", dir], { XDG_CACHE_HOME: join(dir, "cache") });
  return { dir, run };
}

test("text, JSON and CSV agree, and --public keeps only counts", async () => {
  const { dir, run } = project();
  const [text, json, csv, open] = await Promise.all(
    ["", " --json", " --format csv", " --public --json"].map((flags) => run(`house history ${dir}/recording${flags}`)),
  );
  expect(text).toMatchObject({ exitCode: 0, stderr: "" });
  expect(text.stdout).toContain("Sat 2026-01-17 23:10  incident, 1 h 20 min  =Too hot at 36 °C.");
  expect(text.stdout).toMatch(/Day +Guest room\n +Sat 2026-01-17 +≥0\.5\n +Sun 2026-01-18 +\?\n/);
  expect(JSON.parse(json.stdout)).toMatchObject({
    watchedHours: 0.6,
    incidents: [{ kind: "newer", from: "2026-01-17T23:10:00.000+01:00", to: "2026-01-18T00:30:00.000+01:00" }],
    rooms: [{ label: "Guest room", days: [{ heatingHours: 0.5, unknownHours: 0.5 }, { heatingHours: null }] }],
  });
  expect(parse(csv.stdout, { columns: true })).toMatchObject([
    { type: "heating", day: "2026-01-17", room: "guest-room", heating_hours: "0.5" },
    { type: "incident", text: "'=Too hot at 36 °C." },
    { type: "heating", day: "2026-01-18", heating_hours: "", unknown_hours: "0.6" },
  ]);
  const counts = { days: 2, rooms: 1, deploys: 0, rollbacks: 0, incidents: 1 };
  expect(JSON.parse(open.stdout)).toEqual({ version: 1, counts });
});

test("a file that has grown is scanned again, and the scans are for this user alone", async () => {
  const { dir, run } = project();
  const watched = async () => JSON.parse((await run("house history --json")).stdout).watchedHours;
  expect(await watched()).toBe(0.6);
  appendFileSync(join(dir, FILE), linesOf(beats(96, 102)));
  expect(await watched()).toBe(0.7);
  expect(statSync(join(dir, "cache/heating-harness/history")).mode & 0o777).toBe(0o700);
});

test("with the machine out of reach, the records' deploys are listed and the report is written", async () => {
  const { dir, run } = project({});
  const { ledger } = await plainBuild(buildsIn(dir), { id: "first" });
  const houseFile = await ledger.blobs.putJson({ text: HOUSE });
  await ledger.append({ type: "approval.given", digest: "d", binding: {}, houseFile });
  const finish = (release, action, outcome, detail) =>
    ledger.append({ type: "deploy.finished", release, action, outcome, detail, approval: "d" });
  await finish("a", "deploy", "unknown");
  await finish("a", "deploy", "deployed");
  await finish("b", "rollback", "rolled-back", "It crashed.\n  │ its output");

  const [history, report] = await Promise.all([run("house history"), run(`report --out ${dir}/page.html`)]);
  expect(history).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("house machine cannot be read") });
  expect(history.stdout).toMatch(
    /incidents\n.* deploy +first took over the house\.\n.* rollback +first .* undone\. It crashed\.\n\n/,
  );
  expect(history.stdout).toMatch(/Total +\?/);
  expect(report.exitCode).toBe(0);
  expect(readFileSync(join(dir, "page.html"), "utf8")).toMatch(/The house machine cannot be read.*first took over/s);
  const { stdout } = await run("report --format html --public");
  expect(stdout).toContain("Not all of the house could be read");
  expect(stdout).not.toMatch(/none\.sock|Guest room|took over/);
});

test("with no house, the page says so, and bad flags are refused", async () => {
  const { dir, run } = project({});
  for (const name of ["harness.yaml", "house.yaml"]) rmSync(join(dir, name));
  expect(await run("report --format html")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("No house is configured"),
  });
  for (const [line, cause] of [
    ["house history", "No house is configured"],
    [`house history ${dir}/house.yaml`, "is not a folder with a recording"],
    ["house history --until 2026-02-30", "--until must be a day"],
    ["house history --format html", "one of text, json, csv"],
    ["report --format html --days 0", "must be 1 or more"],
    ["report --days 7", "only the html format"],
  ]) {
    expect(await run(line), line).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  }
});
