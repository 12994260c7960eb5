/** Scores the grade on faults that were written into the example builds with no sight of the checks. */
import { randomInt } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import type { Rebuild } from "../../harness/calibrate/installer.ts";
import type { MutantVerdict } from "../../harness/calibrate/mechanical/first-failure.ts";
import { checksOnClauses, gradeMutants, type Original } from "../../harness/calibrate/mechanical/grade-mutants.ts";
import { sealedSchema } from "../../harness/calibrate/mutants.ts";
import { applyEdits } from "../../harness/calibrate/mutate.ts";
import { Context } from "../../harness/cli/context.ts";
import { UsageError } from "../../harness/errors.ts";
import { bundledFeatures } from "../../harness/features/folders.ts";
import { checksOfGrade } from "../../harness/grade/scenarios.ts";
import { loadSuite } from "../../harness/grade/suite.ts";
import { readFolder } from "../../harness/ledger/folder.ts";
import { Secrets } from "../../harness/ledger/secrets.ts";
import { bundled } from "../../harness/paths.ts";
import { SILENT } from "../../harness/progress.ts";
import { readYamlFile } from "../../harness/yaml-file.ts";
import { secondsSince } from "./measure.ts";

const FOLDER = bundled("builds/examples/mutants");

// Without -f, bytecode would be kept for an edited file that has the same size and time as before.
const PYTHON: Rebuild = { version: 1, folders: ["heating"], command: ".venv/bin/python -m compileall -q -f heating" };

/** What brings each installed example up to date. Its own tests are left as they were, since no verdict rests on them. */
const REBUILDS: Record<string, Rebuild> = {
  go: {
    version: 1,
    folders: ["cmd", "internal"],
    // These are the README's settings. With any others, Go would not use what the install left in its cache.
    command: `export CGO_ENABLED=0 GOTOOLCHAIN=local
go build -buildvcs=false -trimpath -o bin/heating ./cmd/heating
chmod a+rx bin/heating`,
  },
  python: PYTHON,
  features: PYTHON,
};

const fileSchema = z.strictObject({
  version: z.literal(1),
  mutants: z.array(sealedSchema.extend({ witness: z.string().min(1, "must not be empty") })),
});

type BlindMutant = z.output<typeof sealedSchema> & { readonly example: string; readonly original: Original };

/** Reads these files, or else all in the examples' folder. A file's name begins with the example that it edits. */
export function readBlindMutants(named: readonly string[]): BlindMutant[] {
  const present = existsSync(FOLDER) ? readdirSync(FOLDER).filter((name) => name.endsWith(".yaml")) : [];
  const files = named.length > 0 ? named : present.sort().map((name) => join(FOLDER, name));
  const originals = Object.entries(REBUILDS).map(([example, rebuild]) => ({
    example,
    original: { tree: readFolder(bundled("builds/examples", example)), rebuild },
  }));
  const mutants = files.flatMap((file) => {
    const base = originals.find(({ example }) => basename(file).startsWith(`${example}-`));
    if (!base) throw new UsageError(`${file}: the name must begin with the example that it edits, such as go-.`);
    return readYamlFile(fileSchema, file).mutants.map((mutant) => ({ ...mutant, ...base }));
  });
  if (mutants.length === 0)
    throw new UsageError(`There is no blind mutant. Name their files, or put them in ${FOLDER}.`);
  return mutants;
}

/** Prints each mutant's grade as soon as it is known, and returns the score. */
export async function benchBlind(
  mutants: readonly BlindMutant[],
  { dir, seed = randomInt(2 ** 31), print }: { dir: string; seed: number | undefined; print(line: object): void },
): Promise<object> {
  const startedMs = performance.now();
  const outcomes: { id: string; outcome: string }[] = [];
  const report = ({ id, example, clauses }: BlindMutant, verdict: MutantVerdict): void => {
    outcomes.push({ id, outcome: verdict.outcome });
    print({ mutant: id, example, clauses, ...verdict });
  };
  const context = new Context({ dir, secrets: new Secrets(), progress: SILENT, signal: new AbortController().signal });
  const config = await context.config();
  try {
    const { gateway, provider } = context.docker;
    for (const example of new Set(mutants.map((mutant) => mutant.example))) {
      const suite = await loadSuite(config, example === "features" ? bundledFeatures() : []);
      const checks = checksOfGrade(suite, seed);
      const scenarios = checks.filter(({ scenario }) => scenario);
      const applied = mutants.flatMap((mutant) => {
        if (mutant.example !== example) return [];
        const mutation = applyEdits(mutant.edits, mutant.original.tree);
        const likeliest = [checksOnClauses(checks, mutant.clauses), scenarios];
        if (mutation.kind === "applied") return { ...mutant, tree: mutation.tree, likeliest };
        report(mutant, { outcome: "invalid", reason: mutation.reason });
        return [];
      });
      const options = { suite, checks, seed, gateway, provider: await provider(), signal: context.signal };
      await gradeMutants(applied, options, report);
    }
  } finally {
    await context.close();
  }
  const having = (outcome: string): string[] => outcomes.filter((each) => each.outcome === outcome).map(({ id }) => id);
  return {
    total: mutants.length,
    caught: having("caught").length,
    invalid: having("invalid").length,
    undecided: having("undecided").length,
    survivors: having("survived"),
    seed,
    checksDigest: (await loadSuite(config)).checksDigest,
    seconds: secondsSince(startedMs),
  };
}
