/** Section D: the mode, the override, the target and the windows that one zone may have. */
import { parseDuration } from "../../house-config/duration.ts";
import type { ZoneConfig } from "../../house-config/resolve.ts";
import { commandsIn, targetOf } from "../target.ts";
import { bareNumber, type Json, parseObject } from "../wire.ts";
import type { HeardMessage } from "./deliveries.ts";
import {
  CancelledDeadlines,
  exactly,
  hasPassed,
  hundredths,
  ofAny,
  Recent,
  States,
  type Tolerance,
  withinRange,
} from "./possible.ts";
import { WindowModel } from "./window.ts";

export const MODES = ["auto", "away", "off"] as const;
export type Mode = (typeof MODES)[number];

export const LONGEST_OVERRIDE_MS = 720 * 3_600_000;
const SHORTEST_OVERRIDE_MS = 200;

export interface PossibleOverride {
  /** In hundredths. */
  readonly target: number;
  readonly untilMs: number;
  /** One from the state file keeps its expiry exactly. A new one counts from its receipt, which may be late. */
  readonly isRestored: boolean;
}

export interface RestoredSettings {
  readonly modes: readonly Mode[];
  readonly overrides: readonly (PossibleOverride | null)[];
}

/** The values that a target may be taken as, or `null` for one that is refused (D5). */
export function targetValues(celsius: unknown): (number | null)[] {
  return typeof celsius === "number" ? withinRange(celsius, 5, 30) : [null];
}

export class SettingsModel {
  readonly mode: Recent<Mode>;
  readonly override: Recent<PossibleOverride | null>;
  /** In hundredths. */
  readonly target: Recent<number>;
  readonly windowOpen: Recent<boolean>;
  /** Undefined unless one of its windows can go stale. */
  readonly windowStale: Recent<boolean> | undefined;
  /** The clauses that give its windows times. */
  readonly windowClauses: readonly string[];
  readonly #zone: ZoneConfig;
  readonly #house: { readonly baseTopic: string; readonly timezone: string };
  readonly #earlyMs: number;
  readonly #modes: States<Mode>;
  readonly #overrides: States<PossibleOverride | null>;
  readonly #windows: readonly WindowModel[];
  readonly #nearlyExpired: CancelledDeadlines;
  #latestScheduled: number | undefined;
  #scheduled = { minute: Number.NaN, target: 0 };

  constructor(
    zone: ZoneConfig,
    house: { readonly baseTopic: string; readonly timezone: string },
    restored: RestoredSettings,
    tolerance: Tolerance,
  ) {
    const { lateMs, earlyMs } = tolerance;
    this.#zone = zone;
    this.#house = house;
    this.#earlyMs = earlyMs;
    this.#nearlyExpired = new CancelledDeadlines({ earlyMs, lateMs });
    this.mode = new Recent(lateMs);
    this.override = new Recent(lateMs);
    this.target = new Recent(lateMs);
    this.windowOpen = new Recent(lateMs);
    this.#modes = new States(restored.modes, String);
    this.#overrides = new States(restored.overrides, (override) => JSON.stringify(override));
    this.#windows = zone.windows.map((window) => new WindowModel(window, tolerance));
    this.windowClauses = [...new Set(this.#windows.flatMap(({ clauses }) => clauses))];
    this.windowStale = this.windowClauses.includes("WT2") ? new Recent(lateMs) : undefined;
  }

  /** What was sent before the model began is known only from the zone's `report`. */
  join(report: Json | undefined, now: number): void {
    const { mode, override } = commandsIn(report);
    const isClosed = ["demand", "satisfied", "min_on", "min_off"].some((reason) => reason === report?.reason);
    this.#modes.step(() => (report ? [mode] : MODES));
    this.#overrides.step(() =>
      override ? hundredths(override.target).map((target) => ({ ...override, target, isRestored: true })) : [null],
    );
    for (const window of this.#windows) window.join(!isClosed, now);
  }

  hear(heard: HeardMessage, now: number): void {
    const { topic, text, retained, certain } = heard;
    for (const window of this.#windows) window.hear(heard, now);
    // D8: a retained command is ignored.
    if (retained) return;
    const commands = `${this.#house.baseTopic}/${this.#zone.name}/set`;
    const mode = MODES.find((known) => known === text);
    if (topic === `${commands}/mode` && mode) this.#modes.step(() => [mode], certain);
    if (topic === `${commands}/target`) this.#setOverride(bareNumber(text), undefined, now, certain);
    if (topic !== `${commands}/override`) return;
    const command = parseObject(text);
    if (text === "clear") this.#overrides.step(() => [null], certain);
    else if (command) this.#setOverride(command.target, command.duration, now, certain);
  }

  /** D1: works out what is possible now. */
  advance(now: number): void {
    const onTime = { earlyMs: this.#earlyMs, lateMs: 0 };
    this.#overrides.step((override) =>
      override ? hasPassed(0, exactly(override.untilMs), now, onTime).map((over) => (over ? null : override)) : [null],
    );
    const overrides = this.#nearlyExpired.mayStrike(now) ? [...this.#overrides.all, null] : this.#overrides.all;
    const targets = this.#newlyScheduled(now);
    for (const override of overrides) {
      if (override) targets.push(override.target);
      else for (const mode of this.#modes.all) targets.push(...this.#usualTargets(mode, now));
    }
    for (const window of this.#windows) window.advance(now);
    this.mode.note(this.#modes.all, now);
    this.override.note(overrides, now);
    this.target.note(targets, now);
    this.windowOpen.note(ofAny(this.#windows.map(({ open }) => open)), now);
    this.windowStale?.note(ofAny(this.#windows.map(({ stale }) => stale)), now);
  }

  /** A slow controller may follow a change of the schedule before it reads the command that overrules it. */
  #newlyScheduled(now: number): number[] {
    const before = this.#latestScheduled;
    this.#latestScheduled = this.#scheduledAt(now + this.#earlyMs);
    const mayFollow = this.override.has(null) && !this.mode.isOnly("away");
    return mayFollow && this.#latestScheduled !== before ? hundredths(this.#latestScheduled) : [];
  }

  #usualTargets(mode: Mode, now: number): number[] {
    if (mode === "away") return hundredths(this.#zone.awayTarget);
    return hundredths(this.#scheduledAt(now)).concat(hundredths(this.#scheduledAt(now + this.#earlyMs)));
  }

  /** D2 and D3. A schedule changes only on the minute, and looking up a time zone is slow. */
  #scheduledAt(atMs: number): number {
    const minute = Math.floor(atMs / 60_000);
    if (minute !== this.#scheduled.minute) {
      this.#scheduled = { minute, target: targetOf(this.#zone, this.#house.timezone, atMs) };
    }
    return this.#scheduled.target;
  }

  /** D4 and D5. */
  #setOverride(celsius: unknown, duration: unknown, now: number, certain: boolean): void {
    const givenMs = typeof duration === "string" ? parseDuration(duration) : Number.NaN;
    const durationMs = duration === undefined ? this.#zone.overrideDurationMs : givenMs;
    if (!(durationMs >= SHORTEST_OVERRIDE_MS && durationMs <= LONGEST_OVERRIDE_MS)) return;
    for (const old of this.#overrides.all) if (old) this.#nearlyExpired.add(old.untilMs, now);
    const successors = (old: PossibleOverride | null): (PossibleOverride | null)[] =>
      targetValues(celsius).map((target) =>
        target === null ? old : { target, untilMs: now + durationMs, isRestored: false },
      );
    this.#overrides.step(successors, certain);
  }
}
