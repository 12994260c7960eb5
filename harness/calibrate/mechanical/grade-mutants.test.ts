import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { DAMP, mutant, SMALL_SUITE } from "../../../test/support/small-suite.ts";
import { Context } from "../../cli/context.ts";
import { loadSuite } from "../../grade/suite.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { cacheDir } from "../../paths.ts";
import { SILENT } from "../../progress.ts";
import { readRebuild } from "../installer.ts";
import { readReference } from "../mutants.ts";
import { applyEdits } from "../mutate.ts";
import { gradeMutants } from "./grade-mutants.ts";

it("grades several mutants at once, each from its likeliest check, and leaves none installed", async () => {
  const dir = folderWith(SMALL_SUITE);
  vi.stubEnv("XDG_CACHE_HOME", folderWith());
  const { signal } = new AbortController();
  const context = new Context({ dir, secrets: new Secrets(), progress: SILENT, signal });
  onTestFinished(() => context.close().finally(() => void vi.unstubAllEnvs()));
  const suite = await loadSuite({ spec: join(dir, "spec"), checks: join(dir, "checks") });
  const original = { tree: readReference(suite.checksFolder), rebuild: readRebuild(suite.checksFolder) };
  const mutants = [
    DAMP,
    mutant("harmless", "echo damp", "echo  damp"),
    mutant("uninstallable", "cp src/validate", "false", undefined, "README.md"),
  ].flatMap(({ id, edits }) => {
    const mutation = applyEdits(edits, original.tree);
    const likeliest = [suite.checks.filter((check) => check.id === "damp-is-refused")];
    return mutation.kind === "applied" ? { id, original, tree: mutation.tree, likeliest } : [];
  });

  const grades = {};
  const { gateway, provider } = context.local;
  const options = { suite, checks: suite.checks, seed: 1, gateway, provider: await provider(), signal };
  await gradeMutants(mutants, options, ({ id }, grade) => Object.assign(grades, { [id]: grade }));
  expect(grades).toMatchObject({
    [DAMP.id]: { outcome: "caught", check: "damp-is-refused", runs: 2 },
    harmless: { outcome: "survived", runs: 4 },
    uninstallable: { outcome: "invalid", runs: 0 },
  });
  expect(readdirSync(cacheDir("local")).filter((name) => name.startsWith("work-"))).toHaveLength(1);
});
