import type { HouseHistory } from "./history.ts";

/**
 * All that may be published of a house. It has no date, name, text, temperature or heating time. Even a month's total
 * of heating is left out, since two such totals give away the days between them.
 */
export interface PublicHistory {
  readonly days: number;
  readonly rooms: number;
  readonly deploys: number;
  readonly rollbacks: number;
  readonly incidents: number;
}

export function publicHistoryOf({ days, rooms, deploys, incidents }: HouseHistory): PublicHistory {
  const done = deploys.filter(({ outcome }) => outcome === "deployed");
  const rollbacks = done.filter(({ action }) => action === "rollback").length;
  return {
    days: days.length,
    rooms: rooms.length,
    deploys: done.length - rollbacks,
    rollbacks,
    incidents: incidents.length,
  };
}
