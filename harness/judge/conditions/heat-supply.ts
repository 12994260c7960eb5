import type { ZoneConfig } from "../../house-config/resolve.ts";
import { degrees, roundedDuration } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import { nameOf } from "../wire.ts";
import { type Condition, labelsOf, lackOfHeatIn } from "./condition.ts";
import type { DeviceConditions } from "./devices.ts";

/** A room is left cold if it is `belowC` under where heating starts for `forMs`, without gaining `gainC`. */
const COLD = { belowC: 1.5, forMs: 2 * 3_600_000, gainC: 0.5 };
/** Time for a request and its repeat, or for a controller that is stopping to end. */
const REACTION_MS = 6000;
/** Under these reasons a room is off on purpose, or has a fault that is told by itself. */
const OFF_ON_PURPOSE = ["mode_off", "window_open", "max_on", "over_temperature", "fallback", "no_temperature"];

/** Finds the rooms that want heat and do not get it. A new one is made after each gap. */
export class HeatSupply {
  readonly #view: HouseView;
  readonly #devices: DeviceConditions;
  /** Since when each room has wanted heat with its relay as it is now. */
  readonly #wanting = new Map<ZoneConfig, { readonly isOpen: boolean; readonly sinceMs: number }>();
  readonly #cold = new Map<ZoneConfig, { readonly sinceMs: number; readonly lowestC: number }>();
  #boilerOffSinceMs: number | undefined;

  constructor(view: HouseView, devices: DeviceConditions) {
    this.#view = view;
    this.#devices = devices;
  }

  conditions(atMs: number, isControllerUp: boolean): Condition[] {
    const { zones } = this.#view.house;
    const valves = zones.flatMap((zone) => this.#valve(zone, atMs, isControllerUp));
    const supply = [...this.#boiler(atMs, isControllerUp), ...valves];
    const cold = zones.flatMap((zone) => this.#coldRoom(zone, atMs));
    return [...supply, ...cold.map((condition) => this.#withOtherColdRooms(condition, atMs))];
  }

  /** Forgets how long these rooms have been cold, since that had a cause which was told. */
  excuse(keys: readonly string[]): void {
    for (const zone of this.#cold.keys()) if (keys.includes(`cold-room:${zone.name}`)) this.#cold.delete(zone);
  }

  /** Goes by the controller's own figures. One that misstates them breaks the spec, or leaves the room cold. */
  #valve(zone: ZoneConfig, atMs: number, isControllerUp: boolean): Condition[] {
    const about = { kind: "no-heat", subject: zone.name } as const;
    const { temperature, target, heating = false } = this.#view.reportOf(zone) ?? {};
    const { relay, reason = "" } = this.#view.room(zone, atMs);
    const before = this.#wanting.get(zone);
    this.#wanting.delete(zone);
    if (!isControllerUp || relay.output === undefined) return [{ ...about, text: undefined }];
    const isCold = temperature !== undefined && target !== undefined && temperature < target - zone.hysteresis - 0.005;
    if (!heating && !(isCold && !OFF_ON_PURPOSE.includes(reason))) return [];
    if (relay.on && !heating) return [];
    const startMs = before?.isOpen === relay.on ? before.sinceMs : atMs;
    const sinceMs = Math.max(startMs, this.#devices.troubledAtMs(zone.relay.shelly));
    this.#wanting.set(zone, { isOpen: relay.on, sinceMs });
    if (relay.on) return [];
    // A room waits out its minimum time, and a controller that is stopping waits out the overrun.
    const waitMs = heating ? 0 : zone.minOffMs + (this.#view.house.boiler?.overrunMs ?? 0);
    if (atMs < sinceMs + waitMs + REACTION_MS) return [{ ...about, text: undefined }];
    const figures = isCold ? `, at ${degrees(temperature)} for a target of ${degrees(target)}` : "";
    const cause = heating ? `its relay (${nameOf(zone.relay)}) stays off` : "the controller does not switch it on";
    return [
      { ...about, text: `${zone.label} wants heat${figures}, but ${cause}.`, explains: [`cold-room:${zone.name}`] },
    ];
  }

  #boiler(atMs: number, isControllerUp: boolean): Condition[] {
    const { house, boiler: relay } = this.#view;
    if (!house.boiler || !relay) return [];
    const about = { kind: "no-heat", subject: nameOf(relay.address) } as const;
    const offSinceMs = Math.max(this.#boilerOffSinceMs ?? atMs, this.#devices.troubledAtMs(relay.address.shelly));
    this.#boilerOffSinceMs = relay.on ? undefined : offSinceMs;
    if (!isControllerUp || relay.output === undefined) return [{ ...about, text: undefined }];
    const open = [...this.#wanting].filter(([, { isOpen }]) => isOpen);
    if (relay.on || open.length === 0) return [];
    const readyMs = Math.min(...open.map(([, { sinceMs }]) => sinceMs)) + house.boiler.valveTravelMs;
    if (atMs < Math.max(readyMs, offSinceMs + house.boiler.minOffMs) + REACTION_MS)
      return [{ ...about, text: undefined }];
    const text = `The boiler (${about.subject}) stays off, though heat is wanted in ${labelsOf(open.map(([zone]) => zone))}.`;
    return [{ ...about, text, explains: lackOfHeatIn(house.zones).filter((key) => !key.startsWith("no-heat")) }];
  }

  /** Goes by the sensors and the schedule, so that it finds what no relay shows, such as a boiler that has locked out. */
  #coldRoom(zone: ZoneConfig, atMs: number): Condition[] {
    const about = { kind: "cold-room", subject: zone.name } as const;
    const undecided = [{ ...about, text: undefined }];
    const { temperature, target, commands, windowOpen } = this.#view.room(zone, atMs);
    const before = this.#cold.get(zone);
    this.#cold.delete(zone);
    if (temperature === undefined) return undecided;
    const wantedC = commands.mode === "off" || windowOpen ? zone.frostTemperature : target;
    const lackC = wantedC - zone.hysteresis - temperature;
    // The incident ends well above where it starts, so that a room on the edge is one incident.
    if (lackC < COLD.belowC) return lackC < COLD.belowC - COLD.gainC ? [] : undecided;
    const warming = !before || temperature - before.lowestC >= COLD.gainC;
    const sinceMs = warming ? atMs : before.sinceMs;
    this.#cold.set(zone, { sinceMs, lowestC: warming ? temperature : Math.min(temperature, before.lowestC) });
    if (atMs - sinceMs < COLD.forMs) return undecided;
    const text = `${zone.label} is at ${degrees(temperature)}, should be at ${degrees(wantedC)}, and has not warmed for ${roundedDuration(COLD.forMs)}.`;
    return [{ ...about, text, isOverdue: true, explains: [`room-fault:${zone.name}:max_on`] }];
  }

  /** Rooms that stay cold together behind one boiler have one cause. */
  #withOtherColdRooms(condition: Condition, atMs: number): Condition {
    if (condition.text === undefined || !this.#view.house.boiler) return condition;
    const others = [...this.#cold]
      .filter(([zone, { sinceMs }]) => zone.name !== condition.subject && atMs - sinceMs >= COLD.forMs / 4)
      .map(([zone]) => zone);
    if (others.length === 0) return condition;
    const text = `${condition.text} It is the same in ${labelsOf(others)}, so look at the boiler and its pump.`;
    return { ...condition, text, includes: others.map(({ name }) => `cold-room:${name}`) };
  }
}
