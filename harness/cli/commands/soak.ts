import { randomInt } from "node:crypto";
import { z } from "zod";
import { modelApplies } from "../../grade/suite.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { houseFileOf, loadHouse } from "../../house-config/house-file.ts";
import type { SoakOutcome } from "../../ledger/house-events.ts";
import { soak } from "../../soak/soak.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { soakText } from "../views/soak.ts";

interface Input {
  readonly build: string;
  readonly days?: string;
  readonly seed?: string;
}

const EXIT_CODES: Record<SoakOutcome, ExitCode> = { passed: EXIT.yes, failed: EXIT.no, undecided: EXIT.noAnswer };
export const daysSchema = z
  .number()
  .min(0.05, "must be 0.05 or more, for the rooms to be heated")
  .max(30, "must be at most 30");
const seedSchema = z
  .int()
  .min(0, "must be 0 or more")
  .max(2 ** 31, `must be at most ${2 ** 31}`);

export async function run(context: Context, input: Input): Promise<CliResult> {
  const days = numberFlag("--days", input.days, daysSchema) ?? 3;
  const seed = numberFlag("--seed", input.seed, seedSchema) ?? randomInt(2 ** 31);
  const config = await context.config();
  const settings = config.house;
  const name = settings.config ?? "the bundled house";
  const house = { ...(settings.config === undefined ? houseFileOf(FIVE_ROOM_HOUSE, name) : loadHouse(settings)), name };
  const ledger = await context.builds.find(input.build, { adopt: true });
  context.say(`The house is ${settings.config ?? "the bundled one, since there is no house.yaml"}.`);

  const { progress, signal } = context;
  const reader = () => context.reader();
  const isModelled = modelApplies(config);
  const event = await soak(ledger, {
    ...context.docker,
    reader,
    house,
    project: config,
    isModelled,
    days,
    seed,
    progress,
    signal,
  });
  const { type: _type, ...figures } = event;
  return {
    exitCode: EXIT_CODES[event.outcome],
    json: { build: ledger.id, ...figures },
    text: soakText(ledger.id, event),
  };
}
