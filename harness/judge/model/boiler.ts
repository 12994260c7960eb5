/** Section H, DH1 and SR4: the states in which the boiler and each valve may be wanted. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import { calls } from "../wire.ts";
import { type Reason, RULE_5 } from "./call.ts";
import type { Exchange, Replied } from "./deliveries.ts";
import { MinimumTimes } from "./minimum-times.ts";
import { answers, LONG_AGO, NEVER, type Tolerance } from "./possible.ts";
import { RelayModel } from "./relay.ts";
import { RelayDuties, type Wanted } from "./relay-duties.ts";
import type { TripSetup } from "./trip.ts";
import { ValveModel } from "./valve.ts";
import type { Objection } from "./violation.ts";
import type { ZoneModel } from "./zone.ts";

export class BoilerModel {
  readonly relay: RelayModel;
  readonly duties: RelayDuties;
  wanted: Wanted = { states: [false], clauses: ["H1"] };
  readonly #config: NonNullable<HouseConfig["boiler"]>;
  readonly #valves: readonly ValveModel[];
  readonly #directZones: readonly ZoneModel[];
  readonly #tolerance: Tolerance;
  readonly #minimum: MinimumTimes;
  /** H7: valves are left open until the boiler is known, or until then. */
  #unknownUntilMs: number;
  /** Until then, its first confirmation on this connection is still to come, and says how it is found. */
  #unfoundUntilMs: number;
  readonly #longestWaitMs: number;
  #isFoundOn = false;
  /** The state that the controller has shown that it wants, if that is clear. */
  #ordered: boolean | undefined = false;
  #mayHaveBeenOn = false;
  #mayBeKeptOff = false;
  #mayHaveBeenNeeded = false;
  #mayBeNeededAtMs = LONG_AGO;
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
    trips: TripSetup,
  ) {
    const pollIntervalMs = Math.min(...zones.map((zone) => zone.config.pollIntervalMs));
    this.#config = config;
    this.#tolerance = tolerance;
    this.#valves = zones.flatMap((zone) =>
      zone.hasValves ? zone.relays.map((relay) => new ValveModel(zone, relay, config, tolerance)) : [],
    );
    this.#directZones = zones.filter((zone) => !zone.hasValves);
    this.#minimum = new MinimumTimes(config, tolerance);
    this.#longestWaitMs = Math.max(...this.#valves.map(({ zone }) => zone.config.relayTimerMs)) - this.#slackMs;
    this.#unknownUntilMs = now + this.#longestWaitMs;
    this.#unfoundUntilMs = this.#unknownUntilMs;
    this.relay = new RelayModel(config.relay, tolerance, trips);
    this.duties = new RelayDuties(this.relay, "the boiler", pollIntervalMs, tolerance);
  }

  /** H7 applies anew. Waiting for the boiler is demanded only if it was running, and an earlier hold is not demanded. */
  disconnected(): void {
    this.#unfoundUntilMs = this.#now + this.#longestWaitMs;
    this.#unknownUntilMs = this.relay.shown.isOnly("on") ? this.#unfoundUntilMs : LONG_AGO;
    this.#ordered = undefined;
    this.#hotUntilMs = LONG_AGO;
    this.#isFoundOn = false;
    for (const valve of this.#valves) valve.mayBeFoundClosed = false;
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
    const valve = this.#valves.find(({ relay }) => relay.isSubjectOf(exchange));
    if (on || isStopping || !valve || valve.relay.mayBeForPause(exchange)) return undefined;
    const { relay, mayBeFoundClosed } = valve;
    // A request that overtakes the reply to a poll leaves the valve's state in doubt, but its own reply tells.
    const wasOnThroughout = !mayBeFoundClosed && exchange.result?.was_on === true;
    if (relay.certainOutput !== true && !wasOnThroughout) return undefined;
    // The request may cross the news that a valve has opened.
    if (mayBeFoundClosed && !relay.shown.isOnly("on")) return undefined;
    const isUnknown = this.#now < this.#unknownUntilMs;
    const isHeld =
      this.#isFoundOn && !mayBeFoundClosed && this.#now < this.#hotUntilMs && this.#rivalsOf(valve).length === 0;
    if ((!isUnknown && !isHeld) || relay.lastSet?.params.on === false) return undefined;
    const allowed = isUnknown ? "it stays open until the boiler's state is known" : "it stays open for the overrun";
    return {
      clauses: ["H7", ...valve.zone.clausesOf(relay)],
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
    for (const valve of this.#valves) valve.advance(now, relay);
    this.#minimum.advance(now, this.#ordered, relay.certainOutput, (on) => relay.mayBe(on));
    if (relay.trip.mayBeTripped) this.#allowForTrip(now);
    const wanted = this.#wantedNow(now);
    const isBesideDirect = this.#directZones.some((zone) => zone.calls.has(true));
    this.wanted = isBesideDirect ? { ...wanted, clauses: [...wanted.clauses, "DH1"] } : wanted;
  }

  /** H2, H3 and SR4. Undefined for a relay that is no valve. */
  wantedOf(relay: RelayModel): Wanted | undefined {
    const valve = this.#valves.find((candidate) => candidate.relay === relay);
    if (!valve) return undefined;
    const { zone } = valve;
    if (!zone.calls.has(false)) return { states: [true], clauses: zone.clauses };
    const order = relay.lastSet?.params.on;
    const isOwed = valve.hasServed || (this.#isFoundOn && !valve.mayBeFoundClosed);
    const isNeeded = order === true && isOwed && valve.ready.isOnly(true) && this.#now < this.#hotUntilMs;
    if (isNeeded && this.#rivalsOf(valve).every((rival) => rival.zone === zone)) {
      const isBesideDirect = this.#directZones.some((direct) => direct.calls.has(true));
      return {
        states: [true],
        clauses: ["H3", ...(zone.relays.length > 1 ? ["SR4"] : []), ...(isBesideDirect ? ["DH1"] : [])],
      };
    }
    const isRelieved = this.#valves.some((other) => other !== valve && other.takesOver.isOnly(true));
    const mayBeHeld = (order !== false || !relay.shown.isOnly("off")) && this.#mayBeHot && !isRelieved;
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
  closesTooSoon(relay: RelayModel): boolean {
    return this.wantedOf(relay)?.states.includes(false) === false && relay.timerEndsAtMs < this.#hotUntilMs;
  }

  /** TR2: its going off in a trip, and on again after it, may each count as a switch, or not. */
  #allowForTrip(now: number): void {
    const { minOnMs } = this.#config;
    this.#minimum.waive();
    this.#mayBeKeptOff = true;
    this.#mayHaveSwitchedAtMs = now;
    if (minOnMs === 0 || now > this.#mayBeNeededAtMs + minOnMs + this.#tolerance.lateMs) return;
    // If not, H5 may still want it on, and hold a valve for that.
    this.#ordered = undefined;
    this.#offSinceMs = NEVER;
    this.#mayHaveBeenOn = true;
  }

  /** H1, H2, H4 and H5. */
  #wantedNow(now: number): Wanted {
    const { relay } = this;
    const { minOnMs, minOffMs } = this.#config;
    const { lateMs } = this.#tolerance;
    const valves = this.#valves;
    const isUnderRule5 = (reason: Reason): boolean => RULE_5.includes(reason);
    const mayBeNeeded = valves.some(({ zone, ready }) => zone.calls.has(true) && ready.has(true));
    if (mayBeNeeded) this.#mayBeNeededAtMs = now;
    const isNeeded = valves.some(({ zone, dependable }) => zone.calls.isOnly(true) && dependable.isOnly(true));

    const mayBeKeptOn =
      minOnMs > 0 &&
      this.#ordered !== false &&
      now < relay.isOnSinceMs + minOnMs + lateMs &&
      valves.some(({ zone, ready }) => ready.has(true) && zone.reasons.values.some(isUnderRule5));
    const isKeptOn =
      this.#minimum.mustKeep(true, now) &&
      valves.some((valve) => valve.dependable.isOnly(true) && valve.relay.lastSet?.params.on === true) &&
      valves.every(
        ({ zone, relay }) => !relay.shown.has("on") || (!zone.own && zone.reasons.values.every(isUnderRule5)),
      );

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
    const clauses = isNeeded ? ["H2"] : ["H1", hasValve ? "H3" : "H4"];
    if (valves.some(({ zone }) => zone.relays.length > 1 && zone.calls.has(true))) clauses.push("SR4");
    if (valves.some((valve) => valve.relay.trip.isPaused)) clauses.push("TR2");
    return { states, clauses };
  }

  /** H6. */
  #timerRunsOutFirst({ sentAtMs, params }: Exchange): Objection | undefined {
    const ends = this.#valves.filter(({ relay }) => relay.shown.has("on")).map(({ closesAtMs }) => closesAtMs);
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

  /** The other valves that may be taking the heat, by being ready or by being held. */
  #rivalsOf(valve: ValveModel): ValveModel[] {
    const mayTakeHeat = ({ zone, relay, ready }: ValveModel): boolean =>
      relay.shown.has("on") && (ready.has(true) || zone.calls.has(false));
    return this.#valves.filter((other) => other !== valve && mayTakeHeat(other));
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
