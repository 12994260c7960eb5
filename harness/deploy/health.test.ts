import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { PASSED_RUN } from "../../test/support/house-records.ts";
import { EnvironmentFault } from "../errors.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { bundled } from "../paths.ts";
import { type HealthSignals, healthProblem } from "./health.ts";
import { type ReportedZone, readStatus } from "./machine/status.ts";
import { type VerifiedCheck, verificationProblems } from "./verification.ts";

const CONFIG = parseHouseConfig(readFileSync(bundled("spec/examples/house.yaml"), "utf8"));
const CONTROLLER = { id: "c", release: "r", running: true, stopped: false, restarts: 0, outOfMemory: false };
const ZONE = { temperature: null, target: 20, heating: false, relay: "off", reason: "satisfied", mode: "auto" };

const LOOPS = ["on", "offline"].map((relay, channel) => ({ shelly: "pro", channel, relay, faults: [] }));

const printing = (stdout: string, exitCode?: number) => ({ answer: readStatus({ exitCode, stdout, stderr: "" }) });

function showing(change: (index: number) => Partial<ReportedZone>): Pick<HealthSignals, "answer"> {
  const zones = CONFIG.zones.map(({ name }, index) => ({
    ...ZONE,
    name,
    faults: [],
    override: null,
    ...change(index),
  }));
  return printing(JSON.stringify({ zones, boiler: null }), 0);
}

describe("a new controller's health", () => {
  it.each<[string, Partial<HealthSignals>, string]>([
    ["all is well", {}, "healthy"],
    ["one relay is dead", showing((index) => (index === 0 ? { relay: "offline" } : {})), "healthy"],
    ["every relay has tripped", showing(() => ({ faults: ["trip_overpower"] })), "healthy"],
    ["every floor is hot", showing(() => ({ reason: "floor_limit", floor_temperature: 31 })), "healthy"],
    ["one loop of each room is dead", showing(() => ({ relay: "offline", relays: LOOPS })), "healthy"],
    ["it has a field of its own by a feature's name", showing(() => ({ relays: 2 })), "healthy"],
    ["it is gone", { controller: undefined }, "crashed"],
    ["it has restarted", { controller: { ...CONTROLLER, restarts: 1 } }, "crashed"],
    ["it was killed for its memory", { controller: { ...CONTROLLER, running: false, outOfMemory: true } }, "memory"],
    ["Status fails", printing("", 1), "exit code 1"],
    ["Status hangs", printing(""), "did not end"],
    ["Status prints junk", printing('{"zones": 1}', 0), "no status document"],
    ["it has other rooms", showing(() => ({ name: "other" })), "rooms of the house config"],
    ["it has no broker", showing(() => ({ faults: ["broker_disconnected"] })), "not connected"],
    ["it is offline", { availability: "offline" }, "availability"],
    ["it never said online", { availability: undefined }, "availability"],
    ["it has heard no relay", showing(() => ({ relay: "unknown" })), "no relay"],
  ])("when %s", (_, changes, expected) => {
    const signs = { controller: CONTROLLER, availability: "online", ...showing(() => ({})), ...changes };
    expect(healthProblem(signs, CONFIG) ?? "healthy").toContain(expected);
  });
});

describe("the verification set", () => {
  const check = (changes: Partial<VerifiedCheck>): VerifiedCheck => ({
    id: "c",
    outcome: "pass",
    runs: [],
    voided: [],
    ...changes,
  });

  it.each<[string, VerifiedCheck[], number]>([
    ["passes", [check({})], 0],
    ["is empty", [], 1],
    ["fails, whatever else is undecided", [check({ outcome: "fail" }), check({ outcome: "undecided" })], 1],
    ["passes by a vote over a breach", [check({ runs: [{ ...PASSED_RUN, breaches: ["no timer"] }] })], 1],
    ["passes after a voided run with a breach", [check({ voided: [{ ...PASSED_RUN, breaches: ["no timer"] }] })], 1],
  ])("%s", (_, results, objections) => {
    expect(verificationProblems(results).reasons).toHaveLength(objections);
  });

  it("is neither passed nor failed while it is undecided", () => {
    expect(() => verificationProblems([check({}), check({ outcome: "undecided" })])).toThrow(EnvironmentFault);
  });
});
