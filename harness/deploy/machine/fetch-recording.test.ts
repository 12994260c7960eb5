import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { dockerForTests, noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { fetchRecording, withRecordingOn } from "./fetch-recording.ts";
import { withHelperContainer } from "./helper-container.ts";
import { RECORDING_VOLUME } from "./layout.ts";

// The engine may hold a real house, so the test has a volume of its own.
vi.mock("./layout.ts", () => ({ RECORDING_VOLUME: `test-recording-${crypto.randomUUID()}` }));

test.skipIf(noDocker)("files are read one by one, and only one that changed gets a new stamp", async () => {
  const { engine, image, provider } = await dockerForTests();
  onTestFinished(() => provider.close());
  const machine = { docker: engine.docker, tools: image };
  const change = (script) =>
    withHelperContainer(machine, { volumes: [`${RECORDING_VOLUME}:/r`] }, ({ run }) => run(`cd /r; ${script}`));
  const [first, second, gone] = [1, 2, 3].map((number) => `recording-0000000${number}.jsonl`);
  expect(await withRecordingOn(machine, async () => "read")).toBeUndefined();
  onTestFinished(() => engine.docker.getVolume(RECORDING_VOLUME).remove());

  await change(`echo two > ${second}; echo one > ${first}; touch other`);
  const before = await withRecordingOn(machine, async ({ files }) => files);
  await change(`echo more >> ${second}`);
  const read = [];
  const after = await withRecordingOn(machine, async (source) => {
    await source.read([second, gone], (name, bytes) => read.push([name, bytes.toString()]));
    return source.files;
  });
  expect(read).toEqual([[second, "two\nmore\n"]]);
  expect(after.map(({ name, stamp }, index) => [name, stamp === before[index].stamp])).toEqual([
    [first, true],
    [second, false],
  ]);

  const folder = join(folderWith(), "copy");
  expect(await fetchRecording(machine, folder)).toBe(3);
  expect(readdirSync(folder).sort()).toEqual(["other", first, second]);
});
