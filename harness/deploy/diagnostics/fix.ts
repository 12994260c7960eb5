/** Carries out the changes of `doctor --house --fix`. It switches nothing. */
import { setTimeout as sleep } from "node:timers/promises";
import { objectOf } from "../../judge/wire.ts";
import { digestOf, shortDigest } from "../../ledger/digest.ts";
import type { BrokerConnection } from "../machine/broker.ts";
import { type ChangingMethod, componentsIn, type DeviceCall, openCalls, type ReadOnlyMethod } from "./calls.ts";
import { type DeviceChange, type HouseProbe, RESTART } from "./house-probe.ts";

const RESTART_MS = 45_000;

type AnyCall = DeviceCall<ReadOnlyMethod | ChangingMethod>;

export interface TriedChange extends DeviceChange {
  /** Why it was not made. */
  readonly problem?: string;
}

export function changesIn(probes: readonly HouseProbe[]): DeviceChange[] {
  return probes.flatMap(({ fix = [] }) => fix);
}

/** Names exactly these changes on this broker, so that consent to them covers no others. */
export function changesDigest(brokerUrl: string, changes: readonly DeviceChange[]): string {
  return shortDigest(digestOf(JSON.stringify([brokerUrl, changes])));
}

/** Makes the changes in order. A failure leaves the other components' changes to be made. */
export async function applyChanges(
  broker: BrokerConnection,
  changes: readonly DeviceChange[],
  signal?: AbortSignal,
): Promise<TriedChange[]> {
  const call = await openCalls<ReadOnlyMethod | ChangingMethod>(broker);
  const problems = new Map<string, string | undefined>();
  for (const change of changes) {
    const step = stepOf(change);
    if (problems.has(step)) continue;
    signal?.throwIfAborted();
    // A component's settings go in one call, so that an auto-off is never on with its old, short delay.
    const together = changes.filter((each) => stepOf(each) === step);
    const problem = change.setting === RESTART ? restart(call, change, signal) : configure(call, change, together);
    problems.set(step, await problem);
  }
  return changes.map((change) => ({ ...change, problem: problems.get(stepOf(change)) }));
}

function stepOf({ shelly, channel, setting }: DeviceChange): string {
  return `${setting === RESTART} ${channel} ${shelly}`;
}

async function configure(
  call: AnyCall,
  { shelly, channel }: DeviceChange,
  changes: readonly DeviceChange[],
): Promise<string | undefined> {
  const config = Object.fromEntries(changes.map(({ setting, to }) => [setting, to]));
  const reply = await (channel === undefined
    ? call(shelly, "Mqtt.SetConfig", { config })
    : call(shelly, "Switch.SetConfig", { id: channel, config }));
  if (!reply) return "It does not answer.";
  return reply.error && `It answers "${reply.error}".`;
}

/** A restart may keep an output on and lose its timer, so it waits for a time when every output is off. */
async function restart(call: AnyCall, { shelly }: DeviceChange, signal?: AbortSignal): Promise<string | undefined> {
  const isDue = (status: Record<string, unknown>): boolean => objectOf(status.sys)?.restart_required === true;
  const before = (await call(shelly, "Shelly.GetStatus"))?.result;
  if (!before) return "It does not answer.";
  if (!isDue(before)) return "It has no saved setting that needs one.";
  if (componentsIn(before, "switch").some(([, { output }]) => output !== false))
    return "One of its relays is on, and could lose its timer. Run this again when all of them are off.";
  const refusal = (await call(shelly, "Shelly.Reboot"))?.error;
  if (refusal) return `It answers "${refusal}".`;
  for (const deadlineMs = performance.now() + RESTART_MS; performance.now() < deadlineMs; ) {
    await sleep(500, undefined, { signal });
    const after = (await call(shelly, "Shelly.GetStatus"))?.result;
    if (after && !isDue(after)) return undefined;
  }
  return "It has not come back.";
}
