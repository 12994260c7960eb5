import type { RecordedMessage } from "../entries.ts";
import { roundedDuration } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import { type Condition, type Hearing, lackOfHeatIn, RPC_TIMEOUT_MS } from "./condition.ts";

/** Twice the spec's bound for a start. A controller has this long to return from an orderly stop, or after a gap. */
const RESTART_MS = 10_000;
/** A deploy that is undone ends before the old controller is back. */
const AFTER_SWITCH_MS = 30_000;
/** More stops than these are a controller that keeps crashing, however orderly they look. */
const EXCUSED_STOPS = { count: 2, withinMs: 5 * 60_000 };
/** A poll may wait for a time-out, and then for the network. */
const LATE_POLL_MS = 2 * RPC_TIMEOUT_MS;

const ABOUT = { kind: "controller-down", subject: "controller" } as const;
const EFFECT = "No room is controlled, and the heating stops as the relays' timers run out.";

/** Whether a controller is at work. A new one is made after each gap. */
export class ControllerPresence {
  /** Since when the controller has been at work, as of the last `condition`. Only then do its reports hold. */
  upSinceMs: number | undefined;
  /** When it was last seen to connect. It has missed the readings before that. */
  arrivedAtMs: number | undefined;
  /** When it was last found online and silent. */
  silentAtMs = Number.NEGATIVE_INFINITY;
  readonly #view: HouseView;
  #isOnline = false;
  #changedAtMs: number;
  #excusedUntilMs: number;
  #askedAtMs: number | undefined;
  #stopsAtMs: number[] = [];

  constructor(view: HouseView, sinceMs: number) {
    this.#view = view;
    this.#changedAtMs = sinceMs;
    this.#excusedUntilMs = sinceMs + RESTART_MS;
  }

  /** Takes a message that the view has had. */
  take({ topic, retained, atMs }: RecordedMessage, isOwnRequest: boolean): void {
    const isOnline = this.#view.controllerOnline === true;
    const arrives = isOnline && !retained && topic === `${this.#view.house.baseTopic}/availability`;
    if (arrives && !this.#isOnline) this.arrivedAtMs = atMs;
    if (isOwnRequest) this.#askedAtMs = atMs;
    if (isOnline === this.#isOnline) return;
    [this.#isOnline, this.#changedAtMs] = [isOnline, atMs];
    if (isOnline) return;
    this.#stopsAtMs = [...this.#stopsAtMs.filter((each) => each > atMs - EXCUSED_STOPS.withinMs), atMs];
    const isExcused = this.#hasLetGo() && this.#stopsAtMs.length <= EXCUSED_STOPS.count;
    this.#excusedUntilMs = isExcused ? atMs + RESTART_MS : atMs;
  }

  /** `isSwitching` says that a deploy is replacing the controller. */
  condition(atMs: number, hearing: Hearing, isSwitching: boolean): Condition[] {
    const explains = lackOfHeatIn(this.#view.house.zones);
    const lastSignMs = Math.max(this.#askedAtMs ?? 0, this.#changedAtMs);
    const pollDueMs = this.#pollDueAfter(lastSignMs);
    const isSilent = this.#isOnline && hearing.untilMs > pollDueMs + LATE_POLL_MS;
    if (isSilent) this.silentAtMs = atMs;
    if (this.#isOnline && !isSilent) {
      this.upSinceMs ??= atMs;
      // A retained `online` may be that of a controller that hangs.
      return (this.#askedAtMs ?? this.arrivedAtMs) === undefined ? [{ ...ABOUT, text: undefined }] : [];
    }
    this.upSinceMs = undefined;
    if (isSwitching) this.#excusedUntilMs = atMs + AFTER_SWITCH_MS;
    if (isSwitching || (!isSilent && atMs < this.#excusedUntilMs)) return [{ ...ABOUT, text: undefined, explains }];
    const cause = isSilent
      ? `The controller has asked nothing of any relay for ${roundedDuration(atMs - lastSignMs)}: it hangs, or is cut off.`
      : "The controller is offline: it has stopped, or is cut off.";
    return [{ ...ABOUT, text: `${cause} ${EFFECT}`, sinceMs: isSilent ? pollDueMs : this.#changedAtMs, explains }];
  }

  /** Every relay is polled (E4), but a controller that is stopping may wait out the boiler's overrun in silence. */
  #pollDueAfter(lastSignMs: number): number {
    const { house, boiler } = this.#view;
    const stoppedAtMs = boiler?.on ? undefined : boiler?.change?.atMs;
    const overrunEndsMs = stoppedAtMs === undefined ? 0 : stoppedAtMs + (house.boiler?.overrunMs ?? 0);
    return Math.max(lastSignMs + Math.min(...house.zones.map((zone) => zone.pollIntervalMs)), overrunEndsMs);
  }

  /** A controller that is told to stop ends every call for heat first (E8). One that is killed does not. */
  #hasLetGo(): boolean {
    const view = this.#view;
    // A relay that has tripped is off already, and need not be asked.
    const calls = view.relays.some(
      ({ zone, relay: { asked, erredAtMs, on } }) =>
        zone && view.reportOf(zone)?.heating && asked?.on !== false && (on || erredAtMs === undefined),
    );
    return !calls && !(view.boiler?.on && view.boiler.asked?.on !== false);
  }
}
