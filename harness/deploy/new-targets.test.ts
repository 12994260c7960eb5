import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { acceptedGrade, forFeatures, passedSoak } from "../../test/support/house-records.ts";
import { SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { wiringDigest } from "../house-config/wiring.ts";
import { Builds } from "../ledger/builds.ts";
import { Secrets } from "../ledger/secrets.ts";
import { treeOf } from "../ledger/tree.ts";
import { verify } from "../ledger/verify.ts";
import { admit } from "./approval/gate.ts";
import { giveApproval } from "./approval/give.ts";
import { approvedPart } from "./deploy.ts";
import { admitNewTargets, hasOnlyNewTargets } from "./new-targets.ts";

const RECIPE = { install: "make", start: "run {config}", validate: "check {config}", status: "ask {config}" };
const edited = (from = "", to = "", ca?) => houseFileOf({ text: SMALL_HOUSE.replace(from, to), ca }, "house.yaml");
const HOUSE = edited();
const WARMER = edited("target: 20", "target: 21");
const HOW = { scope: "config", by: "digest" };

it.each([
  ["a target", { houseFile: WARMER }, true],
  ["an away target", { houseFile: edited("target: 20", "target: 20\n    away_target: 9") }, true],
  ["a schedule", { houseFile: edited("target: 20", "target: 20\n    schedule: { from: 7, to: 9, target: 22 }") }, true],
  ["nothing", { houseFile: HOUSE }, false],
  ["a limit", { houseFile: edited("target: 20", "target: 21\n    max_temperature: 35") }, false],
  ["a relay", { houseFile: edited("channel: 0", "channel: 1") }, false],
  ["the broker", { houseFile: edited("127.0.0.1:1", "127.0.0.1:2") }, false],
  ["the certificates", { houseFile: edited("target: 20", "target: 21", "PEM") }, false],
  ["the image too", { image: "other" }, false],
  ["the commands too", { recipe: { ...RECIPE, start: "other {config}" } }, false],
])("with %s changed, decides on the short way", (_, change, isAllowed) => {
  const current = { image: "image", recipe: RECIPE, house: HOUSE };
  expect(hasOnlyNewTargets(current, { ...current, houseFile: WARMER, ...change })).toBe(isAllowed);
});

async function runningBuild() {
  vi.stubEnv("XDG_CONFIG_HOME", folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  const builds = new Builds(folderWith(), new Secrets());
  const ledger = await builds.adopt("running", treeOf({ run: "v1" }));
  const tree = await ledger.blobs.putTree(treeOf({ run: "v1" }));
  async function approve(recipe, house = HOUSE, source = tree) {
    const clauseTexts = await ledger.blobs.putJson({});
    await ledger.append({ type: "grade.finished", grade: acceptedGrade(source, recipe, { clauseTexts }) });
    await ledger.append(passedSoak(source, recipe, { wiring: wiringDigest(house), features: ["trips"] }));
    const admitted = await admit("approve", builds, ledger, house);
    await giveApproval(admitted, house, HOW);
    return admitted.digest;
  }
  const current = { build: ledger.id, approval: await approve(RECIPE), house: HOUSE };
  return { builds, ledger, tree, approve, admitTargets: (house = WARMER) => admitNewTargets(builds, current, house) };
}

it("keeps in a release the features that `house reset` goes by", async () => {
  const { ledger, tree, admitTargets } = await runningBuild();
  const features = async () => approvedPart({ admitted: await admitTargets(), houseFile: WARMER }).features;
  expect(await features()).toEqual([]);
  await ledger.append({ type: "grade.finished", grade: acceptedGrade(tree, RECIPE, forFeatures({ trips: "pass" })) });
  expect(await features()).toEqual(["trips"]);
});

it("approves nothing until the yes, and then leaves a record that the audit passes", async () => {
  const { builds, ledger, admitTargets } = await runningBuild();
  const shown = await admitTargets();
  await expect(admit("deploy", builds, ledger, WARMER)).rejects.toThrow("The house config has changed");
  await giveApproval(shown, WARMER, HOW);
  expect((await admit("deploy", builds, ledger, WARMER)).digest).toBe(shown.digest);
  expect((await verify(ledger)).problems).toEqual([]);
  expect((await admitTargets(edited("target: 20", "target: 22"))).digest).not.toBe(shown.digest);
});

it.each([
  ["channel: 0", "channel: 1", "A room, a device or another setting has changed"],
  ["127.0.0.1:1", "127.0.0.1:2", "The broker's address"],
])("refuses %s as %s, even if that is soaked and approved", async (from, to, reason) => {
  const { ledger, approve, admitTargets } = await runningBuild();
  await approve(RECIPE, edited(from, to));
  await expect(admitTargets(edited(from, to))).rejects.toThrow(reason);
  expect((await ledger.entries()).at(-1).type).toBe("house.refused");
});

it.each([
  [
    "other commands have been approved",
    ({ approve }) => approve({ ...RECIPE, start: "other {config}" }),
    "not the source and commands",
  ],
  [
    "other source has been approved",
    async ({ ledger, approve }) => {
      const tree = await ledger.blobs.putTree(treeOf({ run: "v2" }));
      await ledger.append({ type: "session.finished", session: "fixer", outcome: "finished", seconds: 1, tree });
      await approve(RECIPE, HOUSE, tree);
    },
    "not the source and commands",
  ],
  [
    "the source has been barred",
    ({ ledger, tree }) => ledger.append(passedSoak(tree, RECIPE, { outcome: "failed" })),
    "failed a soak",
  ],
  ["the user has another key", () => vi.stubEnv("XDG_CONFIG_HOME", folderWith()), "not given by this user"],
])("refuses new targets once %s", async (_, happen, reason) => {
  const build = await runningBuild();
  await happen(build);
  await expect(build.admitTargets()).rejects.toThrow(reason);
});
