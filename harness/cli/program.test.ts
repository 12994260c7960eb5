import { readdirSync, readFileSync } from "node:fs";
import { CommanderError } from "commander";
import { marked } from "marked";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { bundled } from "../paths.ts";
import { parseArguments } from "./program.ts";

const pagesIn = (folder) =>
  readdirSync(bundled(folder)).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));
const PAGES = ["README.md", ...["docs", "adr", "builds/examples"].flatMap(pagesIn)];
/** What follows the command's name, up to a comment, a redirection or the next command. */
const COMMAND = /(?:^|&& |\| )\s*(?:\$ )?(?:[A-Z_]+=\S* )*(?:npm run -s harness --|harness) +(.*?)\s*(?= [#>|&]|$)/gm;

let printed;
beforeEach(() => {
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, "write").mockImplementation((text) => {
      printed += text;
    });
  }
});
afterEach(() => vi.restoreAllMocks());

const linesIn = (code) => [...code.replaceAll("\\\n", " ").matchAll(COMMAND)].map(([, line]) => line);

/** The parser's complaint, if it has one. No command is run. */
function complaintAbout(line) {
  printed = "";
  try {
    const words = line.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
    parseArguments(words, "0");
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) return { line, code: error.code, message: error.message };
  }
}

function helpOf(...command) {
  complaintAbout([...command, "--help"].join(" "));
  return printed;
}

/** A sentence may name a command or a flag without its argument. A code block may not. */
function complaintsAboutMentions(code) {
  return linesIn(code.replace(/\s+/g, " ")).flatMap((line) => {
    const complaint = complaintAbout(line);
    return complaint && !/^commander\.(missing|optionMissing)Argument$/.test(complaint.code) ? complaint : [];
  });
}

const spansIn = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, code]) => code);

it.each(PAGES)("accepts every command line in %s", (page) => {
  const text = readFileSync(bundled(page), "utf8");
  const refused = [];
  let found = 0;
  marked.walkTokens(marked.lexer(text), ({ type, text: code }) => {
    if (type === "code") refused.push(...linesIn(code).flatMap((line) => complaintAbout(line) ?? []));
    if (type === "codespan") refused.push(...complaintsAboutMentions(code));
    if (type === "code" || type === "codespan") found += linesIn(code).length;
  });
  expect(refused).toEqual([]);
  // A second, cruder count shows that no line was passed over.
  expect(found).toBeGreaterThanOrEqual(text.match(/(`|^ *)harness [a-z]+(`| -|$)/gm)?.length ?? 0);
});

it("accepts the command lines in every --help, and each command has an example of its own", () => {
  const commands = [...helpOf().matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(["demo", "build", "grade", "house", "verify"]));
  for (const command of commands) {
    const help = helpOf(command);
    const examples = linesIn(help.split("Examples:")[1]);
    expect(examples.map((line) => line.split(" ")[0])).toContain(command);
    expect(examples.flatMap((line) => complaintAbout(line) ?? [])).toEqual([]);
    expect(spansIn(help).flatMap(complaintsAboutMentions)).toEqual([]);
  }
});

it("accepts the command lines in the harness.yaml that init writes", () => {
  const spans = spansIn(readFileSync(bundled("harness/cli/harness.template.yaml"), "utf8"));
  expect(spans).toContain("harness init --custom");
  expect(spans.flatMap(complaintsAboutMentions)).toEqual([]);
});

it("finds a command line however a page shows it", () => {
  const code = "A=1 harness list # all\n$ cd x && harness show \\\nlatest | less\nnpm run -s harness -- verify > out";
  expect(linesIn(code)).toEqual(["list", "show  latest", "verify"]);
});

it.each(["grde latest", "grade", "grade latest --fast", "list all", "report --out"])("refuses `harness %s`", (line) => {
  expect(complaintAbout(line)).toBeDefined();
});
