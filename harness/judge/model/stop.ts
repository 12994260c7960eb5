/** E8, H8 and DH2: the state in which a controller may leave the relays when it stops on SIGTERM. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import type { BoilerModel } from "./boiler.ts";
import type { Tolerance } from "./possible.ts";
import type { RelayModel } from "./relay.ts";
import type { Objection } from "./violation.ts";
import type { ZoneModel } from "./zone.ts";

/** H8.AC2: every relay is off within the overrun and this many seconds. */
const CLOSING_SECONDS = 2;

/** Judges the moment at which a stopping controller leaves the broker. */
export function objectToStop(
  { zones, boiler }: { readonly zones: readonly ZoneModel[]; readonly boiler: BoilerModel | undefined },
  house: HouseConfig,
  signalledAtMs: number,
  { secondMs, graceMs, lateMs }: Tolerance,
): Objection | undefined {
  const answers = (relay: RelayModel): boolean => relay.offline.isOnly(false) && !relay.mayBeFailing;
  const isLeftOn = (relay: RelayModel): boolean =>
    answers(relay) && !relay.trip.mayHoldBack && relay.shown.isOnly("on") && relay.lastSet?.params.on !== false;
  const leftOn = { allowed: "a request to switch it off", seen: "it was left on" };
  if (boiler && isLeftOn(boiler.relay)) return { clauses: ["H8"], subject: "the boiler", ...leftOn };

  const ofBoiler = [...zones.flatMap((zone) => (zone.hasValves ? zone.relays : [])), ...(boiler ? [boiler.relay] : [])];
  const allAnswer = ofBoiler.every((relay) => answers(relay) && (!relay.lastSet || relay.lastSet.result));
  const closedByMs = signalledAtMs + (house.boiler?.overrunMs ?? 0) + CLOSING_SECONDS * secondMs + graceMs;
  const left = zones.flatMap((zone) => zone.relays.filter(isLeftOn).map((relay) => ({ zone, relay })));
  for (const { zone, relay } of left) {
    const subject = zone.subjectOf(relay);
    const citing = zone.clausesOf(relay);
    const { lastSet } = relay;
    const endsAtMs = (lastSet?.sentAtMs ?? 0) + Number(lastSet?.params.toggle_after) * 1000;
    if (!boiler || !zone.hasValves) return { clauses: ["E8", ...citing], subject, ...leftOn };
    const clauses = ["H8", ...citing];
    // A boiler that something else switches on meanwhile begins a new overrun.
    if (allAnswer && boiler.isOffSince(signalledAtMs + lateMs) && !(endsAtMs <= closedByMs)) {
      return { clauses, subject, allowed: "it is off within the overrun and 2 s", seen: "it was left on" };
    }
    if (boiler.closesTooSoon(relay)) {
      return { clauses, subject, allowed: "it stays open for the overrun", seen: "its timer ends sooner" };
    }
  }
  return undefined;
}
