/** One zone: joins its sensors, settings, call and relay, and says what its status may show (section I). */
import type { HouseConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { type Json, objectOf } from "../wire.ts";
import { CallModel, REASON_CLAUSES, type Reason } from "./call.ts";
import { answers, exactly, LONG_AGO, Recent, roundings, type TimeRange, type Tolerance } from "./possible.ts";
import { RelayModel } from "./relay.ts";
import { RelayDuties } from "./relay-duties.ts";
import { SensorModel } from "./sensor.ts";
import { type PossibleOverride, SettingsModel } from "./settings.ts";
import type { Restored } from "./state-file.ts";
import { type Expectation, oneOf } from "./violation.ts";

/** What is true of the controller as a whole. */
export interface Lifecycle {
  /** When it began to run. `latest` is open until it has been seen to. */
  readonly started: TimeRange;
  readonly connected: Recent<boolean>;
  readonly stopping: Recent<boolean>;
}

/** For each fault code: its clause, and the possible answers to whether its condition holds. */
type Faults = Record<string, readonly [clause: string, holds: readonly boolean[]]>;

export class ZoneModel {
  readonly config: ZoneConfig;
  readonly sensors: readonly SensorModel[];
  readonly settings: SettingsModel;
  readonly relay: RelayModel;
  readonly duties: RelayDuties;
  /** These allow for the time that a decision takes to reach the broker. */
  readonly calls: Recent<boolean>;
  readonly reasons: Recent<Reason>;
  readonly #overheated: Recent<boolean>;
  readonly #freezing: Recent<boolean>;
  readonly #call: CallModel;
  readonly #lifecycle: Lifecycle;
  readonly #tolerance: Tolerance;
  readonly #isValve: boolean;
  readonly #hadReading: boolean;
  #readings: readonly (readonly (number | null)[])[] = [];
  #temperatures: (number | null)[] = [];

  constructor(config: ZoneConfig, house: HouseConfig, restored: Restored, lifecycle: Lifecycle, tolerance: Tolerance) {
    this.config = config;
    this.#lifecycle = lifecycle;
    this.#tolerance = tolerance;
    this.#isValve = house.boiler !== null;
    this.#hadReading = restored.readings.flat().some(Boolean);
    this.sensors = config.sensors.map(
      (sensor, index) => new SensorModel(sensor, config, restored.readings[index] ?? [], tolerance),
    );
    this.settings = new SettingsModel(config, house, restored, tolerance);
    this.relay = new RelayModel(config.relay, tolerance);
    this.duties = new RelayDuties(this.relay, `the relay of ${config.name}`, config.pollIntervalMs, tolerance);
    this.#call = new CallModel(config, this.relay, tolerance);
    this.calls = new Recent(tolerance.graceMs);
    this.reasons = new Recent(tolerance.graceMs);
    this.#overheated = new Recent(tolerance.graceMs);
    this.#freezing = new Recent(tolerance.graceMs);
  }

  /** The clauses of the rules that may be deciding now. */
  get clauses(): string[] {
    return [...new Set(this.reasons.values.map((reason) => REASON_CLAUSES[reason]))];
  }

  forget(now: number): void {
    this.#call.forget(now);
  }

  /** Works out what is possible now. `report` is the controller's latest on the state topic, if that is current. */
  advance(now: number, report: Json | undefined): void {
    const { started } = this.#lifecycle;
    for (const sensor of this.sensors) sensor.advance(now, started);
    this.settings.advance(now);
    this.relay.advance(now);
    if (this.sensors.some(({ value }, index) => value.values !== this.#readings[index])) {
      this.#readings = this.sensors.map(({ value }) => value.values);
      this.#temperatures = meansOf(this.#readings);
    }
    // The spec does not say where a fallback's periods count from if a restored reading was stale already.
    if (now <= started.latest)
      this.#call.mayStart(this.#hadReading ? { earliest: LONG_AGO, latest: now } : exactly(now));
    if (this.#isValve && this.relay.mayBe(true) && this.relay.lastSet?.params.on !== false) this.#call.mayBeKeptOpen();
    if (this.#isUnseen) this.forget(now);
    else this.#decide(now, report);
    const possible = <Key extends "calls" | "reason" | "overheated" | "freezing">(key: Key) =>
      this.#call.states.map((state) => state[key]);
    this.calls.note(possible("calls"), now);
    this.reasons.note(this.#isUnseen ? (Object.keys(REASON_CLAUSES) as Reason[]) : possible("reason"), now);
    this.#overheated.note(possible("overheated"), now);
    this.#freezing.note(possible("freezing"), now);
  }

  /** What the zone's object may hold now. `where` names the status document or the state topic. */
  expect(object: Json | undefined, where: string): Expectation[] {
    const subject = (field: string): string => `${field} of ${this.config.name} ${where}`;
    const degrees = (values: readonly (number | null)[]) =>
      values.map((value) => (value === null ? null : value / 100));
    const { sensors, settings } = this;
    const ofAnySensor = (recent: (sensor: SensorModel) => Recent<boolean>): boolean[] =>
      answers(
        sensors.some((sensor) => recent(sensor).has(true)),
        sensors.every((sensor) => recent(sensor).has(false)),
      );
    const faults: Faults = {
      no_temperature: ["C6", this.#temperatures.map((temperature) => temperature === null)],
      sensor_stale: ["B5", ofAnySensor(({ stale }) => stale)],
      sensor_implausible: ["B2", ofAnySensor(({ implausible }) => implausible)],
      over_temperature: ["E6", this.#overheated.values],
      frost: ["E7", this.#freezing.values],
      max_on: ["E5", this.reasons.values.map((reason) => reason === "max_on")],
    };
    return [
      oneOf(["I1"], subject("the name"), object?.name, [this.config.name]),
      ...(this.#isUnseen
        ? []
        : [oneOf(["B4"], subject("the temperature"), object?.temperature, degrees(this.#temperatures))]),
      oneOf(["D6"], subject("the mode"), object?.mode, settings.mode.values),
      this.expectOverride(["D4"], subject("the override"), object?.override),
      oneOf(["D1"], subject("the target"), object?.target, degrees(settings.target.values)),
      oneOf(this.clauses, subject("heating"), object?.heating, this.calls.values),
      oneOf([...this.clauses, "I3"], subject("the reason"), object?.reason, this.reasons.values),
      ...expectRelay(this.relay, object, this.#lifecycle.connected, subject, faults),
    ];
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
    return this.sensors.some(({ isUnseen }) => isUnseen);
  }

  #decide(now: number, report: Json | undefined): void {
    this.#call.advance(now, {
      temperatures: this.#temperatures,
      targets: this.settings.target.values,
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

/** The `relay` and `faults` of a zone or the boiler. `own` are the faults that it has besides those of its relay. */
export function expectRelay(
  relay: RelayModel,
  object: Json | undefined,
  connected: Recent<boolean>,
  subject: (field: string) => string,
  own: Faults = {},
): Expectation[] {
  const isOpen = relay.offline.has(true) || connected.has(false);
  const faults: Faults = {
    ...own,
    relay_offline: ["A4", relay.offline.values],
    relay_unresponsive: ["A5", isOpen ? [true, false] : relay.unresponsive.values],
    broker_disconnected: ["G1", connected.values.map((isConnected) => !isConnected)],
  };
  const listed: unknown[] = Array.isArray(object?.faults) ? object.faults : [undefined];
  const isWellFormed = listed.every(
    (code, index) => typeof code === "string" && Object.hasOwn(faults, code) && listed.indexOf(code) === index,
  );
  return [
    oneOf(["A3"], subject("the relay"), object?.relay, relay.shown.values),
    {
      clauses: ["I3"],
      subject: subject("the faults"),
      seen: object?.faults,
      isMet: isWellFormed,
      allowed: () => "a list of the fixed codes, each once",
    },
    ...Object.entries(faults).map(([code, [clause, holds]]) =>
      oneOf([clause, "I3"], subject(`the fault ${code}`), listed.includes(code), holds),
    ),
  ];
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
