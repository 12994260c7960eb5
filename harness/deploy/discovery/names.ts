/** Reads the names that people gave their devices. Anyone on the broker can choose them, so they are untrusted text. */
import anyAscii from "any-ascii";
import * as values from "../../house-config/values.ts";
import { zoneNameFor } from "../../house-config/zone-names.ts";
import { oneLine, printable } from "../../text.ts";

/** Words that say what a device is, and not where. */
const FILLER =
  /^(shelly.*|the|heating|heater|heat|valve|radiator|underfloor|ufh|loop|zone|relay|switch|thermostat|heizung|ventil)$/;
const BOILER = /boiler|furnace|burner|kessel|brenner|therme$|chaudiere|caldaia|caldera|ketel|kotel|heatpump|warmepumpe/;
const FLOOR = /\b(floor|screed|slab|(fuss)?boden|estrich|vloer)( (probe|sensor|temp|temperature|fuhler))?$/;
const STOREY = /\b(ground|first|second|third|top|upper|lower|main|\d\w*) floor\b/;

/** Returns a device's name in a form that a room may have, or `undefined` if it has none. */
export function givenName(name: unknown): string | undefined {
  if (typeof name !== "string") return undefined;
  const cleaned = oneLine(printable(name).replace(/[\uFFFD\p{Bidi_Control}\p{Cs}\p{Cn}]/gu, " "), 56);
  const { data } = values.roomName.safeParse(cleaned.replace(/\p{Cs}/gu, ""));
  return data !== undefined && zoneNameFor(data) !== "" ? data : undefined;
}

/** Whether a topic or a key can be shown and written exactly as it is. */
export function isShowable(text: string): boolean {
  return text !== "" && text.length <= 200 && !/[\p{C}\p{Zl}\p{Zp}\uFFFD]/u.test(text);
}

export function isUsableTopic(topic: string): boolean {
  return isShowable(topic) && values.topic.safeParse(topic).success;
}

export function wordsOf(text: string): string[] {
  return (
    anyAscii(text.replace(/\p{S}/gu, " "))
      .toLowerCase()
      .replace(/['`]/g, "")
      .match(/[a-z0-9]+/g) ?? []
  );
}

/** Returns the words of a relay's name that name its place. */
export function placeIn(name: string): string[] {
  return wordsOf(name).filter((word) => !FILLER.test(word));
}

/** Whether the text has these words in a row, with or without breaks between them. */
export function mentions(text: string, place: readonly string[]): boolean {
  const words = wordsOf(text);
  const wanted = place.join("");
  const runsFrom = (start: number): string[] =>
    words.slice(start).map((_, n) => words.slice(start, start + n + 1).join(""));
  return /[a-z]/.test(wanted) && words.some((_, start) => runsFrom(start).includes(wanted));
}

/** Whether a sensor's name ends as a floor probe's does, and not as a storey's. */
export function isInFloor(name: string | undefined): boolean {
  const words = wordsOf(name ?? "").join(" ");
  return FLOOR.test(words) && !STOREY.test(words);
}

/** Errs towards yes: it guards the boiler. */
export function mayBeBoiler(name: string): boolean {
  return [...wordsOf(name), wordsOf(name).join("")].some((word) => BOILER.test(word));
}

/** Errs towards no, as for "Boiler room light": a draft wires such a relay up as the boiler. */
export function namesBoiler(name: string): boolean {
  const last = placeIn(name).at(-1);
  return last !== undefined && BOILER.test(last);
}
