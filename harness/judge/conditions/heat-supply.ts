import type { ZoneConfig } from "../../house-config/resolve.ts";
import { degrees, roundedDuration } from "../format.ts";
import type { HouseView, RoomView } from "../house-view.ts";
import type { RelayView } from "../relay-view.ts";
import { nameOf } from "../wire.ts";
import { type Condition, labelsOf, lackOfHeatIn, listed, roomsOnBoiler } from "./condition.ts";
import type { DeviceConditions } from "./devices.ts";

/** A room is left cold if it is `belowC` under where heating starts for `forMs`, without gaining `gainC`. */
const COLD = { belowC: 1.5, forMs: 2 * 3_600_000, gainC: 0.5 };
/** Time for a request and its repeat, or for a controller that is stopping to end. */
const REACTION_MS = 6000;
/** Under these reasons a room is off on purpose, or has a fault that is told by itself. */
const OFF_ON_PURPOSE = [
  "mode_off",
  "window_open",
  "max_on",
  "over_temperature",
  "fallback",
  "no_temperature",
  "floor_limit",
  "no_floor_temperature",
];

interface SupplyMoment {
  readonly atMs: number;
  readonly isControllerUp: boolean;
  readonly tripped: ReadonlySet<RelayView>;
}

/** Finds the rooms that want heat and do not get it. A new one is made after each gap. */
export class HeatSupply {
  readonly #view: HouseView;
  readonly #devices: DeviceConditions;
  /** Since when each relay has been as it is now, while its room wants heat. */
  readonly #wanting = new Map<
    RelayView,
    { readonly zone: ZoneConfig; readonly isOpen: boolean; readonly sinceMs: number }
  >();
  readonly #cold = new Map<ZoneConfig, { readonly sinceMs: number; readonly lowestC: number }>();
  #boilerOffSinceMs: number | undefined;

  constructor(view: HouseView, devices: DeviceConditions) {
    this.#view = view;
    this.#devices = devices;
  }

  conditions(moment: SupplyMoment): Condition[] {
    const { atMs } = moment;
    const { zones } = this.#view.house;
    const valves = zones.flatMap((zone) => this.#room(zone, moment));
    const supply = [...this.#boiler(moment), ...valves];
    const cold = zones.flatMap((zone) => this.#coldRoom(zone, atMs));
    return [...supply, ...cold.map((condition) => this.#withOtherColdRooms(condition, atMs))];
  }

  /** Forgets how long these rooms have been cold, since that had a cause which was told. */
  excuse(keys: readonly string[]): void {
    for (const zone of this.#cold.keys()) if (keys.includes(`cold-room:${zone.name}`)) this.#cold.delete(zone);
  }

  /** Goes by the controller's own figures. One that misstates them breaks the spec, or leaves the room cold. */
  #room(zone: ZoneConfig, moment: SupplyMoment): Condition[] {
    const about = { kind: "no-heat", subject: zone.name } as const;
    const { temperature, target, heating = false, reason = "" } = this.#view.reportOf(zone) ?? {};
    const isCold = temperature !== undefined && target !== undefined && temperature < target - zone.hysteresis - 0.005;
    const isNeglected = isCold && !OFF_ON_PURPOSE.includes(reason) && !this.#view.isPausedByOwnFeature(zone);
    const relays = this.#view.relaysOf(zone);
    const states = relays.map((relay) => this.#relay(zone, relay, { heating, isNeglected }, moment));
    const off = relays.filter((_, index) => states[index] === "off").map(({ address }) => address);
    if (off.length === 0) return states.includes("unknown") ? [{ ...about, text: undefined }] : [];
    const figures = isCold ? `, at ${degrees(temperature)} for a target of ${degrees(target)}` : "";
    const staying = off.map(
      (each) => `its relay (${nameOf(each)}) stays ${each.inverted ? "on, with its valve closed" : "off"}`,
    );
    const cause = heating ? listed(staying) : "the controller does not switch it on";
    return [
      { ...about, text: `${zone.label} wants heat${figures}, but ${cause}.`, explains: [`cold-room:${zone.name}`] },
    ];
  }

  /** Says whether one relay has stayed off for too long while its room wants heat. */
  #relay(
    zone: ZoneConfig,
    relay: RelayView,
    { heating, isNeglected }: { readonly heating: boolean; readonly isNeglected: boolean },
    { atMs, isControllerUp, tripped }: SupplyMoment,
  ): "well" | "off" | "unknown" {
    const before = this.#wanting.get(relay);
    this.#wanting.delete(relay);
    if (!isControllerUp || relay.output === undefined || tripped.has(relay)) return "unknown";
    if (!heating && (!isNeglected || relay.on)) return "well";
    const startMs = before?.isOpen === relay.on ? before.sinceMs : atMs;
    const sinceMs = Math.max(startMs, this.#devices.troubledAtMs(relay.address.shelly));
    this.#wanting.set(relay, { zone, isOpen: relay.on, sinceMs });
    if (relay.on) return "well";
    // A room waits out its minimum time, and a controller that is stopping waits out the overrun.
    const waitMs = heating ? 0 : zone.minOffMs + (this.#view.house.boiler?.overrunMs ?? 0);
    return atMs < sinceMs + waitMs + REACTION_MS ? "unknown" : "off";
  }

  #boiler({ atMs, isControllerUp, tripped }: SupplyMoment): Condition[] {
    const { house, boiler: relay } = this.#view;
    if (!house.boiler || !relay) return [];
    const about = { kind: "no-heat", subject: nameOf(relay.address) } as const;
    const offSinceMs = Math.max(this.#boilerOffSinceMs ?? atMs, this.#devices.troubledAtMs(relay.address.shelly));
    this.#boilerOffSinceMs = relay.on || tripped.has(relay) ? undefined : offSinceMs;
    if (!isControllerUp || relay.output === undefined) return [{ ...about, text: undefined }];
    const open = [...this.#wanting.values()].filter(({ zone, isOpen }) => isOpen && !zone.isDirect);
    if (relay.on || open.length === 0) return [];
    const readyMs = Math.min(...open.map(({ sinceMs }) => sinceMs)) + house.boiler.valveTravelMs;
    if (atMs < Math.max(readyMs, offSinceMs + house.boiler.minOffMs) + REACTION_MS)
      return [{ ...about, text: undefined }];
    const text = `The boiler (${about.subject}) stays off, though heat is wanted in ${labelsOf(open.map(({ zone }) => zone))}.`;
    return [
      { ...about, text, explains: lackOfHeatIn(roomsOnBoiler(house)).filter((key) => !key.startsWith("no-heat")) },
    ];
  }

  /** Goes by the sensors and the schedule, so that it finds what no relay shows, such as a boiler that has locked out. */
  #coldRoom(zone: ZoneConfig, atMs: number): Condition[] {
    const about = { kind: "cold-room", subject: zone.name } as const;
    const undecided = [{ ...about, text: undefined }];
    const room = this.#view.room(zone, atMs);
    const { temperature, target } = room;
    const before = this.#cold.get(zone);
    this.#cold.delete(zone);
    if (temperature === undefined) return undecided;
    const wantedC = this.#isHeldBack(zone, room) ? zone.frostTemperature : target;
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

  /** Whether the room is below its target on purpose. A floor within its band is as warm as it may be kept. */
  #isHeldBack(zone: ZoneConfig, { commands, windowOpen, floorTemperature, reason }: RoomView): boolean {
    const isFloorWarm =
      zone.floor && floorTemperature !== undefined && floorTemperature > zone.floor.max - zone.releaseBand;
    const isPaused = this.#view.isPausedByOwnFeature(zone);
    return commands.mode === "off" || windowOpen || isFloorWarm || reason === "floor_limit" || isPaused;
  }

  /** Rooms that stay cold together behind one boiler have one cause. */
  #withOtherColdRooms(condition: Condition, atMs: number): Condition {
    const { house } = this.#view;
    const isOnBoiler = house.boiler && roomsOnBoiler(house).some(({ name }) => name === condition.subject);
    if (condition.text === undefined || !isOnBoiler) return condition;
    const others = [...this.#cold]
      .filter(([zone, { sinceMs }]) => zone.name !== condition.subject && atMs - sinceMs >= COLD.forMs / 4)
      .flatMap(([zone]) => (zone.isDirect ? [] : zone));
    if (others.length === 0) return condition;
    const text = `${condition.text} It is the same in ${labelsOf(others)}, so look at the boiler and its pump.`;
    return { ...condition, text, includes: others.map(({ name }) => `cold-room:${name}`) };
  }
}
