/** The trips in a controller's state file (TR6), which alone shows a pause's count and end, and the boiler's trip. */
import type Docker from "dockerode";
import { z } from "zod";
import { jsonAs } from "../../json.ts";
import { runIn } from "./exec.ts";
import { CONTROLLER_PLACE } from "./layout.ts";
import { nameOf } from "./services.ts";

const READ_MS = 10_000;

const tripSchema = z.object({
  faults: z.array(z.string()),
  count: z.number(),
  until_ms: z.number().min(0).max(8.64e15),
});
const stateSchema = z.object({ trips: z.record(z.string(), tripSchema).default({}) });

export type StoredTrip = z.infer<typeof tripSchema>;
/** By `PREFIX:CHANNEL`. */
export type StoredTrips = Readonly<Record<string, StoredTrip | undefined>>;

/** Returns `undefined` for a text that is no state file. */
export function tripsIn(stateText: string): StoredTrips | undefined {
  return jsonAs(stateSchema, stateText)?.trips;
}

/** Reads the running controller's file. One that has had nothing to store has none, and so no trip. */
export async function readStoredTrips(docker: Docker): Promise<StoredTrips | undefined> {
  const file = `${CONTROLLER_PLACE.stateDir}/state.json`;
  const command = ["bash", "-c", `if [ -e ${file} ]; then cat ${file}; else echo '{}'; fi`];
  return tripsIn((await runIn(docker.getContainer(nameOf("controller")), command, { timeoutMs: READ_MS })).stdout);
}
