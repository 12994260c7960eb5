/** Keeps the broker password out of a recording, although the controller knows it and may publish it. */

import type { HouseConfig } from "../house-config/resolve.ts";
import type { RecordedMessage } from "../judge/entries.ts";
import { parseObject } from "../judge/wire.ts";
import { REDACTED, type Secrets } from "../ledger/secrets.ts";
import { plainTopicsOf } from "./topics.ts";

/** The fields, whole payloads and topics whose words come from the Shelly protocol, the spec or the house config. */
const PROTOCOL_FIELD = /^(src|dst|method|source|component|event|errors|name|mode|reason|relay|faults|duration)$/;
const PROTOCOL_PAYLOAD = /^(online|offline|auto|away|clear|trip|toggle|true|false|on|off|)[\d,.+-]*$/;
const PROTOCOL_TOPIC = /\/(availability|state|set\/(target|override|mode|reset)|rpc|online|(status|command)\/[^/]+)$/;

/**
 * Returns the message without any secret, or `undefined` if its topic holds one.
 *
 * A password such as `temperature` is also in ordinary messages, which must be judged and recorded unchanged. So the
 * protocol's own words stay, and any other field or payload that holds a secret is removed whole.
 */
export function messageWithoutSecrets(
  raw: RecordedMessage,
  house: HouseConfig,
  secrets: Secrets,
): RecordedMessage | undefined {
  const message = secrets.redactJson(raw);
  const { topic, payload } = message;
  const windows = house.zones.flatMap((zone) => zone.windows).filter((window) => window.topic === topic);
  const isKnownTopic = PROTOCOL_TOPIC.test(topic) || plainTopicsOf(house).includes(topic);
  if (!isKnownTopic && secrets.occurIn(topic.slice(house.baseTopic.length))) return undefined;

  const isWindowState = (text: string): boolean =>
    windows.some(({ open, closed }) => [open, closed].map(String).includes(text));
  const isLeak = (text: string): boolean => secrets.occurIn(text) && !isWindowState(text);
  const frame = parseObject(payload);
  if (!frame) {
    const isProtocol = isKnownTopic && PROTOCOL_PAYLOAD.test(payload.trim());
    return isLeak(payload.trim()) && !isProtocol ? { ...message, payload: REDACTED } : message;
  }
  const cleaned = JSON.stringify(frame, function (this: unknown, field: string, value: unknown) {
    if (Array.isArray(this) && typeof value === "string") return value; // Judged with the field that holds the list.
    const texts = [value].flat().filter((each) => typeof each === "string");
    return texts.some(isLeak) && !(isKnownTopic && PROTOCOL_FIELD.test(field)) ? undefined : value;
  });
  return cleaned === JSON.stringify(frame) ? message : { ...message, payload: cleaned };
}
