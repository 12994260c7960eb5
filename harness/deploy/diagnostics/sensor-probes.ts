/** Judges whether each sensor exists, and whether a controller could read it as it is configured. */
import type { HouseConfig, SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { knownSleep, LAST_SEEN, LEAST_UNIX_MS, roleOf, sensorName, staleProblem } from "../../house-config/sleep.ts";
import { readingProblem } from "../../house-config/warnings.ts";
import { roundedDuration } from "../../judge/format.ts";
import { plainReading } from "../../judge/readings.ts";
import { seenTimeIn } from "../../judge/sensor-wire.ts";
import { parseObject } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { didYouMean } from "../../yaml-file.ts";
import { judgeBluetooth } from "./bluetooth-probes.ts";
import { sleepMsIn } from "./calls.ts";
import {
  failed,
  type HouseProbe,
  judgeReading,
  type ProbeOutcome,
  passed,
  shown,
  undecided,
  whyNoResult,
} from "./house-probe.ts";
import { temperaturesIn } from "./payloads.ts";
import { fieldAdvice, judgePublisher, LISTEN_LONGER } from "./publisher-probes.ts";
import { relaysInUse, type Survey } from "./survey.ts";

type ShellySensorConfig = Extract<SensorConfig, { kind: "shelly" }>;
type PlainSensorConfig = Extract<SensorConfig, { kind: "plain" }>;

export function sensorProbes(
  zone: ZoneConfig,
  sensor: SensorConfig,
  config: HouseConfig,
  survey: Survey,
): HouseProbe[] {
  const probe = `${zone.label}: ${roleOf(zone, sensor)} ${sensorName(sensor)}`;
  const status =
    sensor.kind === "shelly" ? survey.replyTo("Shelly.GetStatus", { shelly: sensor.shelly })?.result : undefined;
  const sleepMs = sleepMsIn(status);
  const problem = staleProblem(zone, sensor, sleepMs === undefined ? undefined : { device: "this device", sleepMs });
  const outcome = judgeSensor(sensor, config, survey);
  // A message that was heard shows the right field or path, or that the config has it already.
  const hint = (sensor.kind === "plain" ? outcome.undecided : !outcome.ok) && readingProblem(sensor);
  return [
    { probe, ...outcome, ...(hint && { detail: `${outcome.detail} ${hint}` }) },
    ...(problem ? [{ probe: `${probe} stale_after`, ...failed(problem) }] : []),
  ];
}

function judgeSensor(sensor: SensorConfig, config: HouseConfig, survey: Survey): ProbeOutcome {
  if (sensor.kind === "bthome") return judgeBluetooth(sensor, survey);
  if (sensor.kind === "shelly") return judgeShelly(sensor, config, survey);
  const isSensor = (topic: string, payload: string): boolean => temperaturesIn(topic, payload).length > 0;
  return judgePublisher(sensor, config, survey.heard, isSensor, (payload) => judgeMessage(sensor, payload, survey));
}

function judgeShelly(sensor: ShellySensorConfig, config: HouseConfig, { replyTo, heard }: Survey): ProbeOutcome {
  const { shelly, channel, poll } = sensor;
  const reply = replyTo("Temperature.GetStatus", sensor);
  if (reply?.result) {
    const { tC } = reply.result;
    return typeof tC === "number" ? judgeReading("reads", tC) : failed("It answers, but cannot read its probe.");
  }
  const online = heard.last(`${shelly}/online`);
  const isHT = knownSleep(shelly) !== undefined;
  const hasMains = channel >= 100 || poll || relaysInUse(config).some(({ relay }) => relay.shelly === shelly);
  if (reply || online === undefined || (hasMains && !isHT)) return failed(whyNoResult(shelly, reply, heard));
  if (isHT && channel !== 0) return failed("It has no such channel.");
  if (isHT || online === "false") return passed("The broker knows it, and it is asleep, as is usual on a battery.");
  return undecided("It is online, but does not answer. Unless it has just gone to sleep, turn on RPC over MQTT.");
}

function judgeMessage(sensor: PlainSensorConfig, payload: string, { heard, atMs }: Survey): ProbeOutcome {
  const { topic, field, path, seenField } = sensor;
  const reading = plainReading(sensor, payload);
  if (typeof reading !== "number") {
    const value = shown(JSON.stringify(reading));
    if (path)
      return failed(
        `Its path leads to no number: ${value}${typeof reading === "object" ? fieldAdvice(sensor, payload) : ""}`,
      );
    if (field !== undefined) return failed(`Its "${field}" is no number: ${value}`);
    if (parseObject(payload))
      return failed(`It sends JSON, so it needs a field or a path.${fieldAdvice(sensor, payload)}`);
    return failed(`Its last message holds no temperature: ${oneLine(payload, 80)}`);
  }
  const problem = seenProblem(sensor, payload, atMs);
  if (problem) return failed(problem);
  const outcome = judgeReading("last read", reading);
  if (!outcome.ok || seenField !== undefined || heard.live(topic).includes(payload)) return outcome;
  const kept = `The broker has kept a reading of ${reading} °C, which may be of any age, and which a controller ignores.`;
  return knownSleep(topic)
    ? passed(`${kept} It is asleep, as is usual on a battery.`)
    : undecided(`${kept} ${LISTEN_LONGER}`);
}

/** Says what is wrong with the time at which a bridge last heard the sensor, whether or not the config names its key. */
function seenProblem(
  { seenField, staleAfterMs }: PlainSensorConfig,
  payload: string,
  nowMs: number,
): string | undefined {
  const message = parseObject(payload) ?? {};
  const key = seenField ?? LAST_SEEN;
  const seenMs = seenTimeIn(payload, key)?.atMs;
  if (seenMs === undefined) {
    if (seenField === undefined) return undefined;
    const effect = "so a controller ignores every reading.";
    const setting = " In Zigbee2MQTT, set advanced.last_seen to ISO_8601.";
    return Object.hasOwn(message, key)
      ? `Its "${key}" is ${shown(message[key])}, and neither Unix milliseconds nor a time with its offset, ${effect}${setting}`
      : `Its message has no "${key}", ${effect}${didYouMean(key, Object.keys(message)) || setting}`;
  }
  if (nowMs - seenMs < staleAfterMs) return undefined;
  if (seenMs < LEAST_UNIX_MS)
    return (
      seenField &&
      `Its "${key}" is ${shown(message[key])}, and not in Unix milliseconds, so a controller ignores every reading.`
    );
  const old = `Its bridge last heard it ${roundedDuration(nowMs - seenMs)} ago, by its "${key}". Check its battery and its range.`;
  return seenField ? old : `${old} A controller would take this old reading for a new one, so add seen_field: ${key}.`;
}
