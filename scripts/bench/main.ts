/** `npm run bench [-- PART…]` prints one line of JSON for each measurement. docs/performance.md has the method. */
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { seedFlag } from "../../harness/cli/flags.ts";
import { messageOf } from "../../harness/errors.ts";
import { dockerForTests } from "../../test/support/docker.ts";
import { benchBlind, readBlindMutants } from "./blind.ts";
import { gradeReference, withBusyCores } from "./grades.ts";
import { benchHistory } from "./history.ts";
import { measureHarness, median } from "./measure.ts";
import { benchRatio } from "./ratio.ts";
import { benchRecords } from "./records.ts";
import { benchBaseline, benchReady } from "./sandboxes.ts";

const dir = mkdtempSync(join(tmpdir(), "harness-bench-"));

/** Each part lists its measurements, so that every result is printed as soon as it is known. */
const PARTS: Record<string, () => (() => object | Promise<object>)[]> = {
  help: () => [() => ({ seconds: median(Array.from({ length: 21 }, () => measureHarness(["--help"]).seconds)) })],
  ready: () => [() => benchReady(docker)],
  baseline: () => [() => benchBaseline(docker)],
  records: () => [() => benchRecords()],
  history: () => [() => benchHistory()],
  grade: () => [() => gradeReference(dir)],
  ratio: () => [() => benchRatio(dir)],
  serial: () => [() => gradeReference(dir, "--jobs", "1")],
  scale: () => [() => gradeReference(dir, "--runs", "30")],
  steady: () =>
    Array.from(
      { length: 20 },
      (_, index) => () =>
        index % 4 === 3 ? { busy: true, ...withBusyCores(() => gradeReference(dir)) } : gradeReference(dir),
    ),
};

if (process.argv[2] === "blind") {
  const print = (line: object): void => console.log(JSON.stringify({ part: "blind", ...line }));
  const exitCode = await scoreBlind(process.argv.slice(3), print).then(
    () => 0,
    (error: unknown) => {
      console.error(messageOf(error));
      return 2;
    },
  );
  rmSync(dir, { recursive: true });
  process.exit(exitCode);
}

/** `blind [--seed N] [FILE…]` stands alone, since it takes arguments and measures no time. */
async function scoreBlind(args: string[], print: (line: object) => void): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: { seed: { type: "string" } }, allowPositionals: true });
  print(await benchBlind(readBlindMutants(positionals), { dir, seed: seedFlag(values.seed), print }));
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS).filter((part) => part !== "steady");
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part));
if (unknown !== undefined) {
  console.error(
    `"${unknown}" is no part of the benchmark. The parts: ${Object.keys(PARTS).join(", ")}, or blind alone.`,
  );
  process.exit(2);
}

// Starts the engine and installs the reference, so that no measurement pays for either.
gradeReference(dir, "--only", "B1.AC1", "--runs", "1");
const docker = await dockerForTests();
console.log(
  JSON.stringify({ part: "machine", cores: availableParallelism(), cpu: cpus()[0]?.model, node: process.version }),
);
for (const part of chosen) {
  for (const measure of PARTS[part]?.() ?? []) console.log(JSON.stringify({ part, ...(await measure()) }));
}
await docker.provider.close();
rmSync(dir, { recursive: true });
process.exit(0);
