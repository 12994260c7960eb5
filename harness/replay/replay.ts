import { type Clock, isHeating } from "../../sim-devices/index.ts";
import { BuildFault, EnvironmentFault, messageOf } from "../errors.ts";
import { labelOf } from "../house-config/zone-names.ts";
import { type Interval, lengthOf } from "../judge/entries.ts";
import {
  type HouseTestbed,
  hasStopped,
  inEach,
  NotOnline,
  runOnSharedClock,
  type SharedClockOptions,
  waitUntil,
} from "../soak/shared-clock.ts";
import { unexcused } from "../soak/verdict.ts";
import { GRACE_MS, REACTION_MS } from "../testbed/bounds.ts";
import { isExcused } from "../testbed/stalls.ts";
import { FINISHED } from "../testbed/testbed.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { BOILER, type Difference, differences, gapsBetween, overlaps, type Switch, type SwitchLog } from "./compare.ts";
import { type ReplayInput, type ReplayScript, startingState } from "./script.ts";

/** What a single build is compared with. */
const THE_HOUSE = "the house";
const TICK_MS = 100;

interface ReplayOptions extends Pick<SharedClockOptions, "provider" | "house" | "rate" | "signal"> {
  readonly onProgress: (atMs: number) => void;
}

export interface RoomComparison {
  readonly room: string;
  readonly label: string;
  /** Watched time from its first reading on. */
  readonly comparedMs: number;
  /** `uncertain`: it began during a stall of the machine, or just after one. */
  readonly differences: readonly (Difference & { readonly uncertain: boolean })[];
}

export interface Replay extends Interval {
  readonly outcome: "same" | "different" | "undecided";
  readonly rate: number;
  readonly toleranceMs: number;
  readonly gaps: readonly Interval[];
  readonly baseline: string;
  readonly comparisons: readonly { readonly build: string; readonly rooms: readonly RoomComparison[] }[];
  readonly breaches: readonly { readonly build: string; readonly text: string }[];
}

/** A build, or the recorded house, with what its relays did. */
interface Candidate {
  readonly name: string;
  readonly log: SwitchLog;
}

interface Played {
  /** In the order of the builds. */
  readonly logs: readonly SwitchLog[];
  /** Converts a time on the simulated clock to one of `performance.now()`. */
  readonly momentOf: (atMs: number) => number;
}

/** Plays a script, which has some watched time, to every build at once, and compares their relays. */
export async function replay(
  script: ReplayScript,
  builds: readonly (InstalledBuild & { readonly name: string })[],
  options: ReplayOptions,
): Promise<Replay> {
  const { rate, house } = options;
  const period = { fromMs: script.watched[0]?.fromMs ?? 0, toMs: script.watched.at(-1)?.toMs ?? 0 };
  const timed = { ...options, ...period, state: startingState(house.config) };
  const { results, played } = await runOnSharedClock(builds, timed, (testbeds, clock) =>
    play(script, testbeds, clock, timed),
  );
  const nameAt = (index: number): string => builds[index]?.name ?? "";
  const stalls = results.flatMap(({ load }) => load.stalls);
  for (const [index, { cause }] of results.entries()) {
    if (cause === FINISHED) continue;
    const isBuildsFault = cause instanceof NotOnline ? !isExcused(cause, stalls) : cause instanceof BuildFault;
    const Fault = isBuildsFault ? BuildFault : EnvironmentFault;
    throw new Fault(`${nameAt(index)} did not get through the replay. ${messageOf(cause)}`);
  }
  const { logs, momentOf } = played as Played;
  const candidates = logs.map((log, index): Candidate => ({ name: nameAt(index), log }));
  if (candidates.length === 1) candidates.unshift({ name: THE_HOUSE, log: script.recorded });
  const [baseline, ...others] = candidates as [Candidate, ...Candidate[]];

  // Two controllers may each take the reaction bound, which the rate stretches.
  const toleranceMs = (REACTION_MS + GRACE_MS) * rate;
  const compare = (room: string, { log }: Candidate): RoomComparison => {
    // The boiler answers to every room, so it is compared once the last of them has begun.
    const fromMs = room === BOILER ? Math.max(...script.openedMs.values()) : script.openedMs.get(room);
    const compared = fromMs === undefined ? [] : overlaps(script.watched, [{ fromMs, toMs: period.toMs }]);
    const found = differences(baseline.log.get(room) ?? [], log.get(room) ?? [], compared, toleranceMs);
    const isUncertain = ({ fromMs }: Interval) => isExcused({ timing: true, atMs: momentOf(fromMs) }, stalls);
    return {
      room,
      label: labelOf(house.config.zones, room),
      comparedMs: lengthOf(compared),
      differences: found.map((each) => ({ ...each, uncertain: isUncertain(each) })),
    };
  };
  const comparisons = others.map((other) => ({
    build: other.name,
    rooms: [...other.log.keys()].map((room) => compare(room, other)),
  }));
  const all = comparisons.flatMap(({ rooms }) => rooms.flatMap((room) => room.differences));
  const outcome = all.length === 0 ? "same" : all.every(({ uncertain }) => uncertain) ? "undecided" : "different";
  return {
    outcome,
    ...period,
    rate,
    toleranceMs,
    gaps: gapsBetween(script.watched),
    baseline: baseline.name,
    comparisons,
    breaches: results.flatMap(({ breaches }, index) =>
      unexcused(breaches, stalls).map((text) => ({ build: nameAt(index), text })),
    ),
  };
}

async function play(
  script: ReplayScript,
  testbeds: readonly HouseTestbed[],
  clock: Clock,
  { toMs, onProgress }: ReplayOptions & Interval,
): Promise<Played> {
  const logs = testbeds.map((testbed) => logSwitches(testbed, clock));
  const until = (atMs: number) => waitUntil(clock, atMs, () => hasStopped(testbeds));
  // The two clocks are read together throughout, because the simulated one jumps when the machine sleeps.
  const ticks: { readonly simulatedMs: number; readonly moment: number }[] = [];
  const tick = (): void => {
    ticks.push({ simulatedMs: clock.now(), moment: performance.now() });
    onProgress(Math.min(clock.now(), toMs));
  };
  const ticker = setInterval(tick, TICK_MS);
  for (const input of script.inputs) {
    if (!(await until(input.atMs))) break;
    await inEach(testbeds, (testbed) => send(input, testbed));
  }
  await until(toMs);
  clearInterval(ticker);
  const endedMs = performance.now();
  return { logs, momentOf: (atMs) => ticks.find(({ simulatedMs }) => simulatedMs >= atMs)?.moment ?? endedMs };
}

/** Even a polled probe reports unasked here. Otherwise a reading that lasted one poll could reach only one of the builds. */
async function send(input: ReplayInput, { broker, house }: HouseTestbed): Promise<unknown> {
  if (input.kind === "publish") return broker.publish(input.topic, input.payload);
  if (input.kind === "trip") {
    const channel = house.relays.find(({ prefix }) => prefix === input.shelly)?.channel(input.channel);
    return input.error === undefined ? channel?.relieve() : channel?.trip(input.error, { answers: "refuses" });
  }
  return house.sensors.find(({ key }) => key === input.key)?.thermometer.reports(input.value);
}

/** Returns a log that fills as the relays switch. A room is on while any of its relays lets it be heated. */
function logSwitches({ house }: HouseTestbed, clock: Clock): SwitchLog {
  const rooms = [...house.rooms, ...(house.boiler ? [{ name: BOILER, relays: [house.boiler] }] : [])];
  return new Map(
    rooms.map(({ name, relays }) => {
      const switches: Switch[] = [];
      const note = (): void => {
        const on = relays.some(isHeating);
        if (on !== (switches.at(-1)?.on ?? false)) switches.push({ atMs: Math.round(clock.now()), on });
      };
      note();
      for (const { device } of relays) device.on("switch", note);
      return [name, switches];
    }),
  );
}
