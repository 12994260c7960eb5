import { type RelayRole, relayRolesOf } from "../../deploy/approval/relay-roles.ts";
import type { HouseConfig } from "../../house-config/resolve.ts";
import { lines, table } from "./layout.ts";

const QUESTION = [
  "! Is that so? The boiler is fired for every room that has a valve above, so a mistake fires it with the valves shut.",
  "  Approving says that it is. If not, give a room with a heater of its own `boiler: false` in the house config,",
  "  and give the relay of a valve that is open without power `inverted: true`.",
].join("\n");

export function relayRolesText(house: HouseConfig, asks: boolean): string {
  const rows = relayRolesOf(house).map((relay) => [
    relay.room ?? "boiler",
    `${relay.shelly} channel ${relay.channel}`,
    roleText(relay, house.boiler !== null),
  ]);
  return lines("Each relay will be taken for:", table(rows, "  "), asks && QUESTION);
}

function roleText({ role, inverted, loops }: RelayRole, hasBoiler: boolean): string {
  if (role === "boiler") return "the boiler's demand, which fires it with power";
  const valve = role === "valve" ? "a valve of the boiler" : "a valve";
  const heater = hasBoiler
    ? "a heater of its own, which never calls the boiler"
    : "a heater or valve that heats with power";
  const what = inverted
    ? `${valve} that is open without power`
    : role === "valve"
      ? `${valve} that opens with power`
      : heater;
  return loops > 1 ? `one of ${loops} loops: ${what}` : what;
}
