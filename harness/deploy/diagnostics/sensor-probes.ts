/** Judges whether each sensor and window exists, and whether a controller could read it as it is configured. */
import type { HouseConfig, SensorConfig, WindowConfig } from "../../house-config/resolve.ts";
import { addressOf, knownSleep, sleepProblem } from "../../house-config/sleep.ts";
import { isPlausible, plainReading } from "../../judge/readings.ts";
import { parseObject } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { didYouMean } from "../../yaml-file.ts";
import { sleepMsIn } from "./calls.ts";
import { failed, type HouseProbe, type ProbeOutcome, passed, shown, undecided, whyNoResult } from "./house-probe.ts";
import type { Overheard } from "./overheard.ts";
import { contactIn, temperaturesIn } from "./payloads.ts";
import { presenceTopicsOf, publishersOf, relaysOf, type Survey } from "./survey.ts";

const LISTEN_LONGER = "Make it report while `harness doctor --house --listen 2m` runs.";

type ShellySensorConfig = Extract<SensorConfig, { kind: "shelly" }>;
type PlainSensorConfig = Extract<SensorConfig, { kind: "plain" }>;
type Publisher = Pick<WindowConfig, "topic" | "field">;

export function sensorProbes(room: string, sensor: SensorConfig, config: HouseConfig, survey: Survey): HouseProbe[] {
  const isPlain = sensor.kind === "plain";
  const probe = `${room}: sensor ${addressOf(sensor)}${isPlain ? "" : ` temperature:${sensor.channel}`}`;
  const outcome = isPlain ? judgePlain(sensor, config, survey.heard) : judgeShelly(sensor, config, survey);
  const status = isPlain ? undefined : survey.replyTo("Shelly.GetStatus", { shelly: sensor.shelly })?.result;
  const sleepMs = sleepMsIn(status);
  const problem = sleepProblem(sensor, sleepMs === undefined ? undefined : { device: "this device", sleepMs });
  return [{ probe, ...outcome }, ...(problem ? [{ probe: `${probe} stale_after`, ...failed(problem) }] : [])];
}

export function windowProbe(room: string, window: WindowConfig, config: HouseConfig, { heard }: Survey): HouseProbe {
  const { field, open, closed } = window;
  const outcome = judgePublisher(window, config, heard, contactIn, (payload) => {
    const value = field === undefined ? payload.trim() : parseObject(payload)?.[field];
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (text === String(open)) return passed("It last said that it is open.");
    if (text === String(closed)) return passed("It last said that it is closed.");
    return failed(`It last said ${shown(value)}, which is neither open (${open}) nor closed (${closed}).`);
  });
  return { probe: `${room}: window ${window.topic}`, ...outcome };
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
  const hasMains = channel >= 100 || poll || relaysOf(config).some(({ relay }) => relay.shelly === shelly);
  if (reply || online === undefined || (hasMains && !isHT)) return failed(whyNoResult(shelly, reply, heard));
  if (isHT && channel !== 0) return failed("An H&T has its thermometer on channel 0.");
  if (isHT || online === "false") return passed("The broker knows it, and it is asleep, as is usual on a battery.");
  return undecided("It is online, but does not answer. Unless it has just gone to sleep, turn on RPC over MQTT.");
}

function judgePlain(sensor: PlainSensorConfig, config: HouseConfig, heard: Overheard): ProbeOutcome {
  const isSensor = (topic: string, payload: string): boolean => temperaturesIn(topic, payload).length > 0;
  return judgePublisher(sensor, config, heard, isSensor, (payload) => {
    const reading = plainReading(sensor, payload);
    if (typeof reading === "number") return judgeReading("last read", reading);
    if (sensor.field !== undefined)
      return failed(`Its "${sensor.field}" is no number: ${shown(JSON.stringify(reading))}`);
    if (parseObject(payload)) return failed(`It sends JSON, so it needs a field.${fieldAdvice(sensor, payload)}`);
    return failed(`Its last message holds no temperature: ${oneLine(payload, 80)}`);
  });
}

function judgeReading(verb: string, tC: number): ProbeOutcome {
  if (isPlausible(tC)) return passed(`It ${verb} ${tC} °C.`);
  return failed(`It ${verb} ${tC}, which a controller ignores as implausible. Check its probe, and that it sends °C.`);
}

/** Judges a device that cannot be asked. `isAlike` picks the topics that a misspelt one may have been meant for. */
function judgePublisher(
  publisher: Publisher,
  config: HouseConfig,
  heard: Overheard,
  isAlike: (topic: string, payload: string) => unknown,
  judgePayload: (payload: string) => ProbeOutcome,
): ProbeOutcome {
  const { topic, field } = publisher;
  const presence = presenceTopicsOf(topic).flatMap((each) => heard.last(each) ?? []);
  if (presence.some((payload) => /offline/i.test(payload)))
    return failed("The broker says that it is offline. Check its battery and its range.");
  const payload = heard.all(topic).findLast((each) => field === undefined || parseObject(each)?.[field] !== undefined);
  if (payload !== undefined) return judgePayload(payload);
  const last = heard.last(topic);
  if (last !== undefined) return failed(`Its message has no field "${field}".${fieldAdvice(publisher, last)}`);

  if (presence.length > 0 && field === undefined && knownSleep(topic))
    return passed("The broker knows it, and it is asleep, as is usual on a battery.");
  const taken = publishersOf(config).map((each) => each.topic);
  const alike = [
    ...heard.topics.filter((each) => heard.all(each).some((said) => isAlike(each, said))),
    ...heard.prefixesWith("availability").filter((each) => heard.last(each) === undefined),
    ...heard.prefixesWith("online").flatMap((each) => [`${each}/sensor/temperature`].filter(knownSleep)),
  ].filter((each) => !taken.includes(each) && couldBeMisspelt(topic, each));
  const guess = heard.last(`${topic}/availability`) === undefined ? didYouMean(topic, alike) : "";
  if (guess) return failed(`Nothing was heard on this topic.${guess}`);
  if (presence.length > 0) return undecided(`The broker knows its device, but it has sent nothing. ${LISTEN_LONGER}`);
  return undecided(`Nothing is retained or was heard there, so the topic may be misspelt. ${LISTEN_LONGER}`);
}

/** Compares only the levels that differ, or any two topics under one long prefix would look alike. */
function couldBeMisspelt(typed: string, real: string): boolean {
  const without = (topic: string, other: string): string =>
    topic
      .split("/")
      .filter((level) => !other.split("/").includes(level))
      .join("/");
  return didYouMean(without(typed, real), [without(real, typed)]) !== "";
}

/** Names the message's keys but none of its values, which may be private. */
function fieldAdvice({ topic, field = "temperature" }: Publisher, payload: string): string {
  const object = parseObject(payload);
  if (!object) return " It is no JSON object, so leave the field out.";
  const keys = Object.keys(object);
  const [path] = temperaturesIn(topic, payload)
    .map((each) => each.path)
    .sort((a, b) => a.length - b.length);
  if (path && path.length > 1) return ` Its temperature is nested, at ${shown(path.join("."))}, and cannot be read.`;
  return didYouMean(field, keys) || ` Its fields are ${oneLine(keys.join(", "), 120) || "none"}.`;
}
