/** G7 to G10: what a controller may take from the state file, and what the file must hold. */
import { z } from "zod";
import { sensorKey, thermometersOf } from "../../../sim-devices/index.ts";
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { type Json, objectOf, parseObject } from "../wire.ts";
import { exactly, type Tolerance } from "./possible.ts";
import { type AcceptedReading, plausibleValues } from "./sensor.ts";
import { LONGEST_OVERRIDE_MS, MODES, type PossibleOverride, type RestoredSettings, targetValues } from "./settings.ts";
import { type Expectation, oneOf } from "./violation.ts";
import type { ZoneModel } from "./zone.ts";

const modeSchema = z.enum(MODES);
const overrideSchema = z.object({ target: z.number().min(5).max(30), until_ms: z.int() });
const readingSchema = z.object({ value: z.number().min(-30).max(50), at_ms: z.int() });
const fileSchema = z.object({
  version: z.literal(1),
  zones: z.record(
    z.string(),
    z.object({ mode: modeSchema, override: overrideSchema.nullable(), readings: z.record(z.string(), readingSchema) }),
  ),
});

/** The start bound and the reaction bound: a reading further ahead than this is in the future for any controller. */
const FUTURE_SECONDS = 6;

export interface Restored extends RestoredSettings {
  /** For each of the zone's sensors and then its floor probe, the readings that it may start with. */
  readonly readings: readonly (readonly (AcceptedReading | undefined)[])[];
}

/** G10: whether a controller has to use all of the file. */
export function isWholeFile(text: string | undefined): boolean {
  return fileSchema.safeParse(parseObject(text ?? "")).success;
}

/** What a controller that starts `now` may restore for a zone. Of a damaged file, any part may be dropped (G10). */
export function restore(text: string | undefined, zone: ZoneConfig, now: number, tolerance: Tolerance): Restored {
  const isWhole = isWholeFile(text);
  const stored = storedFor(text, zone);
  const orNone = <Value, None>(values: Value[], none: None, isSure = true): (Value | None)[] =>
    values.length > 0 && isWhole && isSure ? values : [...values, none];

  const mode = modeSchema.safeParse(stored?.mode).data;
  const override = overrideSchema.safeParse(stored?.override).data;
  const overrides = targetValues(override?.target).flatMap((target): PossibleOverride[] =>
    override && target !== null ? [{ target, untilMs: override.until_ms, isRestored: true }] : [],
  );
  return {
    modes: orNone(mode ? [mode] : [], "auto" as const),
    overrides: orNone(overrides, null, (override?.until_ms ?? 0) <= now + LONGEST_OVERRIDE_MS),
    readings: thermometersOf<SensorConfig>(zone).map((sensor) => {
      const reading = readingSchema.safeParse(objectOf(stored?.readings)?.[sensorKey(sensor)]).data;
      if (!reading || reading.at_ms > now + FUTURE_SECONDS * tolerance.secondMs + tolerance.lateMs) return [undefined];
      const at = exactly(reading.at_ms);
      const values = plausibleValues(reading.value).flatMap((value) => (value === null ? [] : [{ value, at }]));
      return orNone(values, undefined, reading.at_ms <= now);
    }),
  };
}

/** What the file must hold now. `found` is what it held at the start, which may stay until something changes. */
export function expectStateFile(
  text: string | undefined,
  found: string | undefined,
  zones: readonly ZoneModel[],
  now: number,
  tolerance: Tolerance,
): Expectation[] {
  const isUntouched = text === found;
  const problem = fileSchema.safeParse(parseObject(text ?? "")).error?.issues[0];
  const format: Expectation = {
    clauses: ["G9"],
    subject: "the state file",
    seen: problem && `${problem.path.join(".")}: ${problem.message}`,
    isMet: isUntouched || !problem,
    allowed: () => "the format of interface.md",
  };
  return [format, ...zones.flatMap((zone) => expectZone(zone, storedFor(text, zone.config), now, tolerance))];
}

function expectZone(zone: ZoneModel, stored: Json | undefined, now: number, tolerance: Tolerance): Expectation[] {
  const subject = (part: string): string => `the stored ${part} of ${zone.config.name}`;
  const override = overrideSchema.safeParse(stored?.override).data ?? null;
  const isExpired = override !== null && override.until_ms <= now;
  const kept = zone.expectOverride(["G7"], subject("override"), override);
  return [
    oneOf(["G7"], subject("mode"), modeSchema.safeParse(stored?.mode).data ?? "auto", zone.settings.mode.values),
    isExpired && !kept.isMet ? zone.expectOverride(["G7"], subject("override"), null) : kept,
    ...zone.thermometers.map((sensor): Expectation => {
      const key = sensorKey(sensor.config);
      const seen = readingSchema.safeParse(objectOf(stored?.readings)?.[key]).data;
      const matches = (reading: AcceptedReading | undefined): boolean =>
        reading && seen
          ? Math.abs(seen.value * 100 - reading.value) <= 0.51 &&
            seen.at_ms >= reading.at.earliest - tolerance.earlyMs &&
            seen.at_ms <= reading.at.latest + tolerance.lateMs
          : reading === undefined && (seen === undefined || seen.at_ms > now);
      const described = (reading: AcceptedReading | undefined): string =>
        reading ? JSON.stringify({ value: reading.value / 100, at_ms: Math.round(reading.at.latest) }) : "nothing";
      return {
        clauses: ["G8", ...(sensor === zone.floor ? ["FL1"] : []), ...sensor.clauses],
        subject: subject(`reading ${key}`),
        seen,
        isMet: sensor.stored.values.some(matches),
        allowed: () => sensor.stored.values.map(described).join(" or "),
      };
    }),
  ];
}

function storedFor(text: string | undefined, zone: ZoneConfig): Json | undefined {
  const file = parseObject(text ?? "");
  return file?.version === 1 ? objectOf(objectOf(file.zones)?.[zone.name]) : undefined;
}
