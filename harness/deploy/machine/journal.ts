/** What the house machine itself knows of its releases, so that any harness that reaches it finds the same. */
import { z } from "zod";
import { EnvironmentFault } from "../../errors.ts";
import { declarationSchema } from "../../features/declaration.ts";
import { type HouseFile, houseFileOf } from "../../house-config/house-file.ts";
import { recipeSchema } from "../../recipe/recipe.ts";
import { type HelperContainer, withHelperContainer } from "./helper-container.ts";
import { hasVolume, type Machine, PREFIX } from "./machine.ts";

export const JOURNAL_VOLUME = `${PREFIX}-journal`;
const FILE = "/journal/journal.json";

const id = z.string().regex(/^\w[\w-]*$/);

/** One attempt to run one approved build with one house config. */
const releaseSchema = z.object({
  id,
  action: z.enum(["deploy", "rollback"]),
  build: z.string().regex(/^[^./][^/]*$/),
  approval: z.string(),
  /** Image ids: the installed build, and the toolchain for the companion and the watcher. */
  image: z.string(),
  tools: z.string(),
  recipe: recipeSchema,
  house: z.object({
    text: z.string(),
    ca: z.string().optional(),
    ownFeatures: z.array(declarationSchema).readonly().optional(),
  }),
  /** The features that the build was approved for. A release without the key has none. */
  features: z.array(z.string()).readonly().optional(),
  memoryMiB: z.number(),
  healthSeconds: z.number(),
  /** When the switch to it began, by the machine's clock. */
  sinceMs: z.number(),
  /** Set if it only changed the targets of the release before it, whose probation goes on. */
  probationSinceMs: z.number().optional(),
  replaces: z.object({ id, build: z.string() }).optional(),
});

/** A retained message that no running controller keeps up to date. `broker` is its URL. */
const leftoverSchema = z.object({ broker: z.string(), topic: z.string() });

const journalSchema = z.object({
  version: z.literal(1),
  /** The last release that was seen healthy. */
  current: releaseSchema.optional(),
  /** The release that `rollback` returns to. */
  previous: releaseSchema.optional(),
  /** Set from before the old controller is stopped until one of the two is settled on. */
  pending: releaseSchema.optional(),
  /** The last switch, if it was undone. */
  failed: z.object({ release: releaseSchema, reason: z.string() }).optional(),
  /** What earlier releases left retained, until it has been cleared. */
  leftovers: z.array(leftoverSchema).optional(),
});

export type Release = z.infer<typeof releaseSchema>;
export type Leftover = z.infer<typeof leftoverSchema>;
export type HouseJournal = z.infer<typeof journalSchema>;

const EMPTY_JOURNAL: HouseJournal = { version: 1 };

export function houseOf({ id, house }: Release): HouseFile {
  return houseFileOf(house, `the house config of release ${id}`);
}

/** Returns when the release's 72-hour count began. */
export function probationStartOf({ probationSinceMs, sinceMs }: Release): number {
  return probationSinceMs ?? sinceMs;
}

/**
 * Returns the journal with `release` as current. Deploying the same approval again, as for a new password, keeps the
 * previous release as it was.
 */
export function afterSuccess({ current, previous }: HouseJournal, release: Release): HouseJournal {
  return { version: 1, current: release, previous: current?.approval === release.approval ? previous : current };
}

export function afterFailure({ current, previous }: HouseJournal, release: Release, reason: string): HouseJournal {
  return { version: 1, current, previous, failed: { release, reason } };
}

/** Reads the journal without taking the lock. */
export async function peekJournal(machine: Machine | undefined): Promise<HouseJournal> {
  if (!machine || !(await hasVolume(machine.docker, JOURNAL_VOLUME))) return EMPTY_JOURNAL;
  return withHelperContainer(machine, { volumes: [`${JOURNAL_VOLUME}:/journal:ro`] }, readJournal);
}

export async function readJournal(helper: HelperContainer): Promise<HouseJournal> {
  const text = await helper.run(
    `if [ -e ${FILE} ]; then cat ${FILE}; else echo '${JSON.stringify(EMPTY_JOURNAL)}'; fi`,
  );
  try {
    return journalSchema.parse(JSON.parse(text));
  } catch (error) {
    const message = `The volume ${JOURNAL_VOLUME} on the house machine is damaged, or needs a newer harness.`;
    throw new EnvironmentFault(message, { cause: error });
  }
}

/** Replaces the journal atomically, even if the connection or the power is cut. */
export async function writeJournal(helper: HelperContainer, journal: HouseJournal): Promise<void> {
  const bytes = Buffer.from(JSON.stringify(journal));
  const script = `cat > ${FILE}.new
    [ "$(stat -c %s ${FILE}.new)" = ${bytes.length} ]
    sync ${FILE}.new; mv ${FILE}.new ${FILE}; sync /journal`;
  await helper.run(script, bytes);
}
