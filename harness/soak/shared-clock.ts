/** Runs several builds at once, each in a testbed of its own, on one simulated clock. The soak and replay both do. */
import { setTimeout as sleep } from "node:timers/promises";
import { Clock } from "../../sim-devices/index.ts";
import { EnvironmentFault } from "../errors.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { controllerConfigText } from "../house-config/write.ts";
import type { Interval } from "../judge/entries.ts";
import type { Sandbox, SandboxProvider } from "../sandbox/sandbox.ts";
import { START_MS } from "../testbed/bounds.ts";
import { clockDeadlines, unixMsAt } from "../testbed/clocks.ts";
import type { TimedFailure } from "../testbed/stalls.ts";
import { Testbed, type TestbedResult } from "../testbed/testbed.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { limitsAt } from "./pace.ts";

const FIRST_LEAD_MS = 3000;
const SPARE_LIFETIME_MS = 20 * 60_000;
/** This is well past the spec's bound, which the checks hold a build to. */
const ONLINE_WITHIN_MS = 4 * START_MS;
const POLL_MS = 100;

export type HouseTestbed = Testbed<HouseConfig>;

export interface ClockedBuild extends InstalledBuild {
  /** Its own config and devices, in place of the shared ones. */
  readonly house?: HouseFile;
  /** Nothing waits for it or ends with it, and it may be left out. Such builds come last. */
  readonly isBystander?: boolean;
}

/** The interval is on the simulated clock. */
export interface SharedClockOptions extends Interval {
  readonly provider: SandboxProvider;
  readonly house: HouseFile;
  readonly rate: number;
  /** The state file that every controller finds. */
  readonly state?: unknown;
  /** Gets the testbeds before their controllers start. If those start too late, it gets new ones. */
  readonly onOpen?: (testbeds: readonly HouseTestbed[]) => void;
  readonly signal: AbortSignal;
}

export interface SharedClockResult<T> {
  /** In the order of the builds. */
  readonly results: readonly TestbedResult[];
  /** What `play` returned. It is absent if a controller did not come online, since nothing was simulated then. */
  readonly played?: T | undefined;
}

/** Unlike a `BuildFault`, this is held against a build only if no stall excuses it. */
export class NotOnline extends Error implements TimedFailure {
  readonly timing = true;
  readonly atMs = performance.now();
  readonly sinceMs: number;

  constructor(after: string, sinceMs: number) {
    super(`The controller was not online ${Math.round((performance.now() - sinceMs) / 1000)} s after ${after}.`);
    this.sinceMs = sinceMs;
  }
}

/** Starts every build, and calls `play` as the clock reaches `fromMs`, with the testbeds in the order of the builds. */
export async function runOnSharedClock<T>(
  builds: readonly ClockedBuild[],
  options: SharedClockOptions,
  play: (testbeds: readonly HouseTestbed[], clock: Clock) => Promise<T>,
): Promise<SharedClockResult<T>> {
  const { provider, fromMs, toMs, rate, signal } = options;
  const lifetimeMs = Math.ceil((toMs - fromMs) / rate) + SPARE_LIFETIME_MS;
  const houseOf = (index: number): HouseFile => builds[index]?.house ?? options.house;
  const placed: (ClockedBuild & { readonly sandbox: Sandbox })[] = [];
  const testbeds: HouseTestbed[] = [];
  const needed = builds.filter(({ isBystander }) => !isBystander).length;
  const hasFailed = (): boolean => hasStopped(testbeds.slice(0, needed));
  let starting = builds.length;
  const closeTestbeds = () => Promise.all(testbeds.splice(0).map((testbed) => testbed.close()));
  try {
    for (const build of builds) {
      placed.push({ ...build, sandbox: await provider.open({ mode: "runtime", image: build.image, lifetimeMs }) });
    }
    for (const atMs of clockDeadlines(FIRST_LEAD_MS)) {
      const clock = new Clock({ realMs: Math.round(unixMsAt(atMs)), virtualMs: fromMs, rate });
      for (const [index, build] of placed.slice(0, starting).entries()) {
        const { config } = houseOf(index);
        const limits = limitsAt(config, rate);
        testbeds.push(
          await Testbed.open({ ...build, house: config, baseTopic: config.baseTopic, limits, signal, clock }),
        );
      }
      options.onOpen?.(testbeds);
      await inEach(testbeds, (testbed, index) => startFirst(testbed, houseOf(index), options.state));
      if (hasFailed() || performance.now() < atMs) {
        const began = await waitUntil(clock, fromMs, hasFailed);
        const played = began ? await play(testbeds, clock) : undefined;
        const results = await Promise.all(testbeds.map((testbed) => testbed.finish()));
        signal.throwIfAborted();
        return { results, played };
      }
      // Only a bystander can have stopped by now, and it would make the next start late as well.
      if (hasStopped(testbeds)) starting = needed;
      await closeTestbeds();
      await Promise.all(placed.map(({ sandbox }) => sandbox.reset()));
    }
    throw new EnvironmentFault(
      "The machine was too busy to start the controllers together. Try again when it is idle.",
    );
  } finally {
    await closeTestbeds();
    await Promise.allSettled(placed.map(({ sandbox }) => sandbox.close()));
  }
}

/** Takes a step in every testbed at once. A step that throws stops its own testbed, with that error as the cause. */
export async function inEach(
  testbeds: readonly HouseTestbed[],
  step: (testbed: HouseTestbed, index: number) => Promise<unknown>,
): Promise<void> {
  await Promise.all(testbeds.map((testbed, index) => step(testbed, index).catch((error) => testbed.stop(error))));
}

export function hasStopped(testbeds: readonly HouseTestbed[]): boolean {
  return testbeds.some(({ stopped }) => stopped.aborted);
}

/** Waits for a time on the simulated clock. Gives false if `isOver` came true first. */
export async function waitUntil(clock: Clock, atMs: number, isOver: () => boolean): Promise<boolean> {
  while (!isOver() && clock.now() < atMs) await sleep(Math.min(POLL_MS, (atMs - clock.now()) / clock.rate));
  return !isOver();
}

/** Starts the controller on the devices' clock, and expects it to come online. */
export async function startController(testbed: HouseTestbed): Promise<void> {
  const HEATING_CLOCK = (await testbed.sandboxClock()).variableFor(testbed.house.clock.setting);
  await testbed.launch({ env: { HEATING_CLOCK } });
  await expectOnline(testbed, "its start");
  await testbed.noteStarted();
}

/** Throws if the controller is not online in good time. `after` names what came before, for the message. */
export async function expectOnline(testbed: HouseTestbed, after: string): Promise<void> {
  const sinceMs = performance.now();
  const online = await testbed.waitAllowingForLoad(() => testbed.online, ONLINE_WITHIN_MS);
  if (!online) throw new NotOnline(after, sinceMs);
}

async function startFirst(testbed: HouseTestbed, house: HouseFile, state: unknown): Promise<void> {
  void testbed.load.sampleEvery(1000);
  if (state !== undefined) await testbed.sandbox.writeFile(`${testbed.stateDir}/state.json`, JSON.stringify(state));
  await testbed.powerUp(controllerConfigText(house, testbed.place));
  await startController(testbed);
}
