/** What the watcher listens to, and how much of it is kept. */
import { relaysOf } from "../../sim-devices/index.ts";
import { type HouseConfig, thermometersIn } from "../house-config/resolve.ts";
import type { RecordedMessage } from "../judge/entries.ts";
import { parseObject, requestIn } from "../judge/wire.ts";

const LARGEST_PAYLOAD_BYTES = 16 * 2 ** 10;
const HEATING_METHODS =
  /^(Switch\.(Set|Toggle)|(Switch|Temperature|Shelly|BTHomeSensor)\.GetStatus|BTHomeDevice\.GetKnownObjects)$/i;
const SHELLY_TOPICS = ["online", "rpc", "events/rpc", "status/+", "command/+"];

/** Returns the filters for the config's own topics. A house's broker carries much else, which is private. */
export function filtersFor(house: HouseConfig): string[] {
  const { baseTopic, zones, boiler } = house;
  const relays = [...zones, ...(boiler ? [boiler] : [])].flatMap(relaysOf);
  const shellys = [...relays, ...thermometersIn(house).filter((sensor) => sensor.kind !== "plain")];
  const filters = [
    ...shellys.flatMap(({ shelly }) => SHELLY_TOPICS.map((topic) => `${shelly}/${topic}`)),
    ...plainTopicsOf(house),
  ];
  // Some brokers deliver a message once for each filter that it matches.
  return [`${baseTopic}/#`, ...new Set(filters.filter((filter) => !filter.startsWith(`${baseTopic}/`)))];
}

/** Returns the topics of the plain sensors and floor probes, the windows and the inputs. */
export function plainTopicsOf(house: HouseConfig): string[] {
  const sensors = thermometersIn(house).filter((sensor) => sensor.kind === "plain");
  return [...sensors, ...house.zones.flatMap(({ windows }) => windows), ...house.inputs].map(({ topic }) => topic);
}

/**
 * Returns the part of a message that may be recorded, if any. Requests that are not about heating, such as
 * `Mqtt.SetConfig`, can carry passwords, and so can the `auth` of any request.
 */
export function recordable(message: RecordedMessage): RecordedMessage | undefined {
  const request = requestIn(message.topic, message.payload);
  if (request && !HEATING_METHODS.test(request.method)) return undefined;
  const bytes = Buffer.byteLength(message.payload);
  if (bytes > LARGEST_PAYLOAD_BYTES) return { ...message, payload: "", omittedBytes: bytes };
  const frame = request && parseObject(message.payload);
  return frame?.auth === undefined ? message : { ...message, payload: JSON.stringify({ ...frame, auth: undefined }) };
}
