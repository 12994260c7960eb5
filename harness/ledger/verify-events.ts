/** Checks that a record's events agree with one another. The hashes cannot show that, since a rewritten log can be hashed again. */
import { approvalDigest, recipeDigest } from "./binding.ts";
import type { LedgerEntry } from "./chain.ts";
import type { ByTokenKind } from "./events.ts";
import { isAmong, namesOf, projected } from "./features.ts";
import type { GradeRecord } from "./grade-record.ts";
import { currentTree, type EntryOf, eventsOf, treesByRound } from "./history.ts";

const TOKEN_KINDS: readonly (keyof ByTokenKind)[] = ["input", "output", "cacheRead", "cacheWrite5m", "cacheWrite1h"];
const TOLERANCE_USD = 1e-9;

/** Each item says what is wrong, or is `false` if its check passed. */
type Faults = readonly (string | false)[];

export function auditEvents(id: string, entries: readonly LedgerEntry[]): string[] {
  const [first] = entries;
  if (first?.type !== "build.created") return ["The log does not begin with the build's creation."];
  const problems =
    first.id === id
      ? []
      : [`The folder holds the record of another build, ${first.id}. Rename it, or move it out if it is a copy.`];
  const sessions = new Set<string>();
  const calls = new Map<string, LedgerEntry>();

  function faultsOf(entry: LedgerEntry): Faults {
    const before = (): readonly LedgerEntry[] => entries.slice(0, entry.seq - 1);
    switch (entry.type) {
      case "session.started":
        sessions.add(entry.session);
        return [];
      case "source.saved":
        return [!sessions.has(entry.session) && "belongs to no session"];
      case "session.finished":
        return [!sessions.has(entry.session) && "ends a session that never began"];
      case "call.admitted":
      case "call.finished": {
        const key = `${entry.session} ${entry.call}`;
        const earlier = calls.get(key);
        calls.set(key, entry);
        if (entry.type === "call.finished") return callFaults(entry, earlier);
        return [
          !sessions.has(entry.session) && "belongs to no session",
          earlier !== undefined && `repeats the number of the call in event ${earlier.seq}`,
        ];
      }
      case "grade.finished":
        return gradeFaults(entry.grade, before());
      case "approval.given":
        return approvalFaults(entry, before());
      case "change.agreed":
        return [eventsOf(before(), "change.drafted").at(-1)?.tree !== entry.tree && "is not of the latest draft"];
      case "deploy.finished": {
        const isApproved = eventsOf(before(), "approval.given").some(({ digest }) => digest === entry.approval);
        return [!isApproved && "rests on an approval that the record does not hold"];
      }
      default:
        return [];
    }
  }

  for (const entry of entries) {
    for (const fault of faultsOf(entry)) if (fault) problems.push(`Event ${entry.seq} (${entry.type}) ${fault}.`);
  }
  return problems;
}

function callFaults(
  { usage, prices, costUsd, scripted }: EntryOf<"call.finished">,
  earlier: LedgerEntry | undefined,
): Faults {
  const dueUsd = TOKEN_KINDS.reduce((total, kind) => total + usage[kind] * prices[kind], 0) / 1e6;
  return [
    earlier?.type !== "call.admitted" && "ends a call that was not open",
    earlier?.type === "call.admitted" && earlier.scripted !== scripted && "is scripted at only one end of the call",
    TOKEN_KINDS.some((kind) => usage[kind] < 0 || prices[kind] < 0) && "has a negative usage or price",
    !(Math.abs(dueUsd - costUsd) <= TOLERANCE_USD) && `costs $${costUsd}, but its usage and prices give $${dueUsd}`,
  ];
}

function gradeFaults({ tree, verdict, checks }: GradeRecord, before: readonly LedgerEntry[]): Faults {
  const saved = [...treesByRound(before), ...eventsOf(before, "source.saved")];
  const sources = [currentTree(before), ...saved.map((source) => source.tree)];
  const unearned = checks.find(
    ({ outcome, runs }) => outcome === "pass" && runs.filter((run) => run.outcome === "pass").length * 2 <= runs.length,
  );
  const unmet = checks.find(({ required, outcome }) => required && outcome !== "pass");
  return [
    !sources.includes(tree) && "grades source that is not this build's",
    unearned !== undefined && `passes ${unearned.id} without a majority of its runs`,
    verdict === "accepted" && unmet !== undefined && `accepts the build although ${unmet.id} did not pass`,
  ];
}

function approvalFaults(
  { binding, digest, features = [] }: EntryOf<"approval.given">,
  before: readonly LedgerEntry[],
): Faults {
  const grade = eventsOf(before, "grade.finished").find(({ hash }) => hash === binding.grade)?.grade;
  const soak = eventsOf(before, "soak.finished").find(({ hash }) => hash === binding.soak);
  if (!grade || !soak) return [`binds a ${grade ? "soak" : "grade"} that the record does not hold`];
  return [
    binding.tree !== currentTree(before) && "binds source that is not this build's",
    grade.tree !== binding.tree && "binds the grade of other source",
    (projected(grade, features).verdict !== "accepted" || grade.partial) &&
      "binds a grade that is not a whole, accepted one",
    !isAmong(features, namesOf(grade.features)) && "binds a grade that was not for all of its features",
    soak.tree !== binding.tree && "binds the soak of other source",
    soak.outcome !== "passed" && "binds a soak that did not pass",
    [grade, soak].some(({ recipe }) => recipeDigest(recipe) !== binding.recipe) &&
      "binds a recipe other than the one that was graded and soaked",
    digest !== approvalDigest(binding) && "has a digest that does not follow from what it binds",
  ];
}
