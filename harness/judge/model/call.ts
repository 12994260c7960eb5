/** The precedence, section C, E5 to E7, FL2, FL3 and SR2: whether a zone may call for heat, and for which reason. */
import type { ZoneConfig } from "../../house-config/resolve.ts";
import { MinimumTimes } from "./minimum-times.ts";
import {
  answers,
  cover,
  exactly,
  hasPassed,
  LONG_AGO,
  NEVER,
  States,
  type TimeRange,
  type Tolerance,
} from "./possible.ts";
import type { RelayModel } from "./relay.ts";
import type { Mode } from "./settings.ts";

/** Each reason, with the clause whose rule gives it. */
export const REASON_CLAUSES = {
  max_on: "E5",
  no_floor_temperature: "FL3",
  floor_limit: "FL2",
  fallback: "C7",
  no_temperature: "C6",
  over_temperature: "E6",
  frost: "E7",
  mode_off: "D6",
  window_open: "D7",
  min_on: "C3",
  min_off: "C4",
  demand: "C1",
  satisfied: "C1",
  stopping: "E8",
} as const;
export type Reason = keyof typeof REASON_CLAUSES;

export const RULE_5: readonly Reason[] = ["demand", "satisfied", "min_on", "min_off"];

/** What a zone may be deciding on. Temperatures and targets are in hundredths. */
export interface CallInputs {
  readonly temperatures: readonly (number | null)[];
  /** `undefined` stands for a zone without a floor probe. */
  readonly floors: readonly (number | null | undefined)[];
  /** What a project's own feature may want of rule 5, besides what C1 gives for the targets. */
  readonly ownCalls?: readonly boolean[];
  readonly targets: readonly number[];
  readonly modes: readonly Mode[];
  readonly windowOpen: readonly boolean[];
  readonly stopping: readonly boolean[];
}

export interface CallState {
  readonly calls: boolean;
  readonly reason: Reason;
  readonly overheated: boolean;
  readonly freezing: boolean;
  /** `null` while there is no floor temperature. */
  readonly isFloorHot: boolean | null;
  /** When `calls` last changed. */
  readonly changed: TimeRange;
  /** The latest that the switch for that change can have been. */
  readonly switchedByMs: number;
  /** When the zone lost its temperature, while it has none. */
  readonly lost: TimeRange | undefined;
}

type Conditions = Pick<CallState, "overheated" | "freezing" | "lost">;
type Decision = Pick<CallState, "calls" | "reason">;

export class CallModel {
  readonly #zone: ZoneConfig;
  readonly #relays: readonly RelayModel[];
  /** TR2: the relays that have tripped, and have not been back in their wanted state since. */
  readonly #disturbed = new Set<RelayModel>();
  readonly #tolerance: Tolerance;
  readonly #minimum: MinimumTimes;
  readonly #states = new States<CallState>([], keyOf, (a, b) => ({
    calls: a.calls,
    reason: a.reason,
    overheated: a.overheated,
    freezing: a.freezing,
    isFloorHot: a.isFloorHot,
    changed: cover(a.changed, b.changed),
    switchedByMs: Math.max(a.switchedByMs, b.switchedByMs),
    lost: a.lost && b.lost && cover(a.lost, b.lost),
  }));

  constructor(zone: ZoneConfig, relays: readonly RelayModel[], tolerance: Tolerance) {
    this.#zone = zone;
    this.#relays = relays;
    this.#tolerance = tolerance;
    this.#minimum = new MinimumTimes(zone, tolerance);
  }

  get states(): readonly CallState[] {
    return this.#states.all;
  }

  /** C8: the controller may be starting now. `lost` is when a fallback's periods would count from. */
  mayStart(lost: TimeRange): void {
    const idle = {
      calls: false,
      reason: "no_temperature",
      overheated: false,
      freezing: false,
      isFloorHot: false,
    } as const;
    this.#states.add([{ ...idle, changed: exactly(LONG_AGO), switchedByMs: LONG_AGO, lost }]);
  }

  /** The zone may have decided anything, at any time until now. */
  forget(now: number): void {
    const ever = { earliest: LONG_AGO, latest: now };
    const both = [true, false];
    const decisions: Decision[] = [
      { calls: true, reason: "demand" },
      { calls: false, reason: "satisfied" },
      { calls: false, reason: "max_on" },
    ];
    const conditions = (this.#zone.floor ? both : [false]).flatMap((isFloorHot) =>
      both.flatMap((overheated) => both.map((freezing) => ({ overheated, freezing, isFloorHot }))),
    );
    const times = { changed: ever, switchedByMs: NEVER, lost: ever };
    this.#states.step(() => []);
    this.#states.add(decisions.flatMap((decision) => conditions.map((each) => ({ ...decision, ...each, ...times }))));
    this.#minimum.forget();
  }

  /** C4, C8 and H7: a zone whose valve is kept open may call at once, and closing that valve may count as a switch. */
  mayBeKeptOpen(): void {
    if (this.states.every(({ calls }) => !calls)) this.#minimum.waive();
    this.#states.step((state) => [state.calls ? state : { ...state, switchedByMs: NEVER }]);
  }

  /** Decides anew, from each possible state and on each possible input. */
  advance(now: number, inputs: CallInputs): void {
    const settled = this.#relays.map((relay) => relay.settledOutput);
    this.#states.step((state) => {
      const { calls, reason, changed } = state;
      const switchedByMs = settled.includes(calls) ? Math.min(state.switchedByMs, now) : state.switchedByMs;
      const next: CallState[] = [];
      for (const temperature of inputs.temperatures) {
        const { overheated, freezing, lost } = this.#conditions(state, temperature, now);
        for (const floor of inputs.floors) {
          const isFloorHot = this.#isFloorHot(state, floor);
          const before = { calls, reason, overheated, freezing, isFloorHot, changed, switchedByMs, lost };
          next.push(...this.#next(before, temperature, inputs, now));
        }
      }
      return next;
    });
    const [first, ...others] = new Set(this.states.map(({ calls }) => calls));
    const wanted = others.length > 0 ? undefined : first;
    const mayBe = (on: boolean): boolean => this.#relays.some((relay) => relay.mayBe(on));
    // SR2: the zone is confirmed in a state once one relay is, and none may still be in the other.
    const confirmed = settled.find((on) => on !== undefined && !mayBe(!on));
    this.#minimum.advance(now, wanted, confirmed, mayBe);
    this.#allowForTrips(wanted);
  }

  /**
   * Drops the states that the controller's latest report rules out, unless it rules out all of them. A report may lag,
   * so it cannot rule out a state that is newer than the reaction bound.
   */
  narrow(now: number, report: Pick<CallState, "calls"> & Partial<Pick<CallState, "overheated" | "freezing">>): void {
    const lagsUntilMs = now - this.#tolerance.lateMs - this.#tolerance.graceMs;
    const narrowed = (state: CallState): CallState[] => {
      const { calls, overheated = state.overheated, freezing = state.freezing } = report;
      if (overheated !== state.overheated || freezing !== state.freezing) return [];
      if (calls === state.calls) return [state];
      const { earliest, latest } = state.changed;
      return latest < lagsUntilMs ? [] : [{ ...state, changed: { earliest: Math.max(earliest, lagsUntilMs), latest } }];
    };
    if (this.states.some((state) => narrowed(state).length > 0)) this.#states.step(narrowed);
  }

  /** TR2: a relay's going off in a trip, and on again after it, may each count as a switch. */
  #allowForTrips(wanted: boolean | undefined): void {
    for (const relay of this.#relays) {
      if (relay.trip.mayBeTripped) this.#disturbed.add(relay);
      else if (wanted !== undefined && relay.certainOutput === wanted) this.#disturbed.delete(relay);
    }
    if (this.#disturbed.size === 0) return;
    this.#minimum.waive();
    this.#states.step((state) => [{ ...state, switchedByMs: NEVER }]);
  }

  /** FL2. */
  #isFloorHot({ isFloorHot }: CallState, floor: number | null | undefined): boolean | null {
    if (floor === null || floor === undefined) return floor === null ? null : false;
    const band = isFloorHot ? inHundredths(this.#zone.releaseBand) : 0;
    return floor > inHundredths(this.#zone.floor?.max ?? NEVER) - band;
  }

  #next(state: CallState, temperature: number | null, inputs: CallInputs, now: number): CallState[] {
    const decisions: Decision[] = inputs.stopping.includes(true) ? [{ calls: false, reason: "stopping" }] : [];
    if (inputs.stopping.includes(false)) {
      const rests = this.#rests(state, now);
      if (rests.includes(true)) decisions.push({ calls: false, reason: "max_on" });
      if (rests.includes(false)) decisions.push(...this.#byPrecedence(state, temperature, inputs, now));
    }
    return decisions.map(({ calls, reason }) => {
      if (calls !== state.calls) return { ...state, calls, reason, changed: exactly(now), switchedByMs: NEVER };
      return reason === state.reason ? state : { ...state, reason };
    });
  }

  /** E6 and E7. */
  #conditions(state: CallState, temperature: number | null, now: number): Conditions {
    if (temperature === null) return { overheated: false, freezing: false, lost: state.lost ?? exactly(now) };
    const upper = inHundredths(this.#zone.maxTemperature);
    const lower = inHundredths(this.#zone.frostTemperature);
    const band = inHundredths(this.#zone.releaseBand);
    return {
      overheated: temperature > (state.overheated ? upper - band : upper),
      freezing: temperature < (state.freezing ? lower + band : lower),
      lost: undefined,
    };
  }

  /** Rules 0a to 5. */
  #byPrecedence(state: CallState, temperature: number | null, inputs: CallInputs, now: number): Decision[] {
    if (state.isFloorHot === null) return [{ calls: false, reason: "no_floor_temperature" }];
    if (state.isFloorHot) return [{ calls: false, reason: "floor_limit" }];
    if (temperature === null) return inputs.modes.flatMap((mode) => this.#fallback(state, mode, now));
    if (state.overheated) return [{ calls: false, reason: "over_temperature" }];
    if (state.freezing) return [{ calls: true, reason: "frost" }];
    const decisions: Decision[] = inputs.modes.includes("off") ? [{ calls: false, reason: "mode_off" }] : [];
    if (inputs.modes.every((mode) => mode === "off")) return decisions;
    if (inputs.windowOpen.includes(true)) decisions.push({ calls: false, reason: "window_open" });
    if (!inputs.windowOpen.includes(false)) return decisions;
    const band = inHundredths(this.#zone.hysteresis);
    const byTargets = inputs.targets.map((target) =>
      state.calls ? temperature < target + band : temperature <= target - band,
    );
    for (const wants of byTargets.concat(inputs.ownCalls ?? []))
      decisions.push(...this.#withinMinimum(state, wants, now));
    return decisions;
  }

  /** E5. */
  #rests({ calls, reason, changed }: CallState, now: number): boolean[] {
    if (calls) return hasPassed(this.#zone.maxOnMs, changed, now, this.#tolerance);
    if (reason !== "max_on") return [false];
    return hasPassed(this.#zone.maxOnRestMs, changed, now, this.#tolerance).map((isOver) => !isOver);
  }

  /** C6 and C7. */
  #fallback({ lost = exactly(LONG_AGO) }: CallState, mode: Mode, now: number): Decision[] {
    const { fallbackDuty, fallbackPeriodMs: periodMs } = this.#zone;
    if (fallbackDuty === 0 || mode === "off") return [{ calls: false, reason: "no_temperature" }];
    const leastMs = Math.max(0, now - lost.latest - this.#tolerance.lateMs);
    const spreadMs = now + this.#tolerance.earlyMs - lost.earliest - leastMs;
    const phaseMs = leastMs % periodMs;
    const mayBeOn = phaseMs < fallbackDuty * periodMs || phaseMs + spreadMs >= periodMs;
    const mayBeOff = fallbackDuty < 1 && phaseMs + spreadMs >= fallbackDuty * periodMs;
    return answers(mayBeOn, mayBeOff).map((calls) => ({ calls, reason: "fallback" }));
  }

  /** C3 and C4. */
  #withinMinimum({ calls, switchedByMs }: CallState, wants: boolean, now: number): Decision[] {
    const followed: Decision = { calls: wants, reason: wants ? "demand" : "satisfied" };
    const minimumMs = this.#minimum.durationOf(calls);
    if (wants === calls || minimumMs === 0) return [followed];
    const kept: Decision = { calls, reason: calls ? "min_on" : "min_off" };
    const mayKeep = now < switchedByMs + minimumMs + this.#tolerance.lateMs;
    if (!mayKeep) return [followed];
    return this.#minimum.mustKeep(calls, now) ? [kept] : [kept, followed];
  }
}

const REASONS = Object.keys(REASON_CLAUSES);

/** States that differ only in their times have one key. It is a number, since every step of every zone needs it. */
function keyOf({ calls, reason, overheated, freezing, isFloorHot, lost }: CallState): number {
  const conditions = (isFloorHot ? 8 : 0) + (overheated ? 4 : 0) + (freezing ? 2 : 0) + (lost ? 1 : 0);
  return REASONS.indexOf(reason) * 32 + (calls ? 16 : 0) + conditions;
}

function inHundredths(celsius: number): number {
  return Math.round(celsius * 100);
}
