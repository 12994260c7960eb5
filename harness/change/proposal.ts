/** A draft's `proposal.yaml`: what the author tells the person, in plain words. */
import { z } from "zod";
import { FEATURE_NAME } from "../features/declaration.ts";

export const PROPOSAL_FILE = "proposal.yaml";

const words = z.string().trim().min(1, "must not be empty").max(1000, "must be at most 1000 characters");
const clauseIds = z.array(z.string().regex(/^[A-Z]+\d+$/, "must be a clause's id, such as D1")).max(20);
const listOf = <Item extends z.ZodType>(item: Item, least: number) =>
  z.array(item).min(least, `must have ${least} or more`).max(20, "must have at most 20");

const version = z.literal(1, "must be 1");
const explained = {
  version,
  summary: words,
  examples: listOf(z.strictObject({ given: words, result: words }), 1),
  openCases: listOf(z.strictObject({ case: words, choice: words }), 0),
};

export const proposalSchema = z.discriminatedUnion(
  "outcome",
  [
    z.strictObject({
      outcome: z.literal("feature"),
      ...explained,
      openCases: listOf(explained.openCases.element, 1),
      name: z.string().max(40).regex(FEATURE_NAME, "must be lower-case words joined by hyphens"),
    }),
    z.strictObject({ outcome: z.literal("settings"), ...explained }),
    z.strictObject({
      outcome: z.literal("refused"),
      version,
      summary: words,
      /** The clauses that the wish would break. It is empty if the wish is no matter for a heating controller. */
      breaks: clauseIds,
      instead: words.optional(),
    }),
  ],
  "must be feature, settings or refused",
);

export type Proposal = z.output<typeof proposalSchema>;
