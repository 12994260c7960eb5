/** One zone: joins its sensors, settings, call and relays, and says what its status may show (section I). */
import { relaysOf, thermometersOf } from "../../../sim-devices/index.ts";
import { ownKeysIn } from "../../house-config/own-keys.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { type Json, nameOf, objectOf } from "../wire.ts";
import { CallModel, REASON_CLAUSES, type Reason, RULE_5 } from "./call.ts";
import { expectAnyTarget, OwnDecision } from "./own-feature.ts";
import { exactly, LONG_AGO, ofAny, Recent, roundings, type TimeRange, type Tolerance } from "./possible.ts";
import { RelayModel } from "./relay.ts";
import { RelayDuties } from "./relay-duties.ts";
import { expectRelays } from "./relay-status.ts";
import { SensorModel } from "./sensor.ts";
import { type PossibleOverride, SettingsModel } from "./settings.ts";
import type { Restored } from "./state-file.ts";
import type { TripSetup } from "./trip.ts";
import { type Expectation, type Faults, oneOf } from "./violation.ts";

/** What is true of the controller as a whole. */
export interface Lifecycle {
  /** When it began to run. `latest` is open until it has been seen to. */
  readonly started: TimeRange;
  readonly connected: Recent<boolean>;
  readonly stopping: Recent<boolean>;
  readonly trips: TripSetup;
}

const NO_FLOOR = [undefined];

export class ZoneModel {
  readonly config: ZoneConfig;
  readonly sensors: readonly SensorModel[];
  readonly floor: SensorModel | undefined;
  /** Its sensors, and then its floor probe. */
  readonly thermometers: readonly SensorModel[];
  readonly settings: SettingsModel;
  readonly relays: readonly RelayModel[];
  readonly duties: readonly RelayDuties[];
  /** Whether its relays are valves of a boiler. */
  readonly hasValves: boolean;
  /** Undefined unless the keys of a project's own feature apply to it. */
  readonly own: OwnDecision | undefined;
  /** These allow for the time that a decision takes to reach the broker. */
  readonly calls: Recent<boolean>;
  readonly reasons: Recent<Reason>;
  readonly #overheated: Recent<boolean>;
  readonly #freezing: Recent<boolean>;
  readonly #call: CallModel;
  readonly #lifecycle: Lifecycle;
  readonly #tolerance: Tolerance;
  readonly #isDirect: boolean;
  /** The features' clauses that go into each of its decisions. */
  readonly #citing: readonly string[];
  readonly #hadReading: boolean;
  #readings: readonly (readonly (number | null)[])[] = [];
  #temperatures: (number | null)[] = [];

  constructor(config: ZoneConfig, house: HouseConfig, restored: Restored, lifecycle: Lifecycle, tolerance: Tolerance) {
    this.config = config;
    this.#lifecycle = lifecycle;
    this.#tolerance = tolerance;
    this.#isDirect = house.boiler !== null && config.isDirect === true;
    this.hasValves = house.boiler !== null && !config.isDirect;
    this.own = ownKeysIn(config, house).length > 0 ? new OwnDecision(config, house, tolerance) : undefined;
    this.thermometers = thermometersOf<SensorConfig>(config).map(
      (sensor, index) => new SensorModel(sensor, config, restored.readings[index] ?? [], tolerance),
    );
    this.sensors = this.thermometers.slice(0, config.sensors.length);
    this.floor = this.thermometers[config.sensors.length];
    this.#hadReading = restored.readings.slice(0, config.sensors.length).flat().some(Boolean);
    this.settings = new SettingsModel(config, house, restored, tolerance);
    this.relays = relaysOf(config).map((relay) => new RelayModel(relay, tolerance, lifecycle.trips));
    this.duties = this.relays.map(
      (relay) => new RelayDuties(relay, this.subjectOf(relay), config.pollIntervalMs, tolerance, this.clausesOf(relay)),
    );
    const countsFromFirst = this.relays.length > 1 && config.minOnMs + config.minOffMs > 0;
    const ofInputs = [...this.thermometers.flatMap(({ clauses }) => clauses), ...this.settings.windowClauses];
    this.#citing = [...ofInputs, ...(countsFromFirst ? ["SR2"] : [])];
    this.#call = new CallModel(config, this.relays, tolerance);
    this.calls = new Recent(tolerance.graceMs);
    this.reasons = new Recent(tolerance.graceMs);
    this.#overheated = new Recent(tolerance.graceMs);
    this.#freezing = new Recent(tolerance.graceMs);
  }

  /** The clauses of the rules that may be deciding now. */
  get clauses(): string[] {
    const clauses: string[] = this.reasons.values.map((reason) => REASON_CLAUSES[reason]);
    if (!this.reasons.isOnly("stopping")) clauses.push(...this.#citing);
    if (this.floor?.mayBeAfterJump) clauses.push("FL4");
    return [...new Set(clauses)];
  }

  subjectOf(relay: RelayModel): string {
    return `the relay ${this.relays.length > 1 ? `${nameOf(relay.address)} ` : ""}of ${this.config.name}`;
  }

  /** The features' clauses that say how one of its relays is switched. */
  clausesOf({ address }: RelayModel): string[] {
    const applies = { DH2: this.#isDirect, IV1: address.inverted, SR1: this.relays.length > 1 };
    return Object.entries(applies).flatMap(([clause, does]) => (does ? [clause] : []));
  }

  forget(now: number): void {
    this.#call.forget(now);
  }

  /** Works out what is possible now. `report` is the controller's latest on the state topic, if that is current. */
  advance(now: number, report: Json | undefined): void {
    const { started } = this.#lifecycle;
    for (const sensor of this.thermometers) sensor.advance(now, started);
    this.settings.advance(now);
    this.own?.advance(now, report);
    for (const relay of this.relays) relay.advance(now);
    if (this.sensors.some(({ value }, index) => value.values !== this.#readings[index])) {
      this.#readings = this.sensors.map(({ value }) => value.values);
      this.#temperatures = meansOf(this.#readings);
    }
    // The spec does not say where a fallback's periods count from if a restored reading was stale already.
    if (now <= started.latest)
      this.#call.mayStart(this.#hadReading ? { earliest: LONG_AGO, latest: now } : exactly(now));
    const mayBeOpen = (relay: RelayModel): boolean => relay.mayBe(true) && relay.lastSet?.params.on !== false;
    if (this.hasValves && this.relays.some(mayBeOpen)) this.#call.mayBeKeptOpen();
    if (this.#isUnseen) this.forget(now);
    else this.#decide(now, report);
    const possible = <Key extends "calls" | "reason" | "overheated" | "freezing">(key: Key) =>
      this.#call.states.map((state) => state[key]);
    this.calls.note(possible("calls"), now);
    this.reasons.note(this.#isUnseen ? this.#everyReason : possible("reason"), now);
    this.#overheated.note(possible("overheated"), now);
    this.#freezing.note(possible("freezing"), now);
  }

  /** What the zone's object may hold now. `where` names the status document or the state topic. */
  expect(object: Json | undefined, where: string): Expectation[] {
    const subject = (field: string): string => `${field} of ${this.config.name} ${where}`;
    const degrees = (values: readonly (number | null)[]) =>
      values.map((value) => (value === null ? null : value / 100));
    const { sensors, floor, settings } = this;
    const ofSensors = sensors.flatMap(({ clauses }) => clauses);
    const faults: Faults = {
      no_temperature: ["C6", this.#temperatures.map((temperature) => temperature === null)],
      sensor_stale: ["B5", ofAny(sensors.map(({ stale }) => stale.values))],
      sensor_implausible: ["B2", ofAny(sensors.map(({ implausible }) => implausible.values))],
      over_temperature: ["E6", this.#overheated.values],
      frost: ["E7", this.#freezing.values],
      max_on: ["E5", this.reasons.values.map((reason) => reason === "max_on")],
      ...(floor && { no_floor_temperature: ["FL3", floor.value.values.map((value) => value === null)] }),
      ...(settings.windowStale && { window_stale: ["WT2", settings.windowStale.values] }),
    };
    const { clauses } = this;
    const { connected } = this.#lifecycle;
    const isSeen = !this.#isUnseen;
    return [
      oneOf(["I1"], subject("the name"), object?.name, [this.config.name]),
      isSeen &&
        oneOf(
          ["B4", ...new Set(ofSensors), ...(floor ? ["FL1"] : [])],
          subject("the temperature"),
          object?.temperature,
          degrees(this.#temperatures),
        ),
      isSeen &&
        floor &&
        oneOf(
          ["FL1", "FL3", "FL4", ...floor.clauses],
          subject("the floor temperature"),
          object?.floor_temperature,
          degrees(floor.value.values),
        ),
      oneOf(["D6"], subject("the mode"), object?.mode, settings.mode.values),
      this.expectOverride(["D4"], subject("the override"), object?.override),
      this.own?.setsTarget
        ? expectAnyTarget(subject("the target"), object?.target)
        : oneOf(["D1"], subject("the target"), object?.target, degrees(settings.target.values)),
      oneOf(clauses, subject("heating"), object?.heating, this.calls.values),
      oneOf([...clauses, "I3"], subject("the reason"), object?.reason, this.#reasonsFor(object?.reason)),
      ...expectRelays(this.relays, object, { connected, subject, faults, allowsOthers: this.own !== undefined }),
    ].filter((expectation) => typeof expectation === "object");
  }

  expectOverride(clauses: readonly string[], subject: string, seen: unknown): Expectation {
    const { earlyMs, lateMs } = this.#tolerance;
    const { target, until_ms } = objectOf(seen) ?? {};
    const matches = (override: PossibleOverride | null): boolean => {
      if (!override || typeof target !== "number" || typeof until_ms !== "number") return override === seen;
      const laterMs = until_ms - override.untilMs;
      const isOnTime = override.isRestored ? Math.abs(laterMs) <= 1 : laterMs >= -earlyMs && laterMs <= lateMs;
      return isOnTime && Math.abs(target * 100 - override.target) <= 0.51;
    };
    const described = (override: PossibleOverride | null): string =>
      JSON.stringify(override && { target: override.target / 100, until_ms: Math.round(override.untilMs) });
    const { values } = this.settings.override;
    return { clauses, subject, seen, isMet: values.some(matches), allowed: () => values.map(described).join(" or ") };
  }

  /** Whether its temperature may rest on a reading from before the model began, so that any decision is allowed. */
  get #isUnseen(): boolean {
    return this.thermometers.some(({ isUnseen }) => isUnseen);
  }

  get #everyReason(): Reason[] {
    return (Object.keys(REASON_CLAUSES) as Reason[]).filter((reason) => this.floor || !reason.includes("floor"));
  }

  /** Where rule 5 would decide, a feature that decides the call may give any reason that is not another rule's. */
  #reasonsFor(seen: unknown): readonly string[] {
    const reasons = this.reasons.values;
    if (!this.own || !reasons.some((reason) => RULE_5.includes(reason))) return reasons;
    const isOwn =
      this.own.decidesCall && typeof seen === "string" && seen !== "" && !Object.hasOwn(REASON_CLAUSES, seen);
    return [...reasons, ...RULE_5, ...(isOwn ? [seen] : [])];
  }

  #decide(now: number, report: Json | undefined): void {
    const targets = this.settings.target.values;
    this.#call.advance(now, {
      temperatures: this.#temperatures,
      floors: this.floor?.value.values ?? NO_FLOOR,
      ...(this.own?.inputs(targets) ?? { targets }),
      modes: this.settings.mode.values,
      windowOpen: this.settings.windowOpen.values,
      stopping: this.#lifecycle.stopping.values,
    });
    if (typeof report?.heating === "boolean") this.#narrow(now, report.heating, report.faults);
  }

  #narrow(now: number, calls: boolean, faults: unknown): void {
    const isSteady = this.sensors.every(({ value }) => value.values.length === 1) && Array.isArray(faults);
    const conditions = isSteady && {
      overheated: faults.includes("over_temperature"),
      freezing: faults.includes("frost"),
    };
    this.#call.narrow(now, { calls, ...conditions });
  }
}

/** B4: the possible means of sensors, each of which has several possible values, or `null` if it is not fresh. */
function meansOf(sensors: readonly (readonly (number | null)[])[]): (number | null)[] {
  let totals = [{ sum: 0, count: 0 }];
  for (const values of sensors) {
    const next = totals.flatMap(({ sum, count }) =>
      values.map((value) => (value === null ? { sum, count } : { sum: sum + value, count: count + 1 })),
    );
    totals = [...new Map(next.map((total) => [`${total.sum} ${total.count}`, total])).values()];
  }
  return [...new Set(totals.flatMap(({ sum, count }) => (count === 0 ? [null] : roundings(sum / count))))];
}
