import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { UsageError } from "../errors.ts";
import { readClauses } from "./clauses.ts";

async function specOf(files) {
  const folder = await mkdtemp(join(tmpdir(), "spec-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

const B1 = "### B1 (MUST) Null is ignored\n\nAlways.\n\n- **B1.AC1** It stays\n  at 21.\n- **B1.AC2** It ages.";

test("a clause runs to the next heading, and its criteria may wrap", async () => {
  const folder = await specOf({ "b.md": `# B\n\n${B1}\n\n## Notes\n\nMore.`, "more/g.md": "### G4 (SHOULD) TLS" });
  expect(await readClauses(folder)).toEqual([
    {
      id: "B1",
      level: "MUST",
      title: "Null is ignored",
      text: B1,
      criteria: [
        { id: "B1.AC1", text: "It stays at 21." },
        { id: "B1.AC2", text: "It ages." },
      ],
      file: "b.md",
    },
    { id: "G4", level: "SHOULD", title: "TLS", text: "### G4 (SHOULD) TLS", criteria: [], file: "more/g.md" },
  ]);
});

test("a criterion under another heading joins its clause, and one that is only listed again adds nothing", async () => {
  const folder = await specOf({
    "b.md": `${B1}\n\n### Acceptance\n\n- **B1.AC2** See above.\n- **B1.AC3** It is logged.`,
  });
  const [{ criteria, text }] = await readClauses(folder);
  expect(criteria.map(({ text }) => text)).toEqual(["It stays at 21.", "It ages.", "It is logged."]);
  expect(text).toBe(`${B1}\n- **B1.AC3** It is logged.`);
});

test("a code block holds no headings or criteria", async () => {
  const text = `${B1}\n\n\`\`\`\`\n\`\`\`\n# comment\n### B2 (MUST) Example\n- **B2.AC1** No.\n\`\`\`\``;
  expect(await readClauses(await specOf({ "b.md": text }))).toMatchObject([{ id: "B1", text }]);
});

test("UTF-16 with a BOM and CRLF reads the same", async () => {
  const bytes = Buffer.from(`\uFEFF${B1.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(await readClauses(await specOf({ "b.md": bytes }))).toMatchObject([{ text: B1 }]);
});

test.each([
  [{ "a.md": B1, "b.md": `\n${B1}` }, /b\.md, line 2: the id B1 is already used at .*a\.md, line 1/],
  [{ "b.md": `${B1}\n- **B1.AC2** Again.` }, /line 8: the id B1\.AC2 is already used/],
  [{ "b.md": `${B1}\n- **B2.AC1** Astray.` }, /line 8: write a criterion of B1/],
  [{ "b.md": `${B1}\n- B1.AC3 Not bold.` }, /line 8: write a criterion of B1/],
  [{ "b.md": `${B1}\n\`\`\`\n### B2 (MUST) Hidden` }, /line 8: this code block is never closed/],
  ...["### B2 (MAY) X", "### B2 (must) X", "### B2 (MUST)", "#### B2 (MUST) X", "### B2 X", "### (MUST) X"].map(
    (heading) => [{ "b.md": `${B1}\n${heading}` }, /b\.md, line 8: write a clause's heading/],
  ),
  [{ "README.md": "# Nothing", "b.txt": B1 }, /has no clauses/],
])("a malformed spec is refused: %j", async (files, message) => {
  const reading = readClauses(await specOf(files));
  await expect(reading).rejects.toThrow(UsageError);
  await expect(reading).rejects.toThrow(message);
});

test("a missing folder is a usage error", async () => {
  await expect(readClauses(join(await specOf({}), "absent"))).rejects.toThrow(/Cannot read the spec at .*absent/);
});

describe("the bundled spec", () => {
  const folder = fileURLToPath(new URL("../../spec", import.meta.url));

  test("is small enough for one sitting, and every clause has a criterion", async () => {
    const clauses = await readClauses(folder);
    expect(clauses.length).toBeLessThanOrEqual(85);
    expect(clauses.filter(({ level }) => level === "MUST").length).toBeLessThanOrEqual(70);
    expect(clauses.filter(({ criteria }) => criteria.length === 0)).toEqual([]);
  });

  test("refers only to clauses that exist, and says nothing of grading", async () => {
    const ids = new Set((await readClauses(folder)).map(({ id }) => id));
    for (const name of (await readdir(folder)).filter((file) => file.endsWith(".md"))) {
      const text = await readFile(join(folder, name), "utf8");
      expect(text.match(/\b[A-I]\d+\b/g)?.filter((id) => !ids.has(id)) ?? [], name).toEqual([]);
      expect(text, name).not.toMatch(/\b(grad(e|ed|ing)|hidden|mutant|harness)\b/i);
    }
  });
});
