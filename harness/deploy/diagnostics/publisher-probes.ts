/** Judges the devices that cannot be asked, by what they were heard to publish. */
import type { HouseConfig, WindowConfig } from "../../house-config/resolve.ts";
import { isFactoryHT } from "../../house-config/sleep.ts";
import { parseObject } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { didYouMean } from "../../yaml-file.ts";
import { failed, type HouseProbe, type ProbeOutcome, passed, shown, undecided } from "./house-probe.ts";
import type { Overheard } from "./overheard.ts";
import { contactIn, type JsonPath, temperaturesIn } from "./payloads.ts";
import { lastWithValue, type Publisher, presenceTopicsOf, publishersOf, type Survey } from "./survey.ts";

export const LISTEN_LONGER = "Make it report while `harness doctor --house --listen 2m` runs.";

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

/** Only the controller knows what an input of a project's own feature means, so any message will do. */
export function inputProbe(topic: string, config: HouseConfig, { heard }: Survey): HouseProbe {
  const outcome = judgePublisher(
    { topic },
    config,
    heard,
    () => true,
    (payload) =>
      heard.live(topic).length > 0
        ? passed(`It last sent ${shown(payload)}.`)
        : passed(`The broker has kept ${shown(payload)} from it, of unknown age.`),
  );
  return { probe: `input ${topic}`, ...outcome };
}

/** Judges a device that cannot be asked. `isAlike` picks the topics that a misspelt one may have been meant for. */
export function judgePublisher(
  publisher: Publisher,
  config: HouseConfig,
  heard: Overheard,
  isAlike: (topic: string, payload: string) => unknown,
  judgePayload: (payload: string) => ProbeOutcome,
): ProbeOutcome {
  const { topic, field, path } = publisher;
  const presence = presenceTopicsOf(topic).flatMap((each) => heard.last(each) ?? []);
  if (presence.some((payload) => /offline/i.test(payload)))
    return failed("The broker says that it is offline. Check its battery and its range.");
  const payload = lastWithValue(publisher, heard.live(topic)) ?? lastWithValue(publisher, heard.all(topic));
  if (payload !== undefined) return judgePayload(payload);
  const last = heard.last(topic);
  const lack = path ? `nothing at ${pathText(path)}` : `no field "${field}"`;
  if (last !== undefined) return failed(`Its message has ${lack}.${fieldAdvice(publisher, last)}`);

  if (presence.length > 0 && field === undefined && isFactoryHT(topic))
    return passed("The broker knows it, and it is asleep, as is usual on a battery.");
  const taken = publishersOf(config).map((each) => each.topic);
  const alike = [
    ...heard.topics.filter((each) => heard.all(each).some((said) => isAlike(each, said))),
    ...heard.prefixesWith("availability").filter((each) => heard.last(each) === undefined),
    ...heard.prefixesWith("online").flatMap((each) => [`${each}/sensor/temperature`].filter(isFactoryHT)),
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
export function fieldAdvice(publisher: Publisher, payload: string): string {
  const { topic, path, field = "temperature" } = publisher;
  const object = parseObject(payload);
  if (!object) return ` It is no JSON object, so leave the ${path ? "path" : "field"} out.`;
  const keys = Object.keys(object);
  const found = temperaturesIn(topic, payload).map((each) => each.path);
  const isNested = found.length > 0 && found.every(({ length }) => length > 1);
  if (!isNested && !(path && found.length > 0))
    return didYouMean(field, keys) || ` Its fields are ${oneLine(keys.join(", "), 120) || "none"}.`;
  const choices = found
    .slice(0, 4)
    .map((each) => (each.length > 1 ? `path: ${pathText(each)}` : `field: ${shown(each[0])}`));
  return ` Did you mean ${choices.join(" or ")}?`;
}

function pathText(path: JsonPath): string {
  return `[${path.map(shown).join(", ")}]`;
}
