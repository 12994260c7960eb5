import { DateTime } from "luxon";
import { type Clock, type Room, ThermalModel } from "../../sim-devices/index.ts";
import type { ZoneConfig } from "../house-config/resolve.ts";
import type { Interval } from "../judge/entries.ts";
import { targetOf } from "../judge/target.ts";
import type { TestbedResult } from "../testbed/testbed.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { ConformanceMonitor } from "./conformance.ts";
import { comparedComfort } from "./excluded-periods.ts";
import { type Fault, injectFault, planFaults } from "./faults.ts";
import {
  expectOnline,
  type HouseTestbed,
  hasStopped,
  inEach,
  runOnSharedClock,
  type SharedClockOptions,
  waitUntil,
} from "./shared-clock.ts";
import { ComfortTally, type RoomSeries } from "./tally.ts";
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
}

interface SimulateOptions extends Pick<SharedClockOptions, "provider" | "house" | "rate" | "signal"> {
  /** Whether the spec model judges the build. */
  readonly isModelled: boolean;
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
  reference: InstalledBuild,
  options: SimulateOptions,
): Promise<SoakObservations & Pick<Played, "series">> {
  const fromMs = DateTime.fromISO(START, { zone: options.house.config.timezone }).toMillis();
  let monitor: ConformanceMonitor | undefined;
  const onOpen = ([ours]: readonly HouseTestbed[]): void => {
    if (ours && options.isModelled) monitor = new ConformanceMonitor(ours);
  };
  const timed = { ...options, fromMs, toMs: fromMs + options.durationMs, onOpen };
  const { results, played = NOT_PLAYED } = await runOnSharedClock([build, reference], timed, (testbeds, clock) =>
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
  const faults = planFaults(config, options.durationMs, seed);
  const startC = (room: Room<ZoneConfig>) =>
    targetOf(room.config, config.timezone, fromMs) - room.config.hysteresis - START_COLD_C;
  const houses = testbeds.map(({ house }): HeatedHouse => {
    const model = new ThermalModel(house, { seed, startC });
    return { model, tally: new ComfortTally(house, model, fromMs, toMs) };
  });
  const isDecided = (): boolean => hasStopped(testbeds) || testbeds[0]?.breaches.some(({ timing }) => !timing) === true;
  const until = (atMs: number) => waitUntil(clock, atMs, isDecided);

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
    await model.start();
    for (const fault of faults) {
      if (!(await until(fromMs + fault.afterMs))) return;
      if (index === 0) options.onFault(fault);
      const end = await injectFault(fault, testbed, model, index === 0 ? monitor : undefined);
      if (!(await until(clock.now() + fault.forMs))) return;
      await end();
      // The wait counts from the fault's planned end, because a kill is slow on a busy machine too.
      waits.push({ fromMs: fault.afterMs + fault.forMs, toMs: clock.now() - fromMs });
    }
    if (await until(toMs)) await expectOnline(testbed, "the end");
  });
  clearInterval(sampler);
  sample();
  for (const { model } of houses) model.stop();

  const [build, reference] = houses.map(({ tally }) => tally) as [ComfortTally, ComfortTally];
  const figuresOf = ({ figures, series, stepMs }: ComfortTally): SoakFigures => ({
    rooms: figures,
    compared: comparedComfort(config, series, stepMs, { faults, waits }),
  });
  const { stepMs, outside, hours } = build;
  const lines = { build: build.series, reference: reference.series };
  return {
    build: figuresOf(build),
    reference: figuresOf(reference),
    hours,
    series: { version: 1, fromMs, stepMs, timezone: config.timezone, outside, faults, ...lines },
  };
}
