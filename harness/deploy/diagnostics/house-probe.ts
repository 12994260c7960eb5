import { isPlausible } from "../../judge/readings.ts";
import type { ProbeResult } from "../../ledger/events.ts";
import { oneLine } from "../../text.ts";
import { didYouMean } from "../../yaml-file.ts";
import type { DeviceReply } from "./calls.ts";
import type { Overheard } from "./overheard.ts";

export interface HouseProbe extends ProbeResult {
  /** It is not `ok` only because nothing was heard that could tell. */
  readonly undecided?: true;
  /** What `--fix` would change to mend it. */
  readonly fix?: readonly DeviceChange[];
}

export type ProbeOutcome = Omit<HouseProbe, "probe">;

/** One setting of a device, under Shelly's name for it. With `channel`, it is a switch's. */
export interface DeviceChange {
  readonly shelly: string;
  readonly channel?: number;
  readonly setting: string;
  readonly from: unknown;
  readonly to: string | number | boolean;
}

/** The `setting` of a change that restarts the device, which puts its saved settings into effect. */
export const RESTART = "restart";

export function passed(detail: string): ProbeOutcome {
  return { ok: true, detail };
}

export function failed(detail: string, ...fix: DeviceChange[]): ProbeOutcome {
  return { ok: false, detail, ...(fix.length > 0 && { fix }) };
}

export function undecided(detail: string): ProbeOutcome {
  return { ok: false, undecided: true, detail };
}

export function judgeReading(verb: string, tC: number): ProbeOutcome {
  if (isPlausible(tC)) return passed(`It ${verb} ${tC} °C.`);
  return failed(`It ${verb} ${tC}, which a controller ignores as implausible. Check its probe, and that it sends °C.`);
}

/** Says why a Gen2 device gave no result. Every such device that has ever connected has left a retained `online`. */
export function whyNoResult(shelly: string, reply: DeviceReply | undefined, heard: Overheard): string {
  if (reply) return `It answers "${reply.error ?? "nothing of use"}". Check the channel.`;
  const online = heard.last(`${shelly}/online`);
  if (online === "true")
    return "It is online, but does not answer. Turn on RPC over MQTT (enable_rpc) in its web page.";
  if (online !== undefined) return "The broker says that it is offline. Check its power and its Wi-Fi.";
  const advice =
    didYouMean(shelly, heard.prefixesWith("online")) || " Check its MQTT prefix. If it is on a battery, wake it.";
  return `No answer, and the broker knows no device with this prefix.${advice}`;
}

/** Any value from a device, as short text. */
export function shown(value: unknown): string {
  return oneLine(typeof value === "string" ? value : JSON.stringify(value ?? null), 40);
}
