import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../test/support/records.ts";
import { DerivedCache } from "./cache.ts";
import { readReport } from "./report.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** Moves the clock that decides whether a file has settled. */
const clockAt = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: ms });
const LATER = Date.now() + 3_600_000;

function setUp() {
  const folder = folderWith({ source: "one" });
  const [source, file] = [join(folder, "source"), join(folder, "cache")];
  const derive = vi.fn(async () => readFileSync(source, "utf8"));
  async function read(maker = "code") {
    const cache = new DerivedCache(file, maker);
    return await cache.get("name", [source], derive).finally(() => cache.save(["name"]));
  }
  return { source, file, derive, read };
}

test("a value is derived once, and again when the code changes or the cache is corrupt", async () => {
  const { file, derive, read } = setUp();
  clockAt(LATER);
  expect([await read(), await read()]).toEqual(["one", "one"]);
  expect(derive).toHaveBeenCalledTimes(1);
  await read("newer code");
  expect(derive).toHaveBeenCalledTimes(2);
  writeFileSync(file, readFileSync(file, "utf8").replace('"one"', '"owe"'));
  expect(await read("newer code")).toBe("one");
});

test("an edit that keeps the size and the modification time is seen", async () => {
  const { source, read } = setUp();
  utimesSync(source, 1000, 1000);
  clockAt(LATER);
  await read();
  await sleep(30);
  writeFileSync(source, "two");
  utimesSync(source, 1000, 1000);
  expect(await read()).toBe("two");
});

test("nothing is kept of a file that changed a moment ago", async () => {
  clockAt(Date.now());
  const { derive, read } = setUp();
  await read();
  await read();
  expect(derive).toHaveBeenCalledTimes(2);
});

test("a cached report is the same as a fresh one, and follows a new grade and a damaged source", async () => {
  vi.stubEnv("XDG_CACHE_HOME", folderWith());
  const builds = buildsIn(folderWith());
  const draft = await plainBuild(builds);
  clockAt(LATER);
  expect(await readReport(builds)).toEqual(await readReport(builds));
  await draft.grade({ B1: "pass" });
  expect((await readReport(builds)).episodes[0].accepted).toBe(1);
  writeFileSync(join(draft.ledger.folder, "blobs", `${draft.tree}.tar.gz`), "junk");
  expect((await readReport(builds)).damaged).toHaveLength(1);
});
