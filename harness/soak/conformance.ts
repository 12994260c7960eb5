/** Has the spec model follow a build through a soak. */
import { ModelFollower } from "../judge/follower.ts";
import { isOfForm, LastingViolations, violationText } from "../judge/lasting.ts";
import { toleranceOf } from "../judge/model/model.ts";
import type { Violation } from "../judge/model/violation.ts";
import { EARLY_GRACE_MS, EARLY_MS, REACTION_MS } from "../testbed/bounds.ts";
import { unixMsAt } from "../testbed/clocks.ts";
import { isExcused, type Stall, type TimedFailure } from "../testbed/stalls.ts";
import { TraceRecorder, type UntimedEvent } from "../testbed/trace-recorder.ts";
import type { HouseTestbed } from "./shared-clock.ts";

/** The model shares the event loop with the devices, so it works often and briefly. */
const JUDGE_EVERY_MS = 250;

/** `atMs` is in real time, and the violation's own time is on the simulated clock. */
export interface TimedViolation extends TimedFailure {
  readonly violation: Violation;
}

export class ConformanceMonitor {
  readonly #testbed: HouseTestbed;
  readonly #trace = new TraceRecorder();
  readonly #follower: ModelFollower;
  readonly #violations: TimedViolation[] = [];
  /** What the simulated clock reads at real time 0. */
  readonly #originMs: number;

  /** Call it before the controller's first start. It follows until the testbed stops. */
  constructor(testbed: HouseTestbed, features?: readonly string[]) {
    const { house, load, stopped } = testbed;
    const bounds = { reactionMs: REACTION_MS, earlyMs: EARLY_MS + EARLY_GRACE_MS, graceMs: load.graceMs };
    this.#testbed = testbed;
    this.#originMs = house.clock.now(unixMsAt(0));
    this.#follower = new ModelFollower(house.config, toleranceOf(bounds, house.clock.rate), this.#nowMs, features);
    this.note({ kind: "started", stateFile: undefined });
    testbed.observe((event) => {
      if (event.kind === "exit") this.note({ kind: "exited" });
      if ("owner" in event) this.#trace.takeTraffic(event);
    });
    const timer = setInterval(() => this.#judge("advance"), JUDGE_EVERY_MS).unref();
    const finish = (): void => {
      clearInterval(timer);
      this.#judge("finish");
    };
    stopped.addEventListener("abort", finish, { once: true });
  }

  /** Every violation, whether it lasted or not. */
  get violations(): readonly TimedViolation[] {
    return this.#violations;
  }

  /** Takes what the broker does not show. */
  note(event: UntimedEvent): void {
    this.#trace.add(event);
  }

  get #nowMs(): number {
    return this.#originMs + performance.now() * this.#testbed.house.clock.rate;
  }

  #judge(step: "advance" | "finish"): void {
    const { rate } = this.#testbed.house.clock;
    for (const event of this.#trace.events.splice(0)) {
      this.#follower.take({ ...event, atMs: this.#originMs + event.atMs * rate });
    }
    for (const violation of this.#follower[step](this.#nowMs)) {
      const atMs = (violation.atMs - this.#originMs) / rate;
      this.#violations.push({ violation, atMs, timing: !isOfForm(violation) });
    }
  }
}

/** Describes the first violation that lasts or repeats, counting none that a stall excuses. */
export function firstLasting(violations: readonly TimedViolation[], stalls: readonly Stall[]): string | undefined {
  const lasting = new LastingViolations();
  const first = violations.find((timed) => !isExcused(timed, stalls) && lasting.take(timed.violation));
  return first && violationText(first.violation);
}
