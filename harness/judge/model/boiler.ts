/** Section H: the states in which the boiler and each valve may be wanted. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import { calls } from "../wire.ts";
import type { Reason } from "./call.ts";
import type { Exchange, Replied } from "./deliveries.ts";
import { MinimumTimes } from "./minimum-times.ts";
import { answers, LONG_AGO, NEVER, Recent, type Tolerance } from "./possible.ts";
import { RelayModel } from "./relay.ts";
import { RelayDuties, type Wanted } from "./relay-duties.ts";
import type { Objection } from "./violation.ts";
import type { ZoneModel } from "./zone.ts";

const RULE_5: readonly Reason[] = ["demand", "satisfied", "min_on", "min_off"];

interface Valve {
  readonly zone: ZoneModel;
  readonly ready: Recent<boolean>;
  /** Whether it is ready, with a confirmed timer whose renewals succeed, so that H6 excuses nothing. */
  readonly dependable: Recent<boolean>;
  /** Whether it is dependable, calls, and outlasts the boiler's timer, so that no other valve need be held. */
  readonly takesOver: Recent<boolean>;
}

export class BoilerModel {
  readonly relay: RelayModel;
  readonly duties: RelayDuties;
  wanted: Wanted = { states: [false], clauses: ["H1"] };
  readonly #config: NonNullable<HouseConfig["boiler"]>;
  readonly #valves: readonly Valve[];
  readonly #tolerance: Tolerance;
  readonly #minimum: MinimumTimes;
  /** H7: valves are left open until the boiler is known, or until then. */
  #unknownUntilMs: number;
  /** Until then, its first confirmation on this connection is still to come, and says how it is found. */
  #unfoundUntilMs: number;
  readonly #longestWaitMs: number;
  #isFoundOn = false;
  /** The valves that may have been closed at some time, and so were not found on. */
  readonly #foundClosed = new Set<Valve>();
  /** The valves that have been ready and calling while the boiler ran, and have not been closed since. */
  readonly #haveServed = new Set<Valve>();
  /** The state that the controller has shown that it wants, if that is clear. */
  #ordered: boolean | undefined = false;
  #mayHaveBeenOn = false;
  #mayBeKeptOff = false;
  #mayHaveBeenNeeded = false;
  #mayHaveSwitchedAtMs = LONG_AGO;
  #offSinceMs = NEVER;
  /** The earliest that the overrun can end. */
  #hotUntilMs = LONG_AGO;
  #now = LONG_AGO;

  constructor(
    config: NonNullable<HouseConfig["boiler"]>,
    zones: readonly ZoneModel[],
    now: number,
    tolerance: Tolerance,
  ) {
    const settings = zones.map((zone) => zone.config);
    const pollIntervalMs = Math.min(...settings.map((zone) => zone.pollIntervalMs));
    const recent = (): Recent<boolean> => new Recent(tolerance.lateMs);
    this.#config = config;
    this.#tolerance = tolerance;
    this.#valves = zones.map((zone) => ({ zone, ready: recent(), dependable: recent(), takesOver: recent() }));
    this.#minimum = new MinimumTimes(config, tolerance);
    this.#longestWaitMs = Math.max(...settings.map((zone) => zone.relayTimerMs)) - this.#slackMs;
    this.#unknownUntilMs = now + this.#longestWaitMs;
    this.#unfoundUntilMs = this.#unknownUntilMs;
    this.relay = new RelayModel(config.relay, tolerance);
    this.duties = new RelayDuties(this.relay, "the boiler", pollIntervalMs, tolerance);
  }

  /** H7 applies anew. Waiting for the boiler is demanded only if it was running, and an earlier hold is not demanded. */
  disconnected(): void {
    this.#unfoundUntilMs = this.#now + this.#longestWaitMs;
    this.#unknownUntilMs = this.relay.shown.isOnly("on") ? this.#unfoundUntilMs : LONG_AGO;
    this.#ordered = undefined;
    this.#hotUntilMs = LONG_AGO;
    this.#isFoundOn = false;
    this.#foundClosed.clear();
  }

  /** It may have been switched at any time until now. */
  forget(now: number): void {
    this.disconnected();
    this.#unfoundUntilMs = LONG_AGO;
    this.#unknownUntilMs = LONG_AGO;
    this.#minimum.forget();
    this.#mayHaveBeenOn = true;
    this.#mayHaveSwitchedAtMs = now;
  }

  /** H7: a controller that sets the boiler without asking first finds its state in `was_on`. */
  takeReply({ exchange, result, certain }: Replied, now: number): void {
    if (!this.relay.isSubjectOf(exchange) || result?.was_on !== true) return;
    this.#mayHaveBeenOn = true;
    if (certain && !this.relay.wasAsked && now < this.#unfoundUntilMs) this.#foundOn(now);
  }

  /** H6 and H7, for a request to the boiler or a valve. */
  requested(exchange: Exchange, isStopping: boolean): Objection | undefined {
    if (!calls(exchange, "Switch.Set")) return undefined;
    const on = exchange.params.on === true;
    if (this.relay.isSubjectOf(exchange)) {
      const isExcused = this.#valves.some(
        ({ zone, ready, dependable }) => zone.calls.has(true) && ready.has(true) && dependable.has(false),
      );
      this.#ordered = on || (isExcused && this.#ordered !== false ? undefined : false);
      this.#mayHaveBeenOn ||= on;
      if (on) this.#offSinceMs = NEVER;
      return on ? this.#timerRunsOutFirst(exchange) : undefined;
    }
    const valve = this.#valves.find(({ zone }) => zone.relay.isSubjectOf(exchange));
    if (on || isStopping || !valve) return undefined;
    const { relay } = valve.zone;
    // A request that overtakes the reply to a poll leaves the valve's state in doubt, but its own reply tells.
    const wasOnThroughout = !this.#foundClosed.has(valve) && exchange.result?.was_on === true;
    if (relay.certainOutput !== true && !wasOnThroughout) return undefined;
    // The request may cross the news that a valve has opened.
    if (this.#foundClosed.has(valve) && !relay.shown.isOnly("on")) return undefined;
    const isUnknown = this.#now < this.#unknownUntilMs;
    const isHeld =
      this.#isFoundOn && !this.#foundClosed.has(valve) && this.#now < this.#hotUntilMs && this.#isLastOpen(valve);
    if ((!isUnknown && !isHeld) || relay.lastSet?.params.on === false) return undefined;
    const allowed = isUnknown ? "it stays open until the boiler's state is known" : "it stays open for the overrun";
    return {
      clauses: ["H7"],
      subject: `the valve of ${valve.zone.config.name}`,
      allowed,
      seen: "a request to close it",
    };
  }

  /** Works out what is possible now. The zones have done so already. */
  advance(now: number): void {
    const { relay } = this;
    this.#now = now;
    relay.advance(now);
    this.#mayHaveBeenOn ||= relay.mayBe(true);
    const isUnconfirmed = relay.lastSet !== undefined && !relay.lastSet.result;
    this.#offSinceMs = relay.settledOutput === false && !isUnconfirmed ? Math.min(this.#offSinceMs, now) : NEVER;
    if (now < this.#unfoundUntilMs && relay.certainOutput === true) this.#foundOn(now);
    if (relay.mayBeFound) this.#unknownUntilMs = this.#unfoundUntilMs = LONG_AGO;
    if (relay.shown.isOnly("on") || (now < this.#hotUntilMs + this.#slackMs && this.#runsOnItsTimer)) {
      this.#hotUntilMs = Math.min(now, relay.timerEndsAtMs) + this.#config.overrunMs - this.#slackMs;
    }
    for (const valve of this.#valves) {
      const { relay: valveRelay } = valve.zone;
      const mayBeClosed = valveRelay.mayBeFound && (valveRelay.mayBe(false) || !valveRelay.mayBe(true));
      if (mayBeClosed || valveRelay.lastSet?.result?.was_on === false) this.#foundClosed.add(valve);
      this.#advanceValve(valve, now);
      if (valveRelay.isOnSinceMs + this.#config.valveTravelMs > now) this.#haveServed.delete(valve);
      else if (valve.zone.calls.isOnly(true) && relay.certainOutput) this.#haveServed.add(valve);
    }
    this.#minimum.advance(now, this.#ordered, relay.certainOutput, (on) => relay.mayBe(on));
    this.wanted = this.#wantedNow(now);
  }

  /** H2 and H3. */
  wantedOf(zone: ZoneModel): Wanted {
    const valve = this.#valves.find((candidate) => candidate.zone === zone);
    if (!valve || !zone.calls.has(false)) return { states: [true], clauses: zone.clauses };
    const order = zone.relay.lastSet?.params.on;
    const isOwed = this.#haveServed.has(valve) || (this.#isFoundOn && !this.#foundClosed.has(valve));
    if (
      order === true &&
      isOwed &&
      valve.ready.isOnly(true) &&
      this.#now < this.#hotUntilMs &&
      this.#isLastOpen(valve)
    ) {
      return { states: [true], clauses: ["H3"] };
    }
    const isRelieved = this.#valves.some((other) => other !== valve && other.takesOver.isOnly(true));
    const mayBeHeld = (order !== false || !zone.relay.shown.isOnly("off")) && this.#mayBeHot && !isRelieved;
    return {
      states: answers(zone.calls.has(true) || mayBeHeld, true),
      clauses: [...zone.clauses, isRelieved ? "H2" : "H3"],
    };
  }

  /** Whether it has been confirmed off without a break since then. */
  isOffSince(atMs: number): boolean {
    return this.#offSinceMs <= atMs;
  }

  /** H8.AC1: whether a valve's timer would close it before the overrun is over. */
  closesTooSoon(zone: ZoneModel): boolean {
    return !this.wantedOf(zone).states.includes(false) && zone.relay.timerEndsAtMs < this.#hotUntilMs;
  }

  #advanceValve({ zone, ready, dependable, takesOver }: Valve, now: number): void {
    const { mayBeOnSinceMs, isOnSinceMs, timerEndsAtMs, mayBeFailing } = zone.relay;
    const { valveTravelMs, overrunMs } = this.#config;
    const isReady = now >= isOnSinceMs + valveTravelMs;
    const isDependable = isReady && timerEndsAtMs !== NEVER && !mayBeFailing;
    const boilerStopsAtMs = this.relay.certainOutput === false ? now : this.relay.timerEndsAtMs;
    const outlasts = timerEndsAtMs >= boilerStopsAtMs + overrunMs + this.#tolerance.graceMs && !this.relay.mayBeFailing;
    ready.note(answers(now >= mayBeOnSinceMs + valveTravelMs - this.#tolerance.earlyMs, !isReady), now);
    dependable.note([isDependable], now);
    takesOver.note(
      [isDependable && outlasts && zone.calls.isOnly(true) && this.relay.certainOutput !== undefined],
      now,
    );
  }

  /** H1, H2, H4 and H5. */
  #wantedNow(now: number): Wanted {
    const { relay } = this;
    const { minOnMs, minOffMs } = this.#config;
    const { lateMs } = this.#tolerance;
    const valves = this.#valves;
    const isUnderRule5 = (reason: Reason): boolean => RULE_5.includes(reason);
    const mayBeNeeded = valves.some(({ zone, ready }) => zone.calls.has(true) && ready.has(true));
    const isNeeded = valves.some(({ zone, dependable }) => zone.calls.isOnly(true) && dependable.isOnly(true));

    const mayBeKeptOn =
      minOnMs > 0 &&
      this.#ordered !== false &&
      now < relay.isOnSinceMs + minOnMs + lateMs &&
      valves.some(({ zone, ready }) => ready.has(true) && zone.reasons.values.some(isUnderRule5));
    const isKeptOn =
      this.#minimum.mustKeep(true, now) &&
      valves.some(({ zone, dependable }) => dependable.isOnly(true) && zone.relay.lastSet?.params.on === true) &&
      valves.every(({ zone }) => !zone.relay.shown.has("on") || zone.reasons.values.every(isUnderRule5));

    const isKeptOff = this.#minimum.mustKeep(false, now);
    // C3: a change that is taken back before it is confirmed may count as a switch, even if no request showed it.
    if (this.#mayHaveBeenNeeded && !mayBeNeeded) this.#mayHaveSwitchedAtMs = now;
    this.#mayHaveBeenNeeded = mayBeNeeded && !isKeptOff;
    const switchedByMs = Math.max(this.#mayHaveSwitchedAtMs, this.#mayHaveBeenOn ? this.#offSinceMs : LONG_AGO);
    if (!isNeeded) this.#mayBeKeptOff = true;
    else if (this.#ordered === true && relay.shown.isOnly("on")) this.#mayBeKeptOff = false;
    const mayBeKeptOff = minOffMs > 0 && this.#mayBeKeptOff && now < switchedByMs + minOffMs + lateMs;

    const states = answers(
      (mayBeNeeded && !isKeptOff) || mayBeKeptOn,
      isKeptOff || (!isKeptOn && (mayBeKeptOff || !isNeeded)),
    );
    const hasValve = valves.some(({ ready }) => ready.has(true));
    if (isKeptOff || (isKeptOn && !isNeeded)) return { states, clauses: ["H5"] };
    return { states, clauses: isNeeded ? ["H2"] : ["H1", hasValve ? "H3" : "H4"] };
  }

  /** H6. A valve's renewal counts from its sending if it succeeds. */
  #timerRunsOutFirst({ sentAtMs, params }: Exchange): Objection | undefined {
    const ends = this.#valves.flatMap(({ zone: { relay } }) => {
      const { lastSet } = relay;
      const renewed =
        lastSet?.result && lastSet.params.on ? lastSet.sentAtMs + Number(lastSet.params.toggle_after) * 1000 : 0;
      return relay.shown.has("on") ? [Math.max(relay.timerEndsAtMs, renewed)] : [];
    });
    const longestMs = Math.max(...ends) - this.#config.overrunMs - sentAtMs;
    if (ends.length === 0 || Number(params.toggle_after) * 1000 <= longestMs + this.#slackMs) return undefined;
    const allowed = `at most ${(longestMs / 1000).toFixed(1)} s, to end an overrun before an open valve's`;
    return { clauses: ["H6"], subject: "the boiler's timer", allowed, seen: `${params.toggle_after} s` };
  }

  #foundOn(now: number): void {
    this.#isFoundOn = true;
    this.#ordered = undefined;
    this.#hotUntilMs = now + this.#config.overrunMs - this.#slackMs;
  }

  /** Whether no other valve can be taking the heat, by being ready or by being held. */
  #isLastOpen(valve: Valve): boolean {
    const mayTakeHeat = ({ zone, ready }: Valve): boolean =>
      zone.relay.shown.has("on") && (ready.has(true) || zone.calls.has(false));
    return !this.#valves.some((other) => other !== valve && mayTakeHeat(other));
  }

  /** H3.AC3: it has not confirmed an "off", and has a timer that is known. */
  get #runsOnItsTimer(): boolean {
    return !this.relay.mayBe(false) && this.relay.timerEndsAtMs !== NEVER;
  }

  get #mayBeHot(): boolean {
    const overrunMs = this.#mayHaveBeenOn ? this.#config.overrunMs : 0;
    return this.#now < this.#offSinceMs + overrunMs + this.#tolerance.lateMs;
  }

  get #slackMs(): number {
    return this.#tolerance.earlyMs + this.#tolerance.graceMs;
  }
}
