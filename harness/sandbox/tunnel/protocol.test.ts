import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { decode, decodeTree, encode } from "./protocol.ts";

const SEEDED = { seed: 11, numRuns: 200 };
const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array));
const frame = fc.record({ kind: fc.constantFrom("json", "data", "stderr"), payload: bytes }, { noNullPrototype: true });

async function framesIn(chunks) {
  const frames = [];
  for await (const each of decode(Readable.from(chunks))) frames.push(each);
  return frames;
}

it("gives back the frames that were sent, however the bytes are cut up", async () => {
  const property = fc.asyncProperty(fc.array(frame), fc.integer({ min: 1, max: 50 }), async (frames, size) => {
    const all = Buffer.concat(frames.map(({ kind, payload }) => encode(kind, payload)));
    const chunks = Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
      all.subarray(at * size, (at + 1) * size),
    );
    expect(await framesIn(chunks)).toEqual(frames);
  });
  await fc.assert(property, SEEDED);
});

it.each([
  ["an unknown kind", [9, 0, 0, 0, 0], "malformed"],
  ["a length past the limit, before its body is kept", [1, 255, 255, 255, 255], "malformed"],
  ["a cut frame", [1, 0, 0, 0, 2, 7], "within a frame"],
])("refuses %s", (_, junk, message) => expect(framesIn([Buffer.from(junk)])).rejects.toThrow(message));

it("makes of any names and links only a tree that stays in its folder", async () => {
  const path = fc
    .array(fc.constantFrom("a", "b", "..", ".", "", ".git"), { maxLength: 3 })
    .map((names) => names.join("/"));
  const entry = fc.record({ path, link: fc.boolean(), target: path });
  let kept = 0;
  const property = fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 2 }), async (entries) => {
    const frames = entries.flatMap(({ target, ...header }) => [JSON.stringify(header), target]);
    const tree = await decodeTree(Readable.from(frames.map((text) => ({ payload: Buffer.from(text) })))).catch(
      () => [],
    );
    for (const [name, { target = "" }] of tree) {
      kept += 1;
      expect(new URL(target, `file:///root/${name}`).pathname).toMatch(/^\/root\//);
      expect(name).toMatch(/^[ab](\/[ab])*$/);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 2000 });
  expect(kept).toBeGreaterThan(20);
});
