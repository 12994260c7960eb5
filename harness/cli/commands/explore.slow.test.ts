import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { seedShowingThreeThings, THREE_THINGS } from "../../../test/support/three-things.ts";
import { foundAgainst } from "../../grade/found.ts";
import { Builds } from "../../ledger/builds.ts";
import { readFolder, writeFolder } from "../../ledger/folder.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { bundled } from "../../paths.ts";
import { parseScenario } from "../../scenario/format.ts";

describe.skipIf(noDocker)("harness explore", () => {
  it("finds a fault of three things, shrinks it, bars the source, and `play` repeats it", {
    timeout: 15 * 60_000,
  }, async () => {
    const [dir, source] = [folderWith(), folderWith()];
    writeFolder(source, readFolder(bundled("checks/reference")));
    const file = join(source, THREE_THINGS.file);
    writeFileSync(file, readFileSync(file, "utf8").replace(THREE_THINGS.find, THREE_THINGS.replace));
    const seed = await seedShowingThreeThings("fresh-1");
    const run = async (...args) => {
      const { exitCode, stdout } = await harness([...args, "--json", "--dir", dir]);
      return { exitCode, ...JSON.parse(stdout) };
    };

    const explored = await run("explore", source, "--features", "none", "--minutes", "0.1", "--seed", String(seed));
    expect(explored).toMatchObject({ exitCode: 1, failures: [{ clauses: ["D4"] }] });
    expect(explored.scenarios).toBeGreaterThan(0);
    const [{ id, file: found }] = explored.failures;
    const { house, events } = parseScenario(readFileSync(found, "utf8"));
    expect(house.zones).toHaveLength(1);
    expect(events.length).toBeLessThan(10);

    expect(await run("play", source, found)).toMatchObject({ exitCode: 1, scenarios: [{ clauses: ["D4"] }] });
    expect(await run("play", "reference", found)).toMatchObject({ exitCode: 0, scenarios: [{ outcome: "pass" }] });
    const shown = await run("show", explored.build);
    expect(shown.state).toBe("rejected");
    expect((await run("show", explored.build, id)).timelines).toHaveLength(1);
    const later = await foundAgainst(new Builds(join(dir, "builds"), new Secrets()), explored.build, "");
    expect(later.map((check) => check.id)).toEqual([id]);
    expect((await run("verify")).exitCode).toBe(0);
  });
});
