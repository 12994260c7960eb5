/**
 * `v1/` is a project as version 0.1.0 left it after a scripted `harness build` and `harness grade --rounds`, and
 * `v1/answers/` is what that version printed of it. `v1/deployed/` holds a made-up soak, approval and deploys, written
 * through that version's ledger: none of them ran. Never edit `v1/` or make it again: a new format gets a new folder.
 */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../harness/config.ts";
import { readFolder } from "../../harness/ledger/folder.ts";
import { treeDigest } from "../../harness/ledger/tree.ts";
import { bundled } from "../../harness/paths.ts";
import { harness } from "../support/cli.ts";
import { folderWith } from "../support/folders.ts";
import { buildsIn } from "../support/records.ts";

const V1 = bundled("test/released/v1");

function project(folder = ".") {
  const dir = folderWith();
  cpSync(join(V1, folder), dir, { recursive: true });
  async function run(...args) {
    const { exitCode, stdout, stderr } = await harness([...args, "--dir", dir], { XDG_CACHE_HOME: join(dir, "cache") });
    expect([exitCode, stderr], stdout).toEqual([0, ""]);
    return stdout;
  }
  return { dir, run };
}

test("no formatter, ignore rule or edit has touched it", () => {
  expect(treeDigest(readFolder(V1))).toBe("31c649f585466d28e5503f2a5b289211b131d53b95ba08829bc3b3d7df3b1a54");
});

test.each([
  ["list", "list", /05527690 .* first +accepted +scripted/],
  ["show latest", "show", /high +A1: It does not greet.*05527690 is accepted/s],
  ["show latest it-says-hello --round 0", "evidence", /It greets.*seen +it does not name hello/s],
  ["report", "report", /first \(scripted\) +1 of 1 /],
  ["verify", "verify", /Intact: 1 record, with 81 events and 19 blobs/],
])("`%s` gives every field that it gave at the release", async (line, answer, text) => {
  const { run } = project();
  const released = JSON.parse(readFileSync(join(V1, "answers", `${answer}.json`), "utf8"));
  // A note says that this machine's zlib packs differently, which is no damage.
  if (answer === "verify") delete released.builds[0].notes;
  expect(JSON.parse(await run(...line.split(" "), "--json"))).toMatchObject(released);
  expect(await run(...line.split(" "))).toMatch(text);
});

test("the page shows its transcripts, its fix and its timelines", async () => {
  const page = await project().run("report", "--format", "html");
  expect(page).not.toMatch(/cannot be shown|is damaged|left out\./);
  expect(page).toContain("<h4>command</h4>");
  expect(page).toContain('<span class="added">+echo hello</span>');
  expect(page).toContain("<figcaption>bathroom</figcaption>");
  expect(page.match(/class="story"/g)).toHaveLength(6);
});

test("its source can be written out, and its record added to", async () => {
  const { dir, run } = project();
  await run("show", "latest", "--round", "0", "--source", join(dir, "source"));
  expect(readFileSync(join(dir, "source/hello"), "utf8")).toBe("echo goodbye\n");
  await buildsIn(dir).open("05527690").append({ type: "loop.finished", ending: "clean" });
  expect(await run("verify")).toContain("82 events");
});

test("a build that was soaked, approved and deployed still is", async () => {
  const { run } = project("deployed");
  expect(await run("verify")).toContain("Intact: 1 record, with 21 events and 6 blobs");
  expect(await run("list")).toMatch(/made-up +deployed +scripted/);
  const page = await run("report", "--format", "html");
  expect(page).toMatch(/<h2>Soak<\/h2>.*<figcaption>hall/s);
  expect(page).not.toContain("cannot be shown");
});

test("its harness.yaml means what it meant", () => {
  expect(loadConfig(V1)).toMatchObject({
    spec: join(V1, "spec"),
    checks: join(V1, "checks"),
    agent: "native",
    models: { default: { model: "scripted-model", keyEnv: "MODEL_KEY" } },
    prices: { "scripted-model": { input: 2, output: 10 } },
    limits: { build: { usd: 5, minutes: 30, turns: 100 }, session: { usd: 2, minutes: 10, turns: 40 } },
    loop: { rounds: 3, reviews: 1, parallel: 1 },
    network: {
      presets: [],
      allow: [{ host: "docs.example.org", port: 443, methods: ["GET"], path: "/manual" }],
      deny: [{ host: "*.example.net" }],
      closed: ["example.org/my-heating-blog"],
      houseHosts: ["heating.example"],
    },
    grade: { runs: 3, jobs: 2 },
    house: { engine: "local", passwordEnv: "HOUSE_PASSWORD", recordingMiB: 64, healthSeconds: 120, memoryMiB: 256 },
  });
});
