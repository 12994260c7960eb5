import type Docker from "dockerode";
import { z } from "zod";
import { EnvironmentFault } from "../../errors.ts";
import { withoutSecrets } from "../../ledger/secrets.ts";
import { scriptFor } from "../../recipe/recipe.ts";
import { statusCodeOf } from "../../sandbox/engine/engine.ts";
import { oneLine } from "../../text.ts";
import { type ExecOutput, runIn } from "./exec.ts";
import type { Release } from "./journal.ts";
import { CONFIG_PATH } from "./layout.ts";
import { nameOf } from "./services.ts";

const STATUS_SECONDS = 20;

const word = z.string().max(64);
const relayStatus = z.object({ relay: word, faults: z.array(word).max(32) });

export const zoneStatusSchema = relayStatus.extend({
  name: word,
  temperature: z.number().nullable(),
  target: z.number(),
  heating: z.boolean(),
  reason: word,
  mode: word,
  override: z.object({ target: z.number(), until_ms: z.number() }).nullable(),
  // A build without the features may have fields of its own by these names.
  floor_temperature: z.number().nullable().optional().catch(undefined),
  relays: z
    .array(relayStatus.extend({ shelly: z.string(), channel: z.number() }))
    .max(8)
    .optional()
    .catch(undefined),
});

const statusSchema = z.object({ zones: z.array(zoneStatusSchema), boiler: relayStatus.nullable() });

export type ReportedZone = z.infer<typeof zoneStatusSchema>;
export type StatusDocument = z.infer<typeof statusSchema>;
export type StatusAnswer = { readonly status: StatusDocument } | { readonly problem: string };

/** Runs the build's Status commands beside the controller, where they can read the `secrets`. */
export async function askStatus(
  docker: Docker,
  { recipe }: Release,
  secrets: readonly (string | undefined)[],
): Promise<StatusAnswer> {
  const command = ["timeout", "-s", "KILL", `${STATUS_SECONDS}`, "bash", "-c", scriptFor(recipe.status, CONFIG_PATH)];
  try {
    const controller = docker.getContainer(nameOf("controller"));
    const output = await runIn(controller, command, { timeoutMs: (STATUS_SECONDS + 5) * 1000 });
    return readStatus({ ...output, stderr: withoutSecrets(output.stderr, secrets) });
  } catch (error) {
    // A status code means that the engine answered, so it is the container that is missing.
    if (!(error instanceof EnvironmentFault) || statusCodeOf(error.cause) === undefined) throw error;
    return { problem: "The controller is not running." };
  }
}

export function readStatus({ exitCode, stdout, stderr }: ExecOutput): StatusAnswer {
  if (exitCode === undefined) return { problem: "Its Status command did not end." };
  if (exitCode !== 0)
    return { problem: `Its Status command failed (exit code ${exitCode}). ${oneLine(stderr, 200)}`.trim() };
  try {
    return { status: statusSchema.parse(JSON.parse(stdout)) };
  } catch {
    return { problem: "Its Status command printed no status document." };
  }
}
