/**
 * A project's own feature is not known to the model. Where its keys apply, it may choose the target (D1), or whether
 * rule 5 wants heat (C1). The model takes what it declares from the controller's reports, and judges all that follows.
 */

import { isChangedIn, ownKeysIn } from "../../house-config/own-keys.ts";
import type { HouseConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { type Json, parseObject } from "../wire.ts";
import type { CallInputs } from "./call.ts";
import type { Delivery, Foreseen } from "./deliveries.ts";
import { answers, hundredths, LONG_AGO, Recent, type Tolerance } from "./possible.ts";
import type { Expectation } from "./violation.ts";

/** After these, a report that was due may never come. */
const ENDINGS = ["signalled", "disconnected", "broker-stopped", "network-lost", "ended"];

/** Announces each change of such a zone's call a reaction ahead, since the request for it may come before its report. */
export function withForesight(deliveries: Delivery[], house: HouseConfig, { lateMs }: Tolerance): Delivery[] {
  const zones = house.zones.filter((zone) => ownKeysIn(zone, house).length > 0);
  if (zones.length === 0) return deliveries;
  const reported = new Map<string, boolean>();
  const foreseen = deliveries.flatMap((event) =>
    zones.flatMap(({ name }): Delivery[] => {
      const ahead = { kind: "foreseen", zone: name, atMs: event.atMs - lateMs, untilMs: event.atMs } as const;
      if (ENDINGS.includes(event.kind)) return [true, false].map((calls) => ({ ...ahead, calls }));
      if (event.kind !== "published" || event.topic !== `${house.baseTopic}/${name}/state`) return [];
      const [before, calls] = [reported.get(name), parseObject(event.payload)?.heating === true];
      reported.set(name, calls);
      return calls === before ? [] : [{ ...ahead, calls }];
    }),
  );
  return [...deliveries, ...foreseen].sort((a, b) => a.atMs - b.atMs);
}

/** What the features whose keys apply to one zone may be deciding there. */
export class OwnDecision {
  readonly setsTarget: boolean;
  readonly decidesCall: boolean;
  readonly #calls: Recent<boolean>;
  readonly #targets: Recent<number>;
  #mayCallUntilMs = LONG_AGO;
  #mayRestUntilMs = LONG_AGO;

  constructor(zone: ZoneConfig, house: HouseConfig, { lateMs }: Tolerance) {
    this.setsTarget = isChangedIn(zone, house, "D1");
    this.decidesCall = isChangedIn(zone, house, "C1");
    this.#calls = new Recent(lateMs);
    this.#targets = new Recent(lateMs);
  }

  /** What rule 5 goes by, in a zone that would have these targets without the features. */
  inputs(targets: readonly number[]): Pick<CallInputs, "targets" | "ownCalls"> {
    if (this.decidesCall) return { targets: [], ownCalls: this.#calls.values };
    return this.setsTarget ? { targets: this.#targets.values, ownCalls: this.#calls.values } : { targets };
  }

  foresee({ calls, untilMs }: Foreseen): void {
    if (calls) this.#mayCallUntilMs = untilMs;
    else this.#mayRestUntilMs = untilMs;
  }

  /**
   * `report` is the controller's latest on the state topic, if that is current. A target may have come and gone between
   * two reports, so any change of the call is allowed for a moment. After that, C1 must hold for the reported target.
   */
  advance(now: number, report: Json | undefined): void {
    const { heating, target } = report ?? {};
    const hasTarget = typeof target === "number";
    const mayWant = (calls: boolean): boolean => (this.decidesCall ? heating !== !calls : !hasTarget);
    const mayCall = mayWant(true) || now <= this.#mayCallUntilMs;
    this.#calls.note(answers(mayCall, mayWant(false) || now <= this.#mayRestUntilMs), now);
    this.#targets.note(hasTarget ? hundredths(target) : [], now);
  }
}

/** D5: any target is allowed that a person could set. */
export function expectAnyTarget(subject: string, seen: unknown): Expectation {
  const isMet = typeof seen === "number" && seen >= 5 && seen <= 30;
  return { clauses: ["D1", "D5"], subject, seen, isMet, allowed: () => "a number from 5 to 30" };
}
