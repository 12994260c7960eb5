/** A3 to A5, I3, SR3 and TR1: the `relay`, `relays` and `faults` of a zone's object or the boiler's. */
import { type Json, nameOf, objectOf } from "../wire.ts";
import { ofAny, type Recent } from "./possible.ts";
import type { RelayModel, RelayState } from "./relay.ts";
import { type Expectation, type Faults, oneOf } from "./violation.ts";

/** SR3: a zone shows the first of these that any of its relays does. */
const PRECEDENCE: readonly RelayState[] = ["offline", "unknown", "on", "off"];

/** The codes that a project's own feature cannot give another meaning, even where their keys are absent. */
const FEATURE_FAULT = /^(trip_.*|window_stale|no_floor_temperature)$/;

export interface StatusContext {
  readonly connected: Recent<boolean>;
  readonly subject: (field: string) => string;
  /** The faults that the object has besides those of its relays. */
  readonly faults?: Faults;
  /** Whether a project's own feature may add codes. */
  readonly allowsOthers?: boolean;
}

export function expectRelays(
  relays: readonly RelayModel[],
  object: Json | undefined,
  context: StatusContext,
): Expectation[] {
  const { connected, subject } = context;
  const broker: Faults = { broker_disconnected: ["G1", connected.values.map((isConnected) => !isConnected)] };
  const [only] = relays;
  if (only && relays.length === 1) return expectOne(only, object, { ...context.faults, ...broker }, context);

  const items: unknown[] = Array.isArray(object?.relays) ? object.relays : [];
  const isOpen = relays.some(({ offline }) => offline.has(true));
  const each = relays.map((relay) => faultsOf(relay, connected, isOpen));
  const ofRelays = Object.entries(Object.assign({}, ...each) as Faults).map(([code, [clause]]) => [
    code,
    [clause, ofAny(each.map((faults) => faults[code]?.[1] ?? [false]))],
  ]);
  const ofZone = [
    oneOf(["A3"], subject("the relay"), object?.relay, shownTogether(relays)),
    ...expectFaults(object, { ...context.faults, ...Object.fromEntries(ofRelays), ...broker }, context),
  ];
  const ofItems = relays.flatMap((relay, index) => {
    const item = objectOf(items[index]);
    const ofItem = (field: string): string => subject(`${field} of ${nameOf(relay.address)}`);
    const optional: Faults = { broker_disconnected: ["G1", connected.has(false) ? [true, false] : [false]] };
    return [
      oneOf([], ofItem("the device"), item?.shelly, [relay.address.shelly]),
      oneOf([], ofItem("the channel"), item?.channel, [relay.address.channel]),
      ...expectOne(relay, item, optional, { ...context, subject: ofItem }),
    ];
  });
  const isOfRelays = ({ clauses }: Expectation): boolean => clauses.some((clause) => /^(A\d|TR1)$/.test(clause));
  const citing = (expectation: Expectation): Expectation =>
    expectation.isMet ? expectation : { ...expectation, clauses: ["SR3", ...expectation.clauses] };
  return [
    oneOf(["SR3"], subject("the number of relays"), items.length, [relays.length]),
    ...ofItems.map(citing),
    ...ofZone.map((expectation) => (isOfRelays(expectation) ? citing(expectation) : expectation)),
  ];
}

function expectOne(relay: RelayModel, object: Json | undefined, others: Faults, context: StatusContext): Expectation[] {
  const clauses = relay.address.inverted ? ["A3", "IV1"] : ["A3"];
  return [
    oneOf(clauses, context.subject("the relay"), object?.relay, relay.shown.values),
    ...expectFaults(object, { ...others, ...faultsOf(relay, context.connected) }, context),
  ];
}

/** `relay_unresponsive` may be listed or not beside `relay_offline`, `broker_disconnected` or a trip. */
function faultsOf(relay: RelayModel, connected: Recent<boolean>, isBesideOffline = false): Faults {
  const isOpen = relay.offline.has(true) || connected.has(false) || relay.trip.mayBeTripped;
  const unresponsive = isBesideOffline ? [...relay.unresponsive.values, false] : relay.unresponsive.values;
  return {
    relay_offline: ["A4", relay.offline.values],
    relay_unresponsive: ["A5", isOpen ? [true, false] : unresponsive],
    ...relay.trip.faults,
  };
}

function expectFaults(object: Json | undefined, faults: Faults, context: StatusContext): Expectation[] {
  const { subject, allowsOthers = false } = context;
  const listed: unknown[] = Array.isArray(object?.faults) ? object.faults : [undefined];
  const isKnown = (code: string): boolean => Object.hasOwn(faults, code) || (allowsOthers && !FEATURE_FAULT.test(code));
  const isWellFormed = listed.every(
    (code, index) => typeof code === "string" && isKnown(code) && listed.indexOf(code) === index,
  );
  const isOfTrip = !isWellFormed && listed.some((code) => typeof code === "string" && code.startsWith("trip_"));
  return [
    {
      clauses: isOfTrip ? ["TR1", "I3"] : ["I3"],
      subject: subject("the faults"),
      seen: object?.faults,
      isMet: isWellFormed,
      allowed: () => "a list of the fixed codes, each once",
    },
    ...Object.entries(faults).map(([code, [clause, holds]]) =>
      oneOf([clause, "I3"], subject(`the fault ${code}`), listed.includes(code), holds),
    ),
  ];
}

function shownTogether(relays: readonly RelayModel[]): RelayState[] {
  return PRECEDENCE.filter(
    (state, rank) =>
      relays.some(({ shown }) => shown.has(state)) &&
      relays.every(({ shown }) => PRECEDENCE.slice(rank).some((later) => shown.has(later))),
  );
}
