/** H1, H6, SR4 and TR2: whether one relay of a zone may be a ready valve, and how far the boiler can rely on it. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import { answers, NEVER, Recent, type Tolerance } from "./possible.ts";
import type { RelayModel } from "./relay.ts";
import type { ZoneModel } from "./zone.ts";

type BoilerTimes = Pick<NonNullable<HouseConfig["boiler"]>, "valveTravelMs" | "overrunMs">;

export class ValveModel {
  readonly zone: ZoneModel;
  readonly relay: RelayModel;
  readonly ready: Recent<boolean>;
  /** Whether it is ready, with a confirmed timer whose renewals succeed, so that H6 excuses nothing. */
  readonly dependable: Recent<boolean>;
  /** Whether it is dependable, calls, and outlasts the boiler's timer, so that no other valve need be held. */
  readonly takesOver: Recent<boolean>;
  /** H7: whether it may have been closed at some time on this connection, and so was not found on. */
  mayBeFoundClosed = false;
  /** Whether it has been ready and calling while the boiler ran, and has not been closed since. */
  hasServed = false;
  readonly #times: BoilerTimes;
  readonly #tolerance: Tolerance;

  constructor(zone: ZoneModel, relay: RelayModel, times: BoilerTimes, tolerance: Tolerance) {
    this.zone = zone;
    this.relay = relay;
    this.#times = times;
    this.#tolerance = tolerance;
    this.ready = new Recent(tolerance.lateMs);
    this.dependable = new Recent(tolerance.lateMs);
    this.takesOver = new Recent(tolerance.lateMs);
  }

  /** When its timer runs out. A renewal counts from its sending if it succeeds. */
  get closesAtMs(): number {
    const { lastSet, timerEndsAtMs } = this.relay;
    const isRenewed = lastSet?.result !== undefined && lastSet.params.on === true;
    const renewedMs = isRenewed ? lastSet.sentAtMs + Number(lastSet.params.toggle_after ?? NEVER) * 1000 : 0;
    return Math.max(timerEndsAtMs, renewedMs);
  }

  /** Works out what is possible now. Its relay and the boiler's have done so already. */
  advance(now: number, boiler: RelayModel): void {
    const { relay, zone } = this;
    const { mayBeOnSinceMs, isOnSinceMs, timerEndsAtMs, mayBeFailing, trip } = relay;
    const { valveTravelMs, overrunMs } = this.#times;
    const { earlyMs, graceMs } = this.#tolerance;
    const mayBeClosed = relay.mayBeFound && (relay.mayBe(false) || !relay.mayBe(true));
    this.mayBeFoundClosed ||= mayBeClosed || relay.lastSet?.result?.was_on === false || trip.mayBePausedAtMs === now;

    // After a trip, its travel may count from the end of the pause, or from when the attempt is seen to have worked.
    const isReady =
      now > trip.mayBeUnprovenAtMs && now >= Math.max(isOnSinceMs, trip.mayBeUnprovenAtMs) + valveTravelMs;
    const isDependable = isReady && timerEndsAtMs !== NEVER && !mayBeFailing;
    const boilerStopsAtMs = boiler.certainOutput === false ? now : boiler.timerEndsAtMs;
    const outlasts = timerEndsAtMs >= boilerStopsAtMs + overrunMs + graceMs && !boiler.mayBeFailing;
    this.ready.note(answers(!trip.isPaused && now >= mayBeOnSinceMs + valveTravelMs - earlyMs, !isReady), now);
    this.dependable.note([isDependable], now);
    this.takesOver.note(
      [isDependable && outlasts && zone.calls.isOnly(true) && boiler.certainOutput !== undefined],
      now,
    );
    this.hasServed = isReady && (this.hasServed || (zone.calls.isOnly(true) && boiler.certainOutput === true));
  }
}
