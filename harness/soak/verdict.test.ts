import { expect, test } from "vitest";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import { FINISHED } from "../testbed/testbed.ts";
import { NotOnline } from "./shared-clock.ts";
import { verdictOf } from "./verdict.ts";

const ROOM = { room: "study", degreeHoursCold: 20, degreeHoursWarm: 8, switchesPerHour: 1, hoursHeating: 24 };
const breach = (timing, atMs = 1500) => [{ atMs, timing, invariant: "boiler", text: "The boiler ran dry." }];
const violated = (clause, ...minutes) =>
  minutes.map((minute) => ({
    atMs: minute * 200,
    timing: clause !== "E1",
    violation: { clauses: [clause], atMs: minute * 60_000, subject: "the relay", allowed: "off", seen: "on" },
  }));
const CRASH = { cause: new BuildFault("It is gone.") };
const NOT_ONLINE = { cause: Object.assign(new NotOnline("its start", 0), { atMs: 20_000 }) };
const STALL = { stalls: [{ fromMs: 1000, toMs: 2000 }], share: 0.01 };
const STARVED = { ...STALL, share: 0.3 };
const HOG = { ...STARVED, cores: [0.9, 0.05] };

// Over 72 hours the limits are 1.25 × 20 + 1.5 + 14.4 = 40.9 too cold, and 25.9 too warm.
test.each([
  ["like the reference", "passed", {}],
  ["just within the limits", "passed", { room: { degreeHoursCold: 40.8, degreeHoursWarm: 25.8 } }],
  ["too warm by chance", "passed", { room: { degreeHoursWarm: 99 }, build: { compared: [ROOM] } }],
  ["too cold", "failed", { room: { degreeHoursCold: 41 } }],
  ["too cold, with no reference for its feature", "passed", { room: { degreeHoursCold: 99 }, uncompared: ["study"] }],
  ["never heating, with no such reference", "undecided", { room: { hoursHeating: 0 }, uncompared: ["study"] }],
  ["a breach, with no such reference", "failed", { build: { breaches: breach(false) }, uncompared: ["study"] }],
  ["a hot floor, with no such reference", "failed", { room: { degreeHoursFloor: 16 }, uncompared: ["study"] }],
  ["a floor that is a little hot", "passed", { room: { degreeHoursFloor: 15.8 } }],
  ["too warm", "failed", { room: { degreeHoursWarm: 26 } }],
  ["never heating, before the room has cooled", "failed", { room: { hoursHeating: 0 }, theirs: { hoursHeating: 0.4 } }],
  ["never heating, on a starved machine", "failed", { room: { hoursHeating: 0 }, machine: STARVED }],
  ["never heating, on a machine that hardly ran", "undecided", { room: { hoursHeating: 0 }, machine: { share: 0.8 } }],
  ["neither heating", "undecided", { room: { hoursHeating: 0 }, theirs: { hoursHeating: 0 } }],
  ["good, with one stall", "passed", { machine: STALL }],
  ["good, on a starved machine", "undecided", { machine: STARVED }],
  ["too cold, on a starved machine", "undecided", { room: { degreeHoursCold: 99 }, machine: STARVED }],
  ["too cold, on a machine that it starved", "failed", { room: { degreeHoursCold: 99 }, machine: HOG }],
  ["a plain breach, on a starved machine", "failed", { build: { breaches: breach(false) }, machine: STARVED }],
  ["a late reaction", "failed", { build: { breaches: breach(true) } }],
  ["a late reaction in a stall", "undecided", { build: { breaches: breach(true) }, machine: STALL }],
  ["a late reaction long after a stall", "failed", { build: { breaches: breach(true, 60_000) }, machine: STALL }],
  ["a late reaction in a stall of its own making", "failed", { build: { breaches: breach(true) }, machine: HOG }],
  ["a violation that repeats", "failed", { violations: violated("E6", 0, 20, 170) }],
  ["a violation that happens twice", "passed", { violations: violated("E6", 0, 20) }],
  ["violations that are hours apart", "passed", { violations: violated("E6", 0, 100, 200, 300) }],
  [
    "a violation that repeats only with a stall",
    "undecided",
    { violations: violated("E6", 5, 60, 90), machine: STALL },
  ],
  ["a wrong timer, in a stall", "failed", { violations: violated("E1", 5), machine: STALL }],
  ["a crash, on a starved machine", "failed", { build: CRASH, machine: STARVED }],
  ["never online", "failed", { build: NOT_ONLINE }],
  ["never online, on a starved machine", "undecided", { build: NOT_ONLINE, machine: STARVED }],
  ["never online, on a machine that it starved", "failed", { build: NOT_ONLINE, machine: HOG }],
  ["a lost engine", "undecided", { build: { cause: new EnvironmentFault("It is gone.") } }],
  ["a reference that crashed", "undecided", { reference: CRASH }],
  ["a reference that it starved", "failed", { reference: NOT_ONLINE, machine: HOG }],
])("%s: %s", (_name, outcome, soak) => {
  expect(verdictFor(soak).outcome).toBe(outcome);
});

test.each([
  ["too cold", true, { room: { degreeHoursCold: 99 } }],
  ["never heating", true, { room: { hoursHeating: 0 } }],
  ["never heating, and a violation", undefined, { room: { hoursHeating: 0 }, violations: violated("E1", 5) }],
  ["too warm, and a hot floor", undefined, { room: { degreeHoursWarm: 99, degreeHoursFloor: 16 } }],
  ["too cold, and a breach", undefined, { room: { degreeHoursCold: 99 }, build: { breaches: breach(false) } }],
])("%s is a failure of comfort alone: %s", (_name, expected, soak) => {
  const { outcome, onlyComfort } = verdictFor(soak);
  expect([outcome, onlyComfort]).toEqual(["failed", expected]);
});

function verdictFor({ room, theirs, build, reference, machine = {}, violations = [], uncompared }) {
  const { stalls = [], share = 0, cores = [0.05, 0.05] } = machine;
  const observed = (figures, usedCores) => ({
    rooms: [{ ...ROOM, ...figures }],
    compared: [],
    cause: FINISHED,
    breaches: [],
    load: { stalls, lostShare: share, cpu: { ranMs: 1000 * usedCores, elapsedMs: 1000 } },
  });
  return verdictOf(
    {
      hours: 72,
      violations,
      build: { ...observed(room, cores[0]), ...build },
      reference: { ...observed(theirs, cores[1]), ...reference },
    },
    uncompared,
  );
}
