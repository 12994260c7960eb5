import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { HOUSE_FILE } from "../../config.ts";
import { draftText } from "../../deploy/discovery/draft.ts";
import { inventoryOf } from "../../deploy/discovery/inventory.ts";
import { listenToHouse } from "../../deploy/discovery/listen.ts";
import { planHouse } from "../../deploy/discovery/rooms.ts";
import { codeOf, UsageError } from "../../errors.ts";
import * as values from "../../house-config/values.ts";
import { duration } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { durationFlag } from "../duration-flag.ts";
import { requireFileName } from "../flags.ts";
import { type BrokerFlags, houseSoFar, withSetupBroker } from "../setup-broker.ts";
import { discoveredText, nothingFoundText } from "../views/house-discover.ts";

interface Input extends BrokerFlags {
  readonly out?: string;
  readonly listen?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const listenMs = durationFlag("--listen", input.listen ?? "10s", ["1s", "24h"]);
  const file = input.out === undefined ? join(context.dir, HOUSE_FILE) : resolve(input.out);
  requireFileName("--out", input.out ?? file);
  if (lstatSync(file, { throwIfNoEntry: false })) throw taken(file);
  const house = await houseSoFar(context, input);
  const { url, caFile } = house;

  const heard = await withSetupBroker(context, house, (broker) => {
    context.say(`Listening to ${url} for ${duration(listenMs / 1000)}. Press a battery sensor's button to wake it.`);
    return listenToHouse(broker, listenMs, context.signal);
  });
  const found = inventoryOf(heard);
  const plan = planHouse(found);
  const json = { broker: url, ...found, boiler: plan.boiler?.relay ?? null, rooms: plan.rooms };
  if (found.relays.length + found.sensors.length === 0)
    return { exitCode: EXIT.no, json: { file: null, ...json }, text: nothingFoundText(url, found) };

  const broker = { url, ca_file: caFile && relative(dirname(file), caFile) };
  writeNew(file, draftText(plan, found.unusable, { broker, timezone: localTimezone() }));
  const isInUse = file === ((await context.config()).house.config ?? join(context.dir, HOUSE_FILE));
  const text = discoveredText(plan, found.unusable, { file, isInUse });
  return { exitCode: EXIT.yes, json: { file, ...json }, text };
}

function writeNew(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    throw codeOf(error) === "EEXIST" ? taken(file) : error;
  }
}

function taken(file: string): UsageError {
  return new UsageError(`${file} already exists, so nothing was written. Name another file with --out.`);
}

function localTimezone(): string {
  return values.timezone.safeParse(Intl.DateTimeFormat().resolvedOptions().timeZone).data ?? "UTC";
}
