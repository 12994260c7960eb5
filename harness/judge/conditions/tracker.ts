import { type Incident, LONGEST_SILENCE_MS } from "../entries.ts";
import { roundedDuration } from "../format.ts";
import { type Condition, keyOf, keysOf } from "./condition.ts";
import { Spells } from "./spells.ts";

/** So many conditions of one kind at once are taken to have one cause, such as the Wi-Fi. */
const SHARED_CAUSE = 3;

/** Says that an incident's condition holds, if `text` is set, or else that it is over. */
export type IncidentFinding = Pick<Incident, "kind" | "subject" | "sinceMs" | "covers"> & {
  readonly text: string | undefined;
};

/** Follows conditions through time, and decides when each becomes an incident and when that is over. */
export class ConditionTracker {
  /** The conditions that hold now, without those that follow from another. */
  troubles: readonly Condition[] = [];
  readonly #alertAfterMs: number;
  readonly #spells = new Map<string, Spells>();
  /** What each condition explained when it last held. That goes on between the spells of its incident. */
  readonly #explained = new Map<string, readonly string[]>();
  /** Since when each condition of an open incident has been known to be well. */
  #absentSinceMs = new Map<string, number>();
  #latestMs: number | undefined;

  constructor(alertAfterMs: number) {
    this.#alertAfterMs = alertAfterMs;
  }

  /** Takes all conditions of one moment, each cause ahead of what it explains or includes. */
  take(conditions: readonly Condition[], open: readonly Incident[], atMs: number): IncidentFinding[] {
    const stepMs = atMs - (this.#latestMs ?? atMs);
    this.#latestMs = atMs;
    if (stepMs < 0 || stepMs > LONGEST_SILENCE_MS) {
      this.#spells.clear();
      this.#absentSinceMs.clear();
    }
    const told = new Set(open.flatMap(keysOf));
    this.troubles = this.#causesAmong(conditions, told);
    this.#noteSpells(atMs, told);
    const present = new Set(conditions.map(keyOf));
    const absent = [...told].filter((key) => !present.has(key));
    this.#absentSinceMs = new Map(absent.map((key) => [key, this.#absentSinceMs.get(key) ?? atMs]));
    const untold = this.troubles.filter((condition) => !told.has(keyOf(condition)));
    return [...open.flatMap((incident) => this.#ending(incident, atMs)), ...this.#beginnings(untold, atMs)];
  }

  #causesAmong(conditions: readonly Condition[], told: ReadonlySet<string>): Condition[] {
    for (const each of conditions) if (each.text !== undefined) this.#explained.set(keyOf(each), each.explains ?? []);
    const explained = new Set([...told].flatMap((key) => this.#explained.get(key) ?? []));
    return conditions.filter((condition) => {
      const { text, explains = [] } = condition;
      for (const key of explains) explained.add(key);
      return text !== undefined && !explained.has(keyOf(condition));
    });
  }

  #noteSpells(atMs: number, told: ReadonlySet<string>): void {
    const holding = new Map(this.troubles.map((each) => [keyOf(each), Math.min(atMs, each.sinceMs ?? atMs)]));
    for (const key of new Set([...this.#spells.keys(), ...holding.keys()])) {
      const spells = this.#spellsOf(key);
      spells.note(atMs, holding.get(key));
      if (spells.isEmpty && !told.has(key)) this.#spells.delete(key);
    }
  }

  /**
   * An incident is over when all its conditions are. One of several alike also ends when only some are over for good,
   * since it would hide their next failure. Those that still hold are then an incident of their own.
   */
  #ending(incident: Incident, atMs: number): IncidentFinding[] {
    const { kind, subject } = incident;
    const keys = keysOf(incident);
    const absentMs = (key: string): number => atMs - (this.#absentSinceMs.get(key) ?? atMs);
    const over = keys.filter((key) => absentMs(key) >= this.#spellsOf(key).calmMs);
    const holding = keys.filter((key) => this.troubles.some((each) => keyOf(each) === key));
    const isAlike = (key: string): boolean => key.startsWith(`${kind}:`);
    const isSplit = holding.some(isAlike) && over.some((key) => isAlike(key) && absentMs(key) >= this.#alertAfterMs);
    if (over.length < keys.length && !isSplit) return [];
    for (const key of over) this.#spellsOf(key).noteOver(atMs);
    return [{ kind, subject, text: undefined }];
  }

  #beginnings(untold: readonly Condition[], atMs: number): IncidentFinding[] {
    const isDue = (each: Condition): boolean => each.isOverdue || this.#spellsOf(keyOf(each)).isDue(atMs);
    const findings: IncidentFinding[] = [];
    const covered = new Set<string>();
    for (const condition of untold) {
      const { kind, subject, includes = [] } = condition;
      if (covered.has(keyOf(condition))) continue;
      if (!isDue(condition) && !untold.some((each) => includes.includes(keyOf(each)) && isDue(each))) continue;
      const alike = untold.filter((each) => each.kind === kind && !covered.has(keyOf(each)));
      const group =
        alike.length >= SHARED_CAUSE && includes.every((key) => !key.startsWith(kind)) ? alike : [condition];
      const keys = group.flatMap((each) => [keyOf(each), ...(each.includes ?? [])]);
      for (const key of keys) covered.add(key);
      const covers = keys.filter((key) => key !== keyOf(condition));
      const spells = this.#spellsOf(keyOf(condition)).untold;
      const sinceMs = spells[0]?.fromMs ?? atMs;
      const again = `This has happened ${spells.length} times in ${roundedDuration(atMs - sinceMs)}.`;
      const text = [...group.map((each) => each.text), ...(spells.length > 1 ? [again] : [])].join(" ");
      findings.push({ kind, subject, text, ...(sinceMs < atMs && { sinceMs }), ...(covers.length > 0 && { covers }) });
    }
    return findings;
  }

  #spellsOf(key: string): Spells {
    const spells = this.#spells.get(key) ?? new Spells(this.#alertAfterMs);
    this.#spells.set(key, spells);
    return spells;
  }
}
