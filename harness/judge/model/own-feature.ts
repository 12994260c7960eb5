/**
 * A project's own feature is not known to the model. Where its keys apply, it may choose the target and decide in place
 * of rule 5, so the model takes that decision from the controller's reports, and judges all that follows from it.
 */
import type { HouseConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { type Json, parseObject } from "../wire.ts";
import type { Delivery, Foreseen } from "./deliveries.ts";
import { answers, LONG_AGO, Recent, type Tolerance } from "./possible.ts";
import type { Expectation } from "./violation.ts";

/** After these, a report that was due may never come. */
const ENDINGS = ["signalled", "disconnected", "broker-stopped", "network-lost", "ended"];

/** Whether a key of a project's own feature applies to the zone. One outside `zones` applies to all. */
export function hasOwnKeys(zone: ZoneConfig, { ownKeys, zones }: HouseConfig): boolean {
  return ownKeys.some(({ path: [section, index] }) => section !== "zones" || zones[Number(index)]?.name === zone.name);
}

/** Announces each report of such a zone a reaction ahead, since the request for a decision may come before its report. */
export function withForesight(deliveries: Delivery[], house: HouseConfig, { lateMs }: Tolerance): Delivery[] {
  const zones = house.zones.filter((zone) => hasOwnKeys(zone, house));
  if (zones.length === 0) return deliveries;
  const foreseen = deliveries.flatMap((event) =>
    zones.flatMap(({ name }): Delivery[] => {
      const ahead = { kind: "foreseen", zone: name, atMs: event.atMs - lateMs, untilMs: event.atMs } as const;
      if (ENDINGS.includes(event.kind)) return [true, false].map((calls) => ({ ...ahead, calls }));
      const isReport = event.kind === "published" && event.topic === `${house.baseTopic}/${name}/state`;
      return isReport ? [{ ...ahead, calls: parseObject(event.payload)?.heating === true }] : [];
    }),
  );
  return [...deliveries, ...foreseen].sort((a, b) => a.atMs - b.atMs);
}

/** What the feature may be deciding for one zone, wherever rule 5 would. */
export class OwnDecision {
  readonly calls: Recent<boolean>;
  #mayCallUntilMs = LONG_AGO;
  #mayRestUntilMs = LONG_AGO;

  constructor({ lateMs }: Tolerance) {
    this.calls = new Recent(lateMs);
  }

  foresee({ calls, untilMs }: Foreseen): void {
    if (calls) this.#mayCallUntilMs = untilMs;
    else this.#mayRestUntilMs = untilMs;
  }

  /** `report` is the controller's latest on the state topic, if that is current. */
  advance(now: number, report: Json | undefined): void {
    const mayCall = report?.heating !== false || now <= this.#mayCallUntilMs;
    this.calls.note(answers(mayCall, report?.heating !== true || now <= this.#mayRestUntilMs), now);
  }
}

/** D5: any target is allowed that a person could set. */
export function expectAnyTarget(subject: string, seen: unknown): Expectation {
  const isMet = typeof seen === "number" && seen >= 5 && seen <= 30;
  return { clauses: ["D1", "D5"], subject, seen, isMet, allowed: () => "a number from 5 to 30" };
}
