/** Judges whether a `bthome` id is a temperature that its gateway still hears. */
import type { SensorConfig } from "../../house-config/resolve.ts";
import { roundedDuration } from "../../judge/format.ts";
import { objectOf } from "../../judge/wire.ts";
import { type BluetoothSensor, bluetoothSensorsIn } from "./bluetooth.ts";
import { failed, judgeReading, type ProbeOutcome, shown, whyNoResult } from "./house-probe.ts";
import type { Survey } from "./survey.ts";

/** A BLU H&T broadcasts once a minute, so a longer silence is no accident of reception. */
const LONGEST_SILENCE_MS = 10 * 60_000;
const OBJECT_NAMES = new Map<unknown, string>([
  [1, "a battery's charge"],
  [46, "a humidity"],
]);

export function judgeBluetooth(
  { shelly, bthome, staleAfterMs }: Extract<SensorConfig, { kind: "bthome" }>,
  { replyTo, heard, atMs }: Survey,
): ProbeOutcome {
  const reply = replyTo("Shelly.GetComponents", { shelly });
  if (!reply) return failed(whyNoResult(shelly, reply, heard));
  if (!reply.result) return failed(`It answers "${reply.error}". A gateway is a Pro, or a Shelly of Gen3 or later.`);
  const sensors = bluetoothSensorsIn(reply.result);
  const sensor = sensors.find(({ id }) => id === bthome);
  if (!sensor) return failed(`The gateway has no such sensor. ${advice(sensors)}`);
  if (!sensor.isTemperature) {
    const what = OBJECT_NAMES.get(sensor.objectId) ?? `BTHome object ${shown(sensor.objectId)}`;
    const siblings = sensors.filter(({ address, isTemperature }) => isTemperature && address === sensor.address);
    return failed(`It is ${what}, and no temperature. ${advice(siblings.length > 0 ? siblings : sensors)}`);
  }

  const look = "Check its battery and its range.";
  if (sensor.broadcastAtMs === undefined) return failed(`Its device has not broadcast to this gateway. ${look}`);
  const seconds = objectOf(replyTo("Shelly.GetStatus", { shelly })?.result?.sys)?.unixtime;
  const silentMs = (typeof seconds === "number" ? seconds * 1000 : atMs) - sensor.broadcastAtMs;
  if (silentMs > Math.min(staleAfterMs, LONGEST_SILENCE_MS))
    return failed(`Its device has not broadcast for ${roundedDuration(silentMs)}, so its value is old. ${look}`);
  return typeof sensor.value === "number" ? judgeReading("reads", sensor.value) : failed(`It has no value. ${look}`);
}

function advice(sensors: readonly BluetoothSensor[]): string {
  const choices = sensors
    .filter(({ isTemperature }) => isTemperature)
    .map(({ id, names, value }) => {
      const facts = [names.find(Boolean), typeof value === "number" && `${value} °C`].filter(Boolean).map(shown);
      return `bthome: ${id}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
    });
  return choices.length > 0
    ? `Did you mean ${choices.join(" or ")}?`
    : "It has no temperature at all. Add the device and its temperature in the gateway's web page.";
}
