import { execFile } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { readFolder, writeFolder } from "../harness/ledger/folder.ts";
import { bundled } from "../harness/paths.ts";
import { noDocker } from "./support/docker.ts";
import { folderWith } from "./support/folders.ts";

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 })).stdout;

const SOURCES = {
  async "the npm pack tarball"() {
    const folder = folderWith();
    await run(bundled(), "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  async "a git URL"() {
    const folder = folderWith();
    writeFolder(folder, readFolder(bundled()));
    await run(
      folder,
      "sh",
      "-c",
      "git init -q && git add -A && git -c user.name=test -c user.email=test@example.test commit -qm source",
    );
    return `git+${pathToFileURL(folder)}`;
  },
};

const USES_THE_TYPES = `
import { check } from "heating-harness/checks";
import { Broker } from "heating-harness/sim-devices";
export const broker: Promise<Broker> = Broker.start();
// @ts-expect-error A check's clauses are a list.
check("id", "B1", async () => {});
`;

describe.skipIf(noDocker).each(Object.keys(SOURCES))("installed from %s", (source) => {
  it("grades, and can be imported", { timeout: 20 * 60_000 }, async () => {
    const dir = folderWith({ "package.json": '{"type": "module"}' });
    await run(dir, "npm", "install", await SOURCES[source]());
    const harness = async (...args) => JSON.parse(await run(dir, "node_modules/.bin/harness", ...args, "--json"));

    // The name leads to the very record that the checkout's own folder does.
    const bundledGrade = await harness("grade", "reference", "--only", "B1", "--runs", "1");
    expect(bundledGrade).toMatchObject({ verdict: "accepted", calibrated: true });
    for (const build of ["reference", bundled("checks/reference")]) {
      expect((await harness("show", build)).id).toBe(bundledGrade.build);
    }

    // The rest takes minutes, and both sources install the same files, so one of them does it.
    if (source === "the npm pack tarball") {
      const demo = await harness("demo");
      expect(demo.grades.map(({ verdict, calibrated }) => [verdict, calibrated])).toEqual([
        ["rejected", true],
        ["accepted", true],
      ]);
      expect(existsSync(join(dir, "builds", demo.id, "ledger.jsonl"))).toBe(true);

      await harness("init", "--custom");
      expect(await harness("grade", "checks/reference", "--only", "B1", "--runs", "1")).toMatchObject({
        verdict: "accepted",
        calibrated: true,
      });
    }
    await harness("verify");

    const imported =
      'console.log(typeof (await import("heating-harness/sim-devices")).ShellyRelay, typeof (await import("heating-harness/checks")).check)';
    expect(await run(dir, process.execPath, "--input-type=module", "-e", imported)).toBe("function function\n");
    writeFileSync(join(dir, "use.ts"), USES_THE_TYPES);
    await run(
      dir,
      bundled("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "use.ts",
    );
  });
});
