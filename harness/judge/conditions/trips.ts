import type { ZoneConfig } from "../../house-config/resolve.ts";
import type { HouseView } from "../house-view.ts";
import type { RelayView } from "../relay-view.ts";
import { codesIn, faultsOn, tripErrorsIn } from "../room-report.ts";
import { nameOf } from "../wire.ts";
import { boilerEffect, type Condition, lackOfHeatIn, listed, roomsOnBoiler } from "./condition.ts";

/** A controller without `trips` closes the relay again at once, and its errors may then go. They count for this long. */
const LINGER_MS = 10_000;
/** The longest pause, in times `trip_pause` (TR2). */
const LONGEST_PAUSE = 64;

interface Trip {
  readonly errors: readonly string[];
  /** When the device was last known to have them. */
  readonly atMs: number;
}

/**
 * Finds the relays that their own protection has switched off. It goes by the devices' `errors`, so it needs nothing of
 * the controller, whose faults only tell how long it pauses. A new one is made after each gap.
 */
export class TripConditions {
  /** The relays that had tripped as of the last `conditions`. */
  readonly tripped = new Set<RelayView>();
  readonly #view: HouseView;
  readonly #trips = new Map<RelayView, Trip>();

  constructor(view: HouseView) {
    this.#view = view;
  }

  /** Call it after each message that the view has had, since errors may last for less time than between two surveys. */
  look(atMs: number): void {
    for (const { relay } of this.#view.relays) {
      if (relay.errors.length > 0) this.#trips.set(relay, { errors: relay.errors, atMs });
    }
  }

  conditions(atMs: number): Condition[] {
    this.look(atMs);
    this.tripped.clear();
    const { house, relays } = this.#view;
    return relays.flatMap(({ zone, relay }): Condition[] => {
      const about = { kind: "relay-tripped", subject: nameOf(relay.address) } as const;
      const errors = this.#errorsOf(zone, relay, atMs);
      if (errors.length === 0) return relay.output === undefined ? [{ ...about, text: undefined }] : [];
      this.tripped.add(relay);
      const text =
        `The relay of ${zone?.label ?? "the boiler"} (${about.subject}) has tripped: its device reported ` +
        `${listed(errors)}, and switched it off, so ${this.#effect(zone, relay)}. Check its load and its wiring. ` +
        `Then \`harness house reset ${zone?.name ?? "boiler"}\` lets the controller try it again at once.`;
      const cold = lackOfHeatIn(zone ? [zone] : roomsOnBoiler(house));
      const explains = [...cold, `relay-stuck:${about.subject}`, `no-heat:${about.subject}`];
      return [{ ...about, text, isOverdue: true, explains }];
    });
  }

  #errorsOf(zone: ZoneConfig | undefined, relay: RelayView, atMs: number): string[] {
    const trip = this.#trips.get(relay);
    if (trip && (atMs < trip.atMs + LINGER_MS || (!zone && this.#isBoilerPaused(relay, trip, atMs)))) {
      const named = codesIn(trip.errors);
      return named.length > 0 ? named : ["an error"];
    }
    this.#trips.delete(relay);
    const reported = zone ? tripErrorsIn(faultsOn(this.#view.reportOf(zone), relay.address)) : [];
    return reported.map((error) => (error === "other" ? "an error" : error));
  }

  /** The boiler has no state topic, so its pause shows only in that it stays off while a room calls. */
  #isBoilerPaused(boiler: RelayView, trip: Trip, atMs: number): boolean {
    const { house } = this.#view;
    const isWanted = roomsOnBoiler(house).some((zone) => this.#view.reportOf(zone)?.heating);
    return isWanted && !boiler.on && atMs < trip.atMs + LONGEST_PAUSE * house.trips.pauseMs;
  }

  #effect(zone: ZoneConfig | undefined, { address }: RelayView): string {
    if (!zone) return boilerEffect(this.#view.house);
    if (address.inverted) return "its valve is open, and cannot be closed";
    return `${this.#view.relaysOf(zone).length > 1 ? "that loop" : "the room"} gets no heat`;
  }
}
