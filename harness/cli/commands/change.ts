import type { Draft } from "../../change/draft.ts";
import { createChange, findChange } from "../../change/records.ts";
import { costSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { modelApplies } from "../../grade/suite.ts";
import { loadHouse } from "../../house-config/house-file.ts";
import type { ChangeState } from "../../ledger/changes.ts";
import { capOf } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { REFERENCE } from "../../ledger/reference.ts";
import { decodeText, dollars } from "../../text.ts";
import { readUserFile } from "../../yaml-file.ts";
import { chooseBase } from "../change/base.ts";
import { resultOf } from "../change/result.ts";
import { type Reply, travel } from "../change/road.ts";
import { Workshop } from "../change/workshop.ts";
import type { CliResult } from "../command.ts";
import { ask } from "../consent.ts";
import type { Context } from "../context.ts";
import { sayEstimate } from "../estimate.ts";
import { numberFlag } from "../flags.ts";
import { sourceToBuildOn } from "../starting-point.ts";
import { draftText, objectionText } from "../views/draft.ts";
import { paragraphs } from "../views/layout.ts";
import { daysSchema } from "./soak.ts";

const MAX_CHARACTERS = 4000;

interface Input {
  readonly wish?: string;
  readonly file?: string;
  readonly from?: string;
  readonly maxCost?: string;
  readonly resume?: string;
  readonly agree?: string;
  readonly answer?: string;
  readonly days?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  checkCombination(input);
  const answer = input.answer === undefined ? undefined : wordsOf(input.answer, "The answer");
  const days = numberFlag("--days", input.days, daysSchema) ?? 3;
  const maxCostUsd = numberFlag("--max-cost", input.maxCost, costSchema);
  const config = await context.config();
  if (!modelApplies(config)) {
    throw new UsageError(
      "A change needs the bundled spec, whose model keeps a new feature from weakening it, and this project has a spec or " +
        "checks of its own. Edit those, and run `harness build --from BUILD`.",
    );
  }

  const resumed = input.resume === undefined ? undefined : await findChange(context.builds, input.resume);
  const capUsd = maxCostUsd ?? (resumed && capOf(await resumed.entries())) ?? config.limits.build.usd;
  const workshop = new Workshop(context, { config, capUsd, soak: { days } });
  const ledger = resumed ?? (await begin(workshop, wishOf(input), input.from));
  const person = {
    agree: input.agree,
    answer,
    ask: process.stdin.isTTY ? (state: ChangeState, draft: Draft) => askAtTerminal(context, state, draft) : undefined,
  };
  return resultOf(context, ledger, await travel(workshop, ledger, person));
}

/** Checks all that can be checked for nothing, says what the change may cost, and creates its record. */
export async function begin(workshop: Workshop, wish: string, from?: string): Promise<Ledger> {
  const { context, project, choices } = workshop;
  const { builds, say } = context;
  const house = loadHouse(project.house);
  const access = await workshop.access();
  const found = from === undefined ? await chooseBase(builds, house.config.features) : undefined;
  const base = found?.ledger ?? (await builds.find(from ?? REFERENCE, { adopt: true }));
  await sourceToBuildOn(base, from ?? base.id);
  const loop = await workshop.coreLoop();

  const why = found?.why ?? "as no build is deployed or accepted";
  const models = [...new Set(Object.values(access).map(({ model }) => model))].join(" and ");
  const isFree = [...Object.values(access), await context.reader()].every((each) => !each || each.scripted);
  const scripted = isFree ? " The model is scripted, so nothing is spent." : "";
  say(`The change starts from ${base.id}${from === undefined ? `, ${why}` : ""}.`);
  say(`It uses ${models}. The cap is ${dollars(choices.capUsd)} for all of it; --max-cost changes it.${scripted}`);
  await sayEstimate(context, access, { kind: "change", untilAccepted: true, capUsd: choices.capUsd });
  const ledger = await createChange(builds, { wish, base: base.id, houseText: house.text }, loop);
  say(`${ledger.id}  New change. If it is cut short: harness change --resume ${ledger.id}`);
  return ledger;
}

function checkCombination(input: Input): void {
  const given = (...names: (keyof Input)[]): (keyof Input)[] => names.filter((name) => input[name] !== undefined);
  const [reply, second] = given("agree", "answer");
  if (given("wish", "file", "resume").length !== 1) {
    throw new UsageError(
      'Give one of these: the wish in quotes, --file with the wish in it, or --resume. For example: harness change "…"',
    );
  }
  if (reply && input.resume === undefined)
    throw new UsageError(`--${reply} needs --resume, to say which change is meant.`);
  if (second) throw new UsageError("Give --agree or --answer, not both: an answer leads to a new draft.");
  if (input.resume !== undefined && input.from !== undefined)
    throw new UsageError("--resume continues a change as it began, so it takes no --from.");
}

function wishOf({ wish = "", file }: Input): string {
  return file === undefined ? wordsOf(wish, "The wish") : wordsOf(decodeText(readUserFile(file), file), file);
}

function wordsOf(text: string, name: string): string {
  const words = text.trim();
  if (words === "") throw new UsageError(`${name} is empty. Say what the heating should do.`);
  if (words.length > MAX_CHARACTERS)
    throw new UsageError(`${name} has more than ${MAX_CHARACTERS} characters. Shorten it.`);
  return words;
}

/** An answer costs money, so a word or two, such as "no" or "not now", is not taken for one. */
async function askAtTerminal({ say, signal }: Context, state: ChangeState, draft: Draft): Promise<Reply> {
  say(`\n${paragraphs(draftText(state, draft), objectionText(state))}\n`);
  const line = await ask("Type yes to agree, a sentence to have it changed, or nothing to decide later: ", signal);
  if (line.toLowerCase() === "yes") return { agrees: "prompt" };
  return line.split(/\s+/).length >= 3 ? { answer: wordsOf(line, "The answer") } : undefined;
}
