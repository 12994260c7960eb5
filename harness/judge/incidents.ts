import { sensorKey } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "../house-config/resolve.ts";
import type { Heard, Incident } from "./entries.ts";
import { degrees, roundedDuration } from "./format.ts";
import { HouseView } from "./house-view.ts";
import { type Invariant, SafetyMonitor } from "./invariants.ts";
import { clauseOf, isOfForm, LastingViolations, violationText } from "./lasting.ts";
import { sensorsOf } from "./readings.ts";
import { SpecListener } from "./spec-listener.ts";

const HOUR_MS = 3_600_000;
/** The spec's reaction bound, with room for a house's Wi-Fi. */
const GRACE_MS = 5000;
/** A controller that breaks a rule at every renewal is one incident, until it has stopped for this long. */
const BREACH_OVER_AFTER_MS = HOUR_MS;
/** A room is left cold if it is `belowC` under where heating starts for `forMs`, without gaining `gainC`. */
const COLD = { belowC: 1.5, forMs: 2 * HOUR_MS, gainC: 0.5 };
const CHECK_EVERY_MS = 1000;

/** Says that an incident's condition holds, if `text` is set, or else that it is over. */
export type IncidentFinding = Pick<Incident, "kind" | "subject"> & { readonly text: string | undefined };

/** Finds incidents in what is heard from the house. It does no I/O, reads no clock, and judges nothing in a gap. */
export class IncidentDetector {
  readonly view: HouseView;
  readonly #monitor: SafetyMonitor;
  readonly #sensors: Map<string, SensorConfig>;
  readonly #breachedAtMs = new Map<string, number>();
  readonly #cold = new Map<ZoneConfig, { readonly sinceMs: number; readonly lowestC: number }>();
  readonly #isModelled: boolean;
  #spec: { readonly listener: SpecListener; readonly lasting: LastingViolations } | undefined;
  #watchedSinceMs = 0;
  #polledSinceMs = 0;
  #checkedAtMs = 0;

  /** `isModelled` says whether the controller was built to the bundled spec, the only one that the model knows. */
  constructor(house: HouseConfig, isModelled: boolean) {
    this.#isModelled = isModelled;
    this.view = new HouseView(house);
    const wiring = { base_topic: house.baseTopic, zones: house.zones, boiler: house.boiler ?? undefined };
    this.#monitor = new SafetyMonitor(wiring, { graceMs: GRACE_MS });
    this.#sensors = sensorsOf(house);
  }

  /** Takes in one entry, and returns what it shows. `open` are the incidents that are not over. */
  take(heard: Heard, open: readonly Incident[]): IncidentFinding[] {
    const { atMs } = heard;
    if (!this.view.take(heard).watched) {
      this.#monitor.interrupted();
      this.#cold.clear();
      this.#watchedSinceMs = atMs;
      if (this.#isModelled)
        this.#spec = { listener: new SpecListener(this.view.house), lasting: new LastingViolations() };
    }
    if (heard.kind === "lost") return [];
    if (!this.view.controllerOnline) this.#polledSinceMs = atMs;
    const breaches =
      heard.kind === "message"
        ? this.#monitor.observe({ ...heard, retain: heard.retained ?? false })
        : this.#monitor.advance(atMs);
    const findings = [
      ...breaches.map(({ invariant, text }) => this.#breach(invariant, text, atMs)),
      ...this.#violations(heard),
    ];
    if (Math.abs(atMs - this.#checkedAtMs) < CHECK_EVERY_MS) return findings;
    this.#checkedAtMs = atMs;
    return [
      ...findings,
      ...open.filter((incident) => this.#hasLapsed(incident, atMs)).map((each) => ({ ...each, text: undefined })),
      ...[...this.#sensors].flatMap(([key, sensor]) => this.#sensor(key, sensor, atMs)),
      ...this.view.house.zones.flatMap((zone) => this.#room(zone, atMs)),
    ];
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
    return listener
      .take(heard)
      .filter((violation) => lasting.take(violation) && !(isReported && isOfForm(violation)))
      .map((violation) => this.#breach(clauseOf(violation), violationText(violation), heard.atMs));
  }

  /** Whether an open incident is over: a breach has not come again, or the config no longer has the subject. */
  #hasLapsed({ kind, subject }: Incident, atMs: number): boolean {
    if (kind === "dead-sensor") return !this.#sensors.has(subject);
    if (kind === "cold-room") return !this.view.house.zones.some(({ name }) => name === subject);
    return atMs - Math.max(this.#breachedAtMs.get(subject) ?? 0, this.#watchedSinceMs) >= BREACH_OVER_AFTER_MS;
  }

  #sensor(key: string, sensor: SensorConfig, atMs: number): IncidentFinding[] {
    const about = { kind: "dead-sensor", subject: key } as const;
    const readMs = this.view.readings.get(key)?.atMs ?? Number.NEGATIVE_INFINITY;
    if (atMs - readMs < sensor.staleAfterMs) return [{ ...about, text: undefined }];
    // A polled probe is silent unless the controller asks it, so only the time with a controller counts.
    const askedSinceMs = sensor.kind === "shelly" && sensor.poll ? this.#polledSinceMs : 0;
    if (atMs - Math.max(this.#watchedSinceMs, askedSinceMs) < sensor.staleAfterMs) return [];
    const rooms = this.view.house.zones.filter(({ sensors }) => sensors.some((each) => sensorKey(each) === key));
    const where = rooms.map(({ label }) => label).join(" and ");
    return [
      {
        ...about,
        text: `The sensor ${key} in ${where} has sent no usable reading for ${roundedDuration(sensor.staleAfterMs)}.`,
      },
    ];
  }

  #room(zone: ZoneConfig, atMs: number): IncidentFinding[] {
    const about = { kind: "cold-room", subject: zone.name } as const;
    const { temperature, target, commands, windowOpen } = this.view.room(zone, atMs);
    const before = this.#cold.get(zone);
    this.#cold.delete(zone);
    if (temperature === undefined) return [];
    const wantedC = commands.mode === "off" || windowOpen ? zone.frostTemperature : target;
    const lackC = wantedC - zone.hysteresis - temperature;
    // The incident ends well above where it starts, so that a room on the edge is one incident.
    if (lackC < COLD.belowC) return lackC < COLD.belowC - COLD.gainC ? [{ ...about, text: undefined }] : [];
    const warming = !before || temperature - before.lowestC >= COLD.gainC;
    const sinceMs = warming ? atMs : before.sinceMs;
    this.#cold.set(zone, { sinceMs, lowestC: warming ? temperature : Math.min(temperature, before.lowestC) });
    if (atMs - sinceMs < COLD.forMs) return [];
    const text = `${zone.label} is at ${degrees(temperature)}, should be at ${degrees(wantedC)}, and has not warmed for ${roundedDuration(COLD.forMs)}.`;
    return [{ ...about, text }];
  }
}
