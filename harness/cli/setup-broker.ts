/** How `house discover` and `house identify` find and reach the broker, when there may be no valid house config yet. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import type { RelayRef } from "../../sim-devices/index.ts";
import { brokerAdvice } from "../deploy/diagnostics/examine.ts";
import { type BrokerConnection, BrokerFault, withBroker, withBrokerFromHere } from "../deploy/machine/broker.ts";
import { findMachine } from "../deploy/machine/machine.ts";
import { EnvironmentFault, UsageError } from "../errors.ts";
import { houseKeys } from "../house-config/schema.ts";
import { loginOf } from "../house-config/settings.ts";
import * as values from "../house-config/values.ts";
import { objectOf } from "../judge/wire.ts";
import { ensureToolchain } from "../sandbox/image/toolchain.ts";
import { decodeText } from "../text.ts";
import { readUserFile, readYamlFile } from "../yaml-file.ts";
import type { Context } from "./context.ts";
import { houseEngine } from "./house-access.ts";
import { LOCAL_BROKER } from "./usage/house-setup.ts";

/** The sections that matter here. The rooms may still be unfinished. */
const startedSchema = z.object({
  broker: houseKeys.broker.optional(),
  boiler: houseKeys.boiler,
  zones: z.unknown().optional(),
});
const invertedRelay = z.object({
  shelly: z.coerce.string(),
  channel: values.channel,
  inverted: values.flag.pipe(z.literal(true)),
});

export interface BrokerFlags {
  readonly broker?: string;
  readonly caFile?: string;
}

export interface HouseSoFar {
  readonly url: string;
  /** An absolute path. */
  readonly caFile?: string;
  readonly boiler?: RelayRef;
  readonly inverted: readonly RelayRef[];
}

/** Reads the flags, and the house config if there is one. */
export async function houseSoFar(context: Context, flags: BrokerFlags): Promise<HouseSoFar> {
  const typed = values.brokerUrl.optional().safeParse(flags.broker);
  // The address is not repeated, because it may hold a password.
  if (typed.error) throw new UsageError(`--broker ${typed.error.issues[0]?.message}. ${await loginAdvice(context)}`);
  const path = (await context.config()).house.config;
  const { broker, boiler, zones } = path && existsSync(path) ? readYamlFile(startedSchema, path) : {};
  const url = typed.data ?? broker?.url ?? LOCAL_BROKER;
  const ownCa = path && url === broker?.url && broker.ca_file ? resolve(dirname(path), broker.ca_file) : undefined;
  const relays = [zones].flat().flatMap((zone) => objectOf(zone)?.relay);
  const inverted = relays.flatMap((relay) => invertedRelay.safeParse(relay).data ?? []);
  return { url, caFile: flags.caFile === undefined ? ownCa : resolve(flags.caFile), boiler: boiler?.relay, inverted };
}

/** An address is always as the house machine sees it. If that is this computer, no engine is needed. */
export async function withSetupBroker<T>(
  context: Context,
  { url, caFile }: HouseSoFar,
  work: (broker: BrokerConnection) => Promise<T>,
): Promise<T> {
  const { house } = await context.config();
  const login = loginOf(house, process.env);
  const ca = caFile && decodeText(readUserFile(caFile), caFile);
  try {
    if (house.engine === "local") return await withBrokerFromHere({ url, ca }, login, work);
    const engine = await houseEngine(context);
    const { docker } = engine;
    const machine = (await findMachine(engine)) ?? { docker, tools: (await ensureToolchain(engine, context.say)).id };
    return await withBroker(machine, { config: { broker: { url } }, ca }, login, work);
  } catch (error) {
    if (!(error instanceof BrokerFault)) throw error;
    const advice = brokerAdvice(error) ?? "Check that the broker runs, and give its address with --broker.";
    throw new EnvironmentFault(`${error.message}. ${advice}`, { cause: error });
  }
}

async function loginAdvice(context: Context): Promise<string> {
  const { usernameEnv, passwordEnv } = (await context.config()).house;
  return `A login goes in ${usernameEnv} and ${passwordEnv}.`;
}
