/** Where the keys of a project's own features apply, and what those features may change there. */
import type { OpenClause } from "../features/declaration.ts";
import type { HouseConfig, ZoneConfig } from "./resolve.ts";

type House = Pick<HouseConfig, "ownKeys" | "zones">;

/** A key outside `zones` applies in every zone. */
export function ownKeysIn(zone: ZoneConfig, { ownKeys, zones }: House): House["ownKeys"] {
  return ownKeys.filter(
    ({ path: [section, index] }) => section !== "zones" || zones[Number(index)]?.name === zone.name,
  );
}

export function isChangedIn(zone: ZoneConfig, house: House, clause: OpenClause): boolean {
  return ownKeysIn(zone, house).some(({ changes }) => changes.includes(clause));
}
