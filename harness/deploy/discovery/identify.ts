/** Clicks one relay, so that a person can hear which it is. */
import { setTimeout as sleep } from "node:timers/promises";
import type { RelayRef, ZoneRelay } from "../../../sim-devices/index.ts";
import { EnvironmentFault, Refusal, UsageError } from "../../errors.ts";
import { statesOf } from "../../house-config/switch-settings.ts";
import { nameOf, objectOf } from "../../judge/wire.ts";
import { openCalls } from "../diagnostics/calls.ts";
import { shown, whyNoResult } from "../diagnostics/house-probe.ts";
import { Overheard } from "../diagnostics/overheard.ts";
import type { BrokerConnection } from "../machine/broker.ts";
import { type FoundRelay, relaysIn } from "./inventory.ts";
import { interview, type ShellyAnswers } from "./listen.ts";
import { mayBeBoiler, wordsOf } from "./names.ts";

const RETAINED_MS = 1000;
/** How late a device's timer may end. */
const TIMER_SLACK_MS = 1000;

/** A relay as a person named it. The channel may be left out if the device has only one. */
export type WantedRelay = { readonly shelly: string; readonly channel?: number };

/** What a house config, even an unfinished one, says of its relays. */
export interface KnownRelays {
  readonly boiler?: RelayRef | undefined;
  readonly inverted?: readonly RelayRef[];
}

type RelayToClick = FoundRelay & { readonly relay: ZoneRelay };

/** Asks the device, and returns the relay if it is safe to click. It only reads. */
export async function findRelayToClick(
  broker: BrokerConnection,
  wanted: WantedRelay,
  known: KnownRelays,
): Promise<RelayToClick> {
  const answers = await interview(await openCalls(broker), wanted.shelly);
  if (answers) return chooseRelay(wanted, answers, known);
  const heard = new Overheard();
  // A login that may not read everything only goes without the suggestion.
  await broker.subscribeToAll(heard.take).catch(() => {});
  await sleep(RETAINED_MS);
  const problem = `${wanted.shelly}: ${whyNoResult(wanted.shelly, undefined, heard)}`;
  throw heard.last(`${wanted.shelly}/online`) === undefined ? new UsageError(problem) : new EnvironmentFault(problem);
}

/** Throws a `UsageError` if there is no such relay, and a `Refusal` if it must not be clicked. */
export function chooseRelay(wanted: WantedRelay, answers: ShellyAnswers, known: KnownRelays): RelayToClick {
  const { shelly } = wanted;
  const relays = relaysIn(shelly, answers);
  if (relays.length === 0) throw new UsageError(`${shelly} has no relay.`);
  const [found, another] = relays.filter(({ relay }) => [undefined, relay.channel].includes(wanted.channel));
  if (!found || another) {
    const channels = relays.map(({ relay, name }) => `${relay.channel}${name ? ` (${name})` : ""}`);
    throw new UsageError(`Name one of the channels of ${shelly}: ${channels.join(", ")}.`);
  }
  const { relay, name, device } = found;
  const refuse = (reason: string): Refusal => new Refusal(`✗ ${nameOf(relay)} is not clicked: ${reason}`);
  const settings = answers.settings.get(`switch:${relay.channel}`);
  const fired = "and a boiler must not fire with its valves shut.";
  // Spelling is ignored, so that a slip in the config's prefix does not lift a guard.
  const isThis = (other: RelayRef | undefined): boolean =>
    other?.channel === relay.channel && `${wordsOf(other.shelly)}` === `${wordsOf(shelly)}`;
  if (isThis(known.boiler)) throw refuse(`the house config says that it is the boiler's, ${fired}`);
  if (!settings || !answers.info) throw new EnvironmentFault(`${shelly} does not give its name and its settings.`);
  // The device's name counts for every channel: a boiler's are often called "Radiators" and "Hot water".
  const telling = [name, device.name, shelly].find((each) => each && mayBeBoiler(each));
  if (telling) throw refuse(`"${telling}" sounds like a boiler, ${fired}`);
  const { errors, timer_duration: timer } = objectOf(answers.status[`switch:${relay.channel}`]) ?? {};
  if (Array.isArray(errors) && errors.length > 0)
    throw refuse(`it has tripped, and reports ${shown(errors)}. Check its load and its wiring.`);
  const inverted = known.inverted?.some(isThis) ?? false;
  const { heating, resting } = statesOf({ inverted });
  if (found.on !== inverted)
    throw refuse(`it is ${heating}, and a click would replace its timer. Try again when it is ${resting}.`);
  const advice = inverted ? "" : " If its valve is open without power, give it inverted: true in the house config.";
  if (settings[`auto_${heating}`] === true)
    throw refuse(`its auto-${heating} would turn it ${heating} again afterwards. Disable that first.${advice}`);
  if (typeof timer === "number") throw refuse(`it has a timer running, which a click would replace.${advice}`);
  return inverted ? { ...found, relay: { ...relay, inverted } } : found;
}

/** Switches the relay over with a timer in the device, which ends the click whatever becomes of the harness. */
export async function click(
  broker: BrokerConnection,
  relay: ZoneRelay,
  forMs: number,
  signal?: AbortSignal,
): Promise<void> {
  const call = await openCalls<"Switch.Set" | "Switch.GetStatus">(broker);
  const { shelly, channel: id, inverted = false } = relay;
  const { heating, resting } = statesOf(relay);
  const reply = await call(shelly, "Switch.Set", { id, on: !inverted, toggle_after: forMs / 1000 });
  if (!reply)
    throw new EnvironmentFault(
      `${nameOf(relay)} did not confirm. If it went ${heating}, its timer turns it ${resting}.`,
    );
  if (reply.error) throw new Refusal(`✗ ${nameOf(relay)} answers "${reply.error}".`);
  await sleep(forMs + TIMER_SLACK_MS, undefined, { signal });
  const { output, timer_duration: timer } = (await call(shelly, "Switch.GetStatus", { id }))?.result ?? {};
  if (output === inverted) return;
  if (output !== !inverted)
    throw new EnvironmentFault(`${nameOf(relay)} went ${heating}, and has not said that it is ${resting} again.`);
  // A longer timer is that of a controller that has taken the relay over meanwhile.
  if (typeof timer === "number" && timer > forMs / 1000) return;
  const stopped = (await call(shelly, "Switch.Set", { id, on: inverted }))?.result;
  const now = stopped ? `It has been switched ${resting}` : `It is still ${heating}: switch it ${resting} by hand`;
  throw new Refusal(`✗ ${nameOf(relay)} did not go ${resting} by its timer. ${now}. Do not heat a room with it.`);
}
