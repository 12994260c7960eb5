/** The questions that `harness house` puts to a recording. */
import type { HouseConfig } from "../../../sim-devices/index.ts";
import { UsageError } from "../../errors.ts";
import { type Period, type Probation, probationOf } from "./probation.ts";
import { readRecording } from "./recording.ts";
import { type Explanation, explainCold, type Question } from "./why-cold.ts";

export function whyCold(recordingDir: string, house: HouseConfig, room: string, question: Question): Explanation {
  const zone = house.zones.find(({ name }) => name === room);
  if (!zone) throw new UsageError(`There is no room ${room}, only ${house.zones.map(({ name }) => name).join(", ")}.`);
  return explainCold(readRecording(recordingDir), house, zone, question);
}

export function probation(recordingDir: string, house: HouseConfig, period: Period): Probation {
  return probationOf(readRecording(recordingDir), house, period);
}
