import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { GRACE_MS } from "./bounds.ts";
import { LoopLateness } from "./loop-lateness.ts";
import { type CpuTime, hogsCpu, type Stall, stallIn } from "./stalls.ts";
import { watchWallClock } from "./wall-clock.ts";

const SLICE_MS = 250;
/** The cores are busy when more than this share of their time is used. */
const BUSY_SHARE = 0.85;
/** While the cores are busy, a bound on work that needs them runs out this many times more slowly. */
const BUSY_SLOWDOWN = 4;

type Gauges = Pick<Sandbox, "lateness" | "cpuUse" | "cpuMs" | "coreTimes">;

/** What the machine did to a run, since the monitor was last reset. */
export interface LoadReport {
  readonly stalls: readonly Stall[];
  /** The share of the time that was lost to the stalls. */
  readonly lostShare: number;
  /** The worst in any sample, whether or not it was a stall. */
  readonly latenessMs: number;
  readonly graceMs: number;
  /** The build's use of the processor, over the samples that read the run queue. */
  readonly cpu: CpuTime;
}

export interface LoadAllowance {
  /** Whether the work still depends on the processor. By default it always does. */
  readonly needsCpu?: () => boolean;
  /** Called whenever the work turns out not to lack processor time. */
  readonly onIdle?: () => void;
}

/**
 * Measures how the machine holds up one sandbox and the harness, and turns that into stalls. A gauge that cannot be read
 * counts as calm, because the loss of a sandbox is reported through its `lost` signal.
 */
export class LoadMonitor {
  readonly #gauges: Gauges;
  readonly #loop = new LoopLateness();
  readonly #clockJumpMs = watchWallClock();
  #stalls: Stall[] = [];
  #latenessMs = 0;
  #cpu = { ranMs: 0, elapsedMs: 0 };
  #roundTripMs: number | undefined;
  #resetMs = performance.now();
  #sampledMs = this.#resetMs;
  #waitsCountFromMs = this.#resetMs;
  #sampling = Promise.resolve();
  #stopped = false;

  constructor(gauges: Gauges) {
    this.#gauges = gauges;
  }

  /** What to add to every deadline. It includes the tunnel's round trip, because the engine may be remote. */
  get graceMs(): number {
    return GRACE_MS + Math.ceil(this.#roundTripMs ?? 0);
  }

  get report(): LoadReport {
    const lostMs = this.#stalls.reduce((sum, stall) => sum + stall.lostMs, 0);
    return {
      stalls: [...this.#stalls],
      lostShare: Math.min(1, lostMs / (performance.now() - this.#resetMs)),
      latenessMs: Math.round(this.#latenessMs),
      graceMs: this.graceMs,
      cpu: { ...this.#cpu },
    };
  }

  /** Forgets all that was measured, except for the quickest round trip through the tunnel. */
  async reset(): Promise<void> {
    this.#resetMs = this.#sampledMs = performance.now();
    this.#stalls = [];
    this.#latenessMs = 0;
    this.#cpu = { ranMs: 0, elapsedMs: 0 };
    await this.#takeLateness();
  }

  /** Forgets the build's waits for a core since a moment. A start-up waits often, and that must excuse no later miss. */
  forgetWaits(sinceMs: number): void {
    this.#waitsCountFromMs = performance.now();
    this.#stalls = this.#stalls.filter(({ cause, toMs }) => cause !== "cpu" || toMs < sinceMs);
    this.#gauges.cpuUse().catch(() => {});
  }

  /** Measures the time since the last sample. Reading the run queue can take two seconds on a busy machine. */
  sample({ runQueue }: { runQueue: boolean }): Promise<void> {
    this.#sampling = this.#sampling.then(() => this.#measure(runQueue));
    return this.#sampling;
  }

  /** Samples until `stop`. A long run needs this, so that a stall excuses only what happened near it. */
  async sampleEvery(pauseMs: number): Promise<void> {
    for (await sleep(pauseMs); !this.#stopped; await sleep(pauseMs)) await this.sample({ runQueue: true });
  }

  stop(): void {
    this.#stopped = true;
    this.#loop.stop();
  }

  /**
   * Waits up to `boundMs` and the grace for work that needs the processor, such as a start-up. Time on busy cores counts
   * for less. A miss on mostly busy cores is noted as a stall, unless the build itself kept them busy.
   */
  async waitForWork(
    isDoneBy: (deadlineMs: number) => Promise<boolean>,
    boundMs: number,
    { needsCpu = () => true, onIdle }: LoadAllowance = {},
  ): Promise<boolean> {
    const beganMs = performance.now();
    const wereBusy = this.#watchCores();
    const spent = { busyMs: 0, idleMs: 0 };
    let sliceEndMs = beganMs + SLICE_MS;
    while (spent.idleMs + spent.busyMs / BUSY_SLOWDOWN < boundMs + this.graceMs) {
      if (await isDoneBy(sliceEndMs)) return true;
      // The next slice begins before the cores are read, so that the reading's round trip does not lengthen the bound.
      sliceEndMs = performance.now() + SLICE_MS;
      const busy = needsCpu() && (await wereBusy());
      spent[busy ? "busyMs" : "idleMs"] += SLICE_MS;
      if (!busy) onIdle?.();
    }
    if (spent.idleMs < boundMs / 2) {
      const ranMs = await this.#gauges.cpuMs();
      if (!hogsCpu({ ranMs, elapsedMs: performance.now() - beganMs })) this.noteBusyCores(beganMs);
    }
    return false;
  }

  /** Notes a stall from a moment until now, for which the evidence is that work took far too long. */
  noteBusyCores(sinceMs: number): void {
    const toMs = performance.now();
    this.#stalls.push({ fromMs: sinceMs, toMs, cause: "cpu", lostMs: toMs - sinceMs });
  }

  async #measure(runQueue: boolean): Promise<void> {
    const [fromMs, askedMs] = [this.#sampledMs, performance.now()];
    const [latenessMs, cpu] = await Promise.all([
      this.#takeLateness(),
      runQueue ? this.#gauges.cpuUse().catch(() => undefined) : undefined,
    ]);
    if (askedMs < this.#resetMs) return;
    this.#sampledMs = askedMs;
    this.#cpu.ranMs += cpu?.ranMs ?? 0;
    this.#cpu.elapsedMs += cpu?.elapsedMs ?? 0;
    const waitsCount = askedMs >= this.#waitsCountFromMs;
    const stall = stallIn({ fromMs, toMs: performance.now(), latenessMs, cpu: waitsCount ? cpu : undefined });
    if (stall) this.#stalls.push(stall);
    this.#latenessMs = Math.max(this.#latenessMs, stall?.lostMs ?? latenessMs);
  }

  /** The worst lateness since the last call: of the harness, the wall clock, a timer in the sandbox and the tunnel. */
  async #takeLateness(): Promise<number> {
    const outsideMs = Math.max(this.#loop.take(), this.#clockJumpMs());
    const inside = await this.#gauges.lateness().catch(() => undefined);
    if (!inside) return outsideMs;
    this.#roundTripMs = Math.min(this.#roundTripMs ?? inside.roundTripMs, inside.roundTripMs);
    return Math.max(outsideMs, inside.timerMs, inside.roundTripMs - this.#roundTripMs);
  }

  /** Returns a function that tells whether the cores under the sandbox were busy since it was last called. */
  #watchCores(): () => Promise<boolean> {
    const read = () => this.#gauges.coreTimes().catch(() => undefined);
    let last = read();
    return async () => {
      const previous = last;
      last = read();
      const [before, now] = await Promise.all([previous, last]);
      if (!before || !now) return false;
      return now.idleMs - before.idleMs < (now.totalMs - before.totalMs) * (1 - BUSY_SHARE);
    };
  }
}
