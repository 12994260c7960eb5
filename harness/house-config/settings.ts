import { z } from "zod";
import type { Login } from "../../sim-devices/index.ts";
import { UsageError } from "../errors.ts";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { DEFAULT_ALERT_AFTER_MS, destinationSchema, httpUrl, variable } from "./alerts.ts";
import { duration, list } from "./values.ts";

/** The environment variables from which a controller, and the watcher, read the broker's login. */
export const LOGIN_VARIABLES = { username: "HEATING_MQTT_USERNAME", password: "HEATING_MQTT_PASSWORD" } as const;

/** The `house:` section of `harness.yaml`. */
export const houseSchema = z
  .strictObject({
    config: z
      .string()
      .min(1)
      .optional()
      .describe("Your house's controller config, relative to this file. Default: house.yaml, if it is there."),
    engine: z
      .string()
      .regex(/^(local|ssh:\/\/\S+|unix:\/\/\/.+)$/, "must be local, ssh://[USER@]HOST[:PORT] or unix:///PATH")
      .default("local")
      .describe("The house machine's Docker engine: local, ssh://[USER@]HOST[:PORT][/SOCKET] or unix:///PATH."),
    usernameEnv: variable.default(LOGIN_VARIABLES.username).describe("The variable with the broker's user name."),
    passwordEnv: variable.default(LOGIN_VARIABLES.password).describe("The variable with the broker's password."),
    alerts: list(z.array(destinationSchema))
      .default([])
      .describe("Where alerts go: each incident, a daily reminder of it, and its end."),
    alertAfter: duration("2s", "24h")
      .default(`${DEFAULT_ALERT_AFTER_MS / 60_000}m`)
      .describe("How long trouble lasts before it is an incident, from 2s to 24h."),
    heartbeat: httpUrl.optional().describe("Gets a GET at least once a minute, but only while all is well."),
    webhook: httpUrl.optional().describe("Gets one POST for each new incident, and no reminder or end."),
    recordingMiB: z
      .int()
      .min(1, "must be 1 or more")
      .max(4096, "must be at most 4096")
      .default(256)
      .describe("The most that the watcher's recording may take. The oldest part goes first."),
    healthSeconds: z
      .number()
      .min(5, "must be 5 or more")
      .max(3600, "must be at most an hour")
      .default(90)
      .describe("How long a new controller has to become healthy before the previous one is put back."),
    memoryMiB: z.int().min(128, "must be 128 or more").default(512).describe("The controller's memory limit."),
  })
  .prefault({})
  .describe("The real house.");

/** The `house:` section once `loadConfig` has read it, which makes `config` an absolute path. */
export type HouseSettings = z.output<typeof houseSchema> & {
  /** The features in the project's own folder, whose keys the house may use. */
  readonly ownFeatures?: readonly FeatureDeclaration[];
};

/** Returns the broker's login, if the environment has one. Throws a `UsageError` if it has only half of one. */
export function loginOf({ usernameEnv, passwordEnv }: HouseSettings, env: NodeJS.ProcessEnv): Login | undefined {
  const [username, password] = [env[usernameEnv], env[passwordEnv]];
  if (username && password) return { username, password };
  if (!username && !password) return undefined;
  const [set, missing] = username ? [usernameEnv, passwordEnv] : [passwordEnv, usernameEnv];
  throw new UsageError(`${set} is set and ${missing} is not. The broker's login needs both.`);
}
