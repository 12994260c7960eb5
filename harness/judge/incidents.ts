import { DEFAULT_ALERT_AFTER_MS } from "../house-config/alerts.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Condition } from "./conditions/condition.ts";
import { HouseSurvey } from "./conditions/survey.ts";
import { ConditionTracker, type IncidentFinding } from "./conditions/tracker.ts";
import type { Heard, Incident } from "./entries.ts";
import { HouseView } from "./house-view.ts";
import { type Invariant, SafetyMonitor } from "./invariants.ts";
import { clauseOf, isOfForm, LastingViolations, violationText } from "./lasting.ts";
import { SpecListener } from "./spec-listener.ts";

/** The spec's reaction bound, with room for a house's Wi-Fi. */
const GRACE_MS = 5000;
/** A controller that breaks a rule at every renewal is one incident, until it has stopped for this long. */
const BREACH_OVER_AFTER_MS = 3_600_000;
/** In a burst of messages the house is surveyed this often, and at each message that can begin or end a short spell. */
const SURVEY_EVERY_MS = 100;
const SPELL_TOPIC = /\/(availability|online|state)$/;

/** Finds incidents in what is heard from the house. It does no I/O and reads no clock. */
export class IncidentDetector {
  readonly view: HouseView;
  readonly #monitor: SafetyMonitor;
  readonly #survey: HouseSurvey;
  readonly #tracker: ConditionTracker;
  readonly #breachedAtMs = new Map<string, number>();
  readonly #isModelled: boolean;
  #spec: { readonly listener: SpecListener; readonly lasting: LastingViolations } | undefined;
  #watchedSinceMs = 0;
  #surveyedAtMs = 0;
  #isSwitching = false;

  /** `isModelled` says whether the controller was built to the bundled spec, the only one that the model knows. */
  constructor(house: HouseConfig, isModelled: boolean, alertAfterMs = DEFAULT_ALERT_AFTER_MS) {
    this.#isModelled = isModelled;
    this.view = new HouseView(house);
    const wiring = { base_topic: house.baseTopic, zones: house.zones, boiler: house.boiler ?? undefined };
    this.#monitor = new SafetyMonitor(wiring, { graceMs: GRACE_MS });
    this.#survey = new HouseSurvey(this.view);
    this.#tracker = new ConditionTracker(alertAfterMs);
  }

  /** What is wrong now, whether or not it has lasted long enough for an incident. */
  get troubles(): readonly Condition[] {
    return this.#tracker.troubles;
  }

  /** Whether a controller is heard at work, and nothing is wrong at the moment. */
  get seemsWell(): boolean {
    return this.#survey.controller?.upSinceMs !== undefined && this.troubles.length === 0;
  }

  /** Takes in one entry, and returns what it shows. `open` are the incidents that are not over. */
  take(heard: Heard, open: readonly Incident[]): IncidentFinding[] {
    const { atMs } = heard;
    const change = this.view.take(heard);
    this.#survey.take(heard, change);
    if (!change.watched) {
      this.#monitor.interrupted();
      this.#watchedSinceMs = atMs;
      if (this.#isModelled)
        this.#spec = { listener: new SpecListener(this.view.house), lasting: new LastingViolations() };
    }
    if (heard.kind === "lost") return this.#conditions(atMs, open);
    const isInBurst =
      heard.kind === "message" &&
      Math.abs(atMs - this.#surveyedAtMs) < SURVEY_EVERY_MS &&
      !SPELL_TOPIC.test(heard.topic);
    const conditions = isInBurst ? [] : this.#conditions(atMs, open);
    const breaches =
      heard.kind === "message"
        ? this.#monitor.observe({ ...heard, retain: heard.retained ?? false })
        : this.#monitor.advance(atMs);
    return [
      ...breaches.map(({ invariant, text }) => this.#breach(invariant, text, atMs)),
      ...this.#violations(heard),
      ...open.filter((incident) => this.#hasLapsed(incident, atMs)).map((each) => ({ ...each, text: undefined })),
      ...conditions,
    ];
  }

  /** Lets time pass with nothing heard, as while the broker is away. `isSwitching` says that a deploy is under way. */
  advance(atMs: number, open: readonly Incident[], isSwitching: boolean): IncidentFinding[] {
    this.#isSwitching = isSwitching;
    return this.#conditions(atMs, open);
  }

  #conditions(atMs: number, open: readonly Incident[]): IncidentFinding[] {
    this.#surveyedAtMs = atMs;
    const others = open.filter(({ kind }) => kind !== "breach");
    return this.#tracker.take(this.#survey.conditions(atMs, others, this.#isSwitching), others, atMs);
  }

  #breach(subject: string, text: string, atMs: number): IncidentFinding {
    this.#breachedAtMs.set(subject, atMs);
    return { kind: "breach", subject, text };
  }

  #violations(heard: Heard): IncidentFinding[] {
    if (!this.#spec) return [];
    const { listener, lasting } = this.#spec;
    // A request that breaks an invariant has the wrong form too, which is no second incident.
    const isBreached = (invariant: Invariant): boolean =>
      heard.atMs - (this.#breachedAtMs.get(invariant) ?? Number.NEGATIVE_INFINITY) < BREACH_OVER_AFTER_MS;
    const isReported = isBreached("timer") || isBreached("other-channel");
    // Nor are the many clauses that a controller breaks by hanging.
    const silentAtMs = this.#survey.controller?.silentAtMs ?? Number.NEGATIVE_INFINITY;
    return listener
      .take(heard)
      .filter((violation) => isOfForm(violation) || violation.atMs > silentAtMs + GRACE_MS)
      .filter((violation) => lasting.take(violation) && !(isReported && isOfForm(violation)))
      .map((violation) => this.#breach(clauseOf(violation), violationText(violation), heard.atMs));
  }

  #hasLapsed({ kind, subject }: Incident, atMs: number): boolean {
    const lastMs = Math.max(this.#breachedAtMs.get(subject) ?? 0, this.#watchedSinceMs);
    return kind === "breach" && atMs - lastMs >= BREACH_OVER_AFTER_MS;
  }
}
