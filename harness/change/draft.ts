/** Reads a draft, and holds it to the bounds of a project's own feature. The same rules bind the author and the person. */
import { join } from "node:path";
import { changesOf, type FeatureDeclaration, type KeyDeclaration } from "../features/declaration.ts";
import { SPEC_FILE } from "../features/files.ts";
import { FEATURE_FILE, type Feature, RESERVED_NAMES } from "../features/folders.ts";
import { hasReference, REFERENCE_FILE, referenceFileSchema } from "../features/reference.ts";
import { parseDuration } from "../house-config/duration.ts";
import { type HouseFile, houseFileOf, knownFeatures } from "../house-config/house-file.ts";
import { parseHouse } from "../house-config/parse.ts";
import { houseWarnings } from "../house-config/warnings.ts";
import type { ChangeOutline } from "../ledger/change-events.ts";
import type { Digest } from "../ledger/events.ts";
import { fileIn, type Tree, treeDigest, treeOf } from "../ledger/tree.ts";
import { type Clause, readClauses } from "../spec/clauses.ts";
import { decodeText } from "../text.ts";
import { parseYaml, readUserFile, readYamlFile } from "../yaml-file.ts";
import { forbiddenEdits, safetyEdits } from "./house-edit.ts";
import type { Project } from "./options.ts";
import { PROPOSAL_FILE, type Proposal, proposalSchema } from "./proposal.ts";
import { filesIn, otherFeatures, withStaged } from "./staging.ts";
import { reading, requireSound, Unsound } from "./unsound.ts";

export const HOUSE_COPY = "house.yaml";
const FEATURE_FILES = [FEATURE_FILE, SPEC_FILE];
export const DRAFT_FILES: readonly string[] = [PROPOSAL_FILE, HOUSE_COPY, ...FEATURE_FILES];

/** Keys in other places would belong to a sensor, a window or a relay, whose rules are closed. */
const OPEN_PLACES = ["house", "setting", "zone"];
const MAX_SPEC_CHARACTERS = 20_000;
const MIN_SAMPLE_GAP_MS = 60_000;

export interface DraftedFeature {
  readonly declaration: FeatureDeclaration;
  readonly clauses: readonly Clause[];
  /** Its keys and clauses. */
  readonly files: Tree;
  /** The project's feature of the same name, which it replaces. */
  readonly amends: Feature | undefined;
}

export interface Draft {
  readonly files: Tree;
  readonly proposal: Proposal;
  readonly feature: DraftedFeature | undefined;
  /** The house config's text when the change began, and as the draft has it. */
  readonly houseBefore: string;
  readonly houseAfter: string;
  readonly warnings: readonly string[];
  readonly outline: ChangeOutline;
}

/** Throws an `Unsound` that lists what is wrong. Files that are no part of a draft are ignored. */
export async function readDraft(tree: Tree, houseBefore: string, project: Project): Promise<Draft> {
  const proposal = await reading(() => parseYaml(proposalSchema, textIn(tree, PROPOSAL_FILE), PROPOSAL_FILE));
  const files = filesIn(tree, (path) => DRAFT_FILES.includes(path));
  if (proposal.outcome === "refused") {
    const known = await clauseIdsOf(project, project.features);
    const unknown = proposal.breaks.filter((id) => !known.includes(id));
    requireSound(unknown.map((id) => `${PROPOSAL_FILE}: breaks: the specification has no clause ${id}.`));
    const outline = { outcome: proposal.outcome, clauses: [], touches: proposal.breaks, features: [] };
    return { files, proposal, feature: undefined, houseBefore, houseAfter: houseBefore, warnings: [], outline };
  }

  const feature = proposal.outcome === "feature" ? await readDraftedFeature(files, proposal, project) : undefined;
  const own = ownDeclarations(project, feature);
  const houseAfter = await reading(() => textIn(tree, HOUSE_COPY));
  const after = await reading(() => parseHouse(houseAfter, HOUSE_COPY, knownFeatures(own), { portable: true }).config);
  const before = await reading(() => houseFileOf({ text: houseBefore, ownFeatures: own }, "the house as it runs now"));
  const name = feature?.declaration.name;
  requireSound([
    ...forbiddenEdits(before.config, after).map((problem) => `${HOUSE_COPY}: ${problem}`),
    name !== undefined &&
      !after.features.includes(name) &&
      `${HOUSE_COPY} sets no key of ${name} to anything but its default, so the house would not change.`,
    name === undefined && houseAfter === houseBefore && `${HOUSE_COPY} is as it was, so the house would not change.`,
  ]);
  const outline: ChangeOutline = {
    outcome: proposal.outcome,
    feature: feature && { name: feature.declaration.name, digest: treeDigest(feature.files) },
    replaces: feature?.amends && keysAndClausesDigest(feature.amends),
    clauses: (feature?.clauses ?? []).map(({ id, title }) => ({ id, title })),
    touches: feature ? changesOf(feature.declaration) : [],
    features: after.features,
  };
  const earlier = houseWarnings(before.config);
  const warnings = [
    ...safetyEdits(before.config, after),
    ...houseWarnings(after).filter((warning) => !earlier.includes(warning)),
    ...(feature?.amends ? buildingOn(feature.amends, project) : []),
  ];
  return { files, proposal, feature, houseBefore, houseAfter, warnings, outline };
}

/** Reads a house config with the draft's feature in place of any namesake, and with the certificates of `present`. */
export function houseWith(text: string, { feature }: Draft, project: Project, present: HouseFile): HouseFile {
  return houseFileOf({ text, ca: present.ca, ownFeatures: ownDeclarations(project, feature) }, HOUSE_COPY);
}

export function textIn(tree: Tree, path: string): string {
  const content = fileIn(tree, path);
  if (content === undefined) throw new Unsound([`There is no ${path}.`]);
  return decodeText(content, path);
}

/** Warns of each feature whose edits of the reference come after those of the amended one. */
function buildingOn({ declaration: { name } }: Feature, { features }: Project): string[] {
  return features
    .filter((each) => each.declaration.isOwn && hasReference(each))
    .filter(({ folder }) => readYamlFile(referenceFileSchema, join(folder, REFERENCE_FILE)).after.includes(name))
    .map(
      ({ declaration }) =>
        `Your feature ${declaration.name} builds on ${name}, and the checker does not see its ${REFERENCE_FILE}. ` +
        "If those edits no longer fit, the proof fails after the checker is paid. A feature with a new name avoids that.",
    );
}

function keysAndClausesDigest({ folder }: Feature): Digest {
  return treeDigest(treeOf(Object.fromEntries(FEATURE_FILES.map((file) => [file, readUserFile(join(folder, file))]))));
}

function ownDeclarations({ features }: Project, feature: DraftedFeature | undefined): FeatureDeclaration[] {
  const others = otherFeatures(features, feature?.declaration.name ?? "").map(({ declaration }) => declaration);
  const all = [...others.filter(({ isOwn }) => isOwn), ...(feature ? [feature.declaration] : [])];
  // A project lists its features by name, and a house's digest depends on their order.
  return all.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function readDraftedFeature(
  draftFiles: Tree,
  { name }: Extract<Proposal, { outcome: "feature" }>,
  project: Project,
): Promise<DraftedFeature> {
  const namesake = project.features.find(({ declaration }) => declaration.name === name);
  const [spec] = await reading(() => [textIn(draftFiles, SPEC_FILE), textIn(draftFiles, FEATURE_FILE)] as const);
  requireSound([
    (RESERVED_NAMES.includes(name) || namesake?.declaration.isOwn === false) &&
      `${PROPOSAL_FILE}: name: ${name} is taken by the harness. To use a bundled feature, set its keys, with the outcome settings.`,
    spec.length > MAX_SPEC_CHARACTERS && `${SPEC_FILE} has more than ${MAX_SPEC_CHARACTERS} characters.`,
  ]);

  const files = filesIn(draftFiles, (path) => FEATURE_FILES.includes(path));
  return withStaged(name, files, async ({ declaration, folder }) => {
    const clauses = await reading(() => readClauses(folder), folder);
    const taken = await clauseIdsOf(project, otherFeatures(project.features, name));
    const places = Object.keys(declaration.keys);
    requireSound([
      ...places
        .filter((place) => !OPEN_PLACES.includes(place))
        .map((place) => `${FEATURE_FILE}: keys.${place}: a drafted key stands in ${OPEN_PLACES.join(", ")}.`),
      ...Object.entries(declaration.keys).flatMap(([place, keys]) =>
        keyProblems({ type: "map", keys }, `${FEATURE_FILE}: keys.${place}`),
      ),
      ...clauseProblems(spec, clauses, taken).map((problem) => `${SPEC_FILE}: ${problem}`),
    ]);
    return { declaration, clauses, files, amends: namesake };
  });
}

/** Only an input is simulated, and kept apart from the topics of devices. */
function keyProblems(key: KeyDeclaration, path: string): string[] {
  if (key.type === "topic") return [`${path}: a drafted topic must be an input, with samples.`];
  if (key.type === "list") return keyProblems(key.of, path);
  if (key.type === "map")
    return Object.entries(key.keys).flatMap(([name, each]) => keyProblems(each, `${path}.${name}`));
  const isTooOften = key.type === "input" && parseDuration(key.every) < MIN_SAMPLE_GAP_MS;
  return isTooOften ? [`${path}: every must be a minute or more.`] : [];
}

function clauseProblems(spec: string, clauses: readonly Clause[], taken: readonly string[]): string[] {
  const takenPrefixes = new Set(taken.map(lettersOf));
  const criteria = [...spec.matchAll(/\*\*([A-Z]+\d+)\.AC\d+\*\*/g)].map(([, id = ""]) => id);
  return [
    ...clauses
      .filter(({ id }) => takenPrefixes.has(lettersOf(id)))
      .map(({ id }) => `${id}: the letters ${lettersOf(id)} belong to the core or to another feature. Choose others.`),
    ...[...new Set(criteria.filter((id) => taken.includes(id) && !clauses.some((clause) => clause.id === id)))].map(
      (id) => `it has a criterion of ${id}, and no feature can add to another's clause.`,
    ),
    ...clauses.filter(({ level }) => level !== "MUST").map(({ id }) => `${id} must be a MUST, or nothing enforces it.`),
    ...clauses.filter(({ criteria }) => criteria.length === 0).map(({ id }) => `${id} has no acceptance criterion.`),
  ];
}

export function lettersOf(clauseId: string): string {
  return clauseId.replace(/\d+$/, "");
}

/** The ids of the core's clauses, and of these features'. */
export async function clauseIdsOf({ spec }: Project, features: readonly Feature[]): Promise<string[]> {
  const lists = await Promise.all([spec, ...features.map(({ folder }) => folder)].map((folder) => readClauses(folder)));
  return lists.flat().map(({ id }) => id);
}
