import { DateTime } from "luxon";
import { type Clock, type Room, ThermalModel } from "../../sim-devices/index.ts";
import type { ZoneConfig } from "../house-config/resolve.ts";
import type { Interval } from "../judge/entries.ts";
import { reportIn } from "../judge/room-report.ts";
import { targetOf } from "../judge/target.ts";
import { parseObject } from "../judge/wire.ts";
import type { TestbedResult } from "../testbed/testbed.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { ConformanceMonitor } from "./conformance.ts";
import { comparedComfort } from "./excluded-periods.ts";
import { type Fault, planFaults } from "./fault-plan.ts";
import { injectFault } from "./faults.ts";
import { roomsUnder } from "./reference.ts";
import {
  type ClockedBuild,
  expectOnline,
  type HouseTestbed,
  hasStopped,
  inEach,
  runOnSharedClock,
  type SharedClockOptions,
  waitUntil,
} from "./shared-clock.ts";
import { ComfortTally, type InputChange, type RoomSeries } from "./tally.ts";
import type { SoakFigures, SoakObservations } from "./verdict.ts";

const SAMPLE_REAL_MS = 100;
/** A soak begins on a Friday morning in winter, so that three days cover a working day and a weekend. */
const START = "2025-01-17T07:00";
/** Every room begins this far below where heating starts, so that it asks for heat from the first minute. */
const START_COLD_C = 1.5;

/** For plots. Point `i` of every list is at `fromMs + (i + 1) × stepMs` on the simulated clock. */
export interface SoakSeries {
  readonly version: 1;
  readonly fromMs: number;
  readonly stepMs: number;
  readonly timezone: string;
  readonly outside: readonly number[];
  readonly faults: readonly Fault[];
  readonly build: readonly RoomSeries[];
  readonly reference: readonly RoomSeries[];
  /** What an earlier build did in the same days, if one was given and lasted. */
  readonly before?: readonly RoomSeries[] | undefined;
  readonly inputs?: readonly InputChange[];
}

/** A build that runs beside the two that are compared, and decides nothing. */
export interface EarlierBuild extends ClockedBuild {
  /** Whether it meets the soak's trip too. */
  readonly knowsTrips: boolean;
}

interface SimulateOptions extends Pick<SharedClockOptions, "provider" | "house" | "rate" | "signal"> {
  /** Whether the spec model judges the build. */
  readonly isModelled: boolean;
  /** The features that the build is held to. A relay trips only if `trips` is among them. */
  readonly features?: readonly string[];
  readonly before?: EarlierBuild | undefined;
  readonly durationMs: number;
  readonly seed: number;
  readonly onProgress: (doneMs: number) => void;
  readonly onFault: (fault: Fault) => void;
}

interface Played {
  readonly build: SoakFigures;
  readonly reference: SoakFigures;
  readonly hours: number;
  readonly series: SoakSeries | undefined;
}

const NO_FIGURES: SoakFigures = { rooms: [], compared: [] };
const NOT_PLAYED: Played = { build: NO_FIGURES, reference: NO_FIGURES, hours: 0, series: undefined };

/** Runs the build and the reference through the same weather and faults, each in its own copy of the house. */
export async function simulate(
  build: InstalledBuild,
  reference: ClockedBuild,
  options: SimulateOptions,
): Promise<SoakObservations & Pick<Played, "series">> {
  const fromMs = DateTime.fromISO(START, { zone: options.house.config.timezone }).toMillis();
  let monitor: ConformanceMonitor | undefined;
  const onOpen = ([ours]: readonly HouseTestbed[]): void => {
    if (ours && options.isModelled) monitor = new ConformanceMonitor(ours, options.features);
  };
  const timed = { ...options, fromMs, toMs: fromMs + options.durationMs, onOpen };
  const builds = [build, reference, ...(options.before ? [{ ...options.before, isBystander: true }] : [])];
  const { results, played = NOT_PLAYED } = await runOnSharedClock(builds, timed, (testbeds, clock) =>
    play(testbeds, clock, timed, monitor),
  );
  const [ours, theirs] = results as [TestbedResult, TestbedResult];
  return {
    ...played,
    violations: monitor?.violations ?? [],
    build: { ...played.build, ...ours },
    reference: { ...played.reference, ...theirs },
  };
}

interface HeatedHouse {
  readonly model: ThermalModel;
  readonly tally: ComfortTally;
}

async function play(
  testbeds: readonly HouseTestbed[],
  clock: Clock,
  options: SimulateOptions & Interval,
  monitor: ConformanceMonitor | undefined,
): Promise<Played> {
  const { fromMs, toMs, seed } = options;
  const { config } = options.house;
  const faults = planFaults(config, options.durationMs, seed, { trips: options.features?.includes("trips") });
  const startC = (room: Room<ZoneConfig>) =>
    targetOf(room.config, config.timezone, fromMs) - room.config.hysteresis - START_COLD_C;
  const houses = testbeds.map((testbed): HeatedHouse => {
    const model = new ThermalModel(testbed.house, { seed, startC });
    const tally = new ComfortTally(testbed.house, model, fromMs, toMs);
    followOwnTargets(testbed, tally);
    return { model, tally };
  });
  const compared = testbeds.slice(0, 2);
  const isDecided = (): boolean => hasStopped(compared) || testbeds[0]?.breaches.some(({ timing }) => !timing) === true;

  const sample = (): void => {
    const atMs = Math.min(clock.now(), toMs);
    for (const { tally } of houses) tally.sample(atMs);
    options.onProgress(atMs - fromMs);
  };
  const sampler = setInterval(sample, SAMPLE_REAL_MS);
  const waits: Interval[] = [];
  // Each house goes through the plan at its own pace, so that a slow restart delays only its own house.
  await inEach(testbeds, async (testbed, index) => {
    const { model } = houses[index] as HeatedHouse;
    const isCompared = compared.includes(testbed);
    const until = (atMs: number) => waitUntil(clock, atMs, () => isDecided() || testbed.stopped.aborted);
    await Promise.all([model.start(), ...testbed.house.inputs.map((input) => input.play())]);
    for (const fault of faults) {
      if (fault.kind === "trip" && !isCompared && !options.before?.knowsTrips) continue;
      if (!(await until(fromMs + fault.afterMs))) return;
      if (index === 0) options.onFault(fault);
      const end = await injectFault(fault, testbed, model, index === 0 ? monitor : undefined);
      if (!(await until(clock.now() + fault.forMs))) return;
      await end();
      // The wait counts from the fault's planned end, because a kill is slow on a busy machine too.
      if (isCompared) waits.push({ fromMs: fault.afterMs + fault.forMs, toMs: clock.now() - fromMs });
    }
    if (await until(toMs)) await expectOnline(testbed, "the end");
  });
  clearInterval(sampler);
  sample();
  for (const { model } of houses) model.stop();

  const [build, reference, earlier] = houses.map(({ tally }) => tally) as [ComfortTally, ComfortTally, ComfortTally?];
  const figuresOf = ({ figures, series, stepMs }: ComfortTally): SoakFigures => ({
    rooms: figures,
    compared: comparedComfort(config, series, stepMs, { faults, waits }, [build.series, reference.series]),
  });
  const { stepMs, outside, hours, inputs } = build;
  const before = testbeds[2]?.stopped.aborted ? undefined : earlier?.series;
  const lines = { build: build.series, reference: reference.series, before, inputs };
  return {
    build: figuresOf(build),
    reference: figuresOf(reference),
    hours,
    series: { version: 1, fromMs, stepMs, timezone: config.timezone, outside, faults, ...lines },
  };
}

/** Where a project's own feature may move a room's target, only the controller knows it. */
function followOwnTargets(testbed: HouseTestbed, tally: ComfortTally): void {
  const { ownKeys, zones, baseTopic } = testbed.house.config;
  const rooms = new Map(roomsUnder(ownKeys, zones).map((room) => [`${baseTopic}/${room}/state`, room]));
  testbed.observe((event) => {
    const room = event.kind === "publish" && rooms.get(event.topic);
    if (!room) return;
    const { target } = reportIn(parseObject(event.payload.toString()) ?? {}, event.atMs);
    if (target !== undefined) tally.targets.set(room, target);
  });
}
