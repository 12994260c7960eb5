/** What each relay of a house is taken for. No check or soak can tell that, so the person who approves is asked. */
import { relaysOf } from "../../../sim-devices/description.ts";
import type { HouseConfig } from "../../house-config/resolve.ts";
import type { Builds } from "../../ledger/builds.ts";
import { digestOf } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import { eventsOf } from "../../ledger/history.ts";
import { isSealed } from "./seal.ts";

export interface RelayRole {
  readonly shelly: string;
  readonly channel: number;
  /** Absent for the boiler's relay. */
  readonly room?: string;
  /** A `valve` is the boiler's. A `heater` is whatever heats a room without a boiler that the controller fires. */
  readonly role: "valve" | "heater" | "boiler";
  /** The room is heated while the relay is off. */
  readonly inverted: boolean;
  /** How many relays the room has. */
  readonly loops: number;
}

export function relayRolesOf({ zones, boiler }: HouseConfig): RelayRole[] {
  const ofRooms = zones.flatMap((zone) =>
    relaysOf(zone).map(({ shelly, channel, inverted = false }, _, all): RelayRole => {
      const role = boiler && !zone.isDirect ? "valve" : "heater";
      return { shelly, channel, room: zone.label, role, inverted, loops: all.length };
    }),
  );
  if (!boiler) return ofRooms;
  const { shelly, channel } = boiler.relay;
  return [...ofRooms, { shelly, channel, role: "boiler", inverted: false, loops: 1 }];
}

/** It leaves out the rooms' names and order, which change nothing in the pipes. A house with no boiler has none. */
export function rolesDigest(house: HouseConfig): Digest | undefined {
  const rows = relayRolesOf(house).map(({ shelly, channel, role, inverted }) => [shelly, channel, role, inverted]);
  return house.boiler ? digestOf(JSON.stringify(rows.sort())) : undefined;
}

/** Whether the house has a boiler, and this user has not yet confirmed these roles in an approval of any build. */
export async function needsConfirming(builds: Builds, house: HouseConfig): Promise<boolean> {
  const digest = rolesDigest(house);
  if (digest === undefined) return false;
  for (const id of builds.ids()) {
    const approvals = eventsOf((await builds.open(id).inspect()).entries, "approval.given");
    if (approvals.some((approval) => approval.relays === digest && isSealed(approval))) return false;
  }
  return true;
}
