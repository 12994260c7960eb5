import { lexer, type Token } from "marked";
import { BuildFault, messageOf } from "../errors.ts";
import { fileIn, type Tree } from "../ledger/tree.ts";
import { decodeText } from "../text.ts";
import type { Recipe } from "./recipe.ts";

/** The README is missing or wrong: a failure of the build, marked as one of its docs. */
export class DocsFault extends BuildFault {}

const MAX_README_BYTES = 128 * 1024;
const HEADINGS = ["Install", "Start", "Validate", "Status", "Test"] as const;
type Heading = (typeof HEADINGS)[number];

/**
 * `config.yaml` as a word of its own or a variable's default, with any of the usual ways to say "here" or "wherever
 * yours is" before it.
 */
const CONFIG_FILE =
  /(?<![\w./$]|(?<!:)-)(?:\.\/|\$PWD\/|\$\{PWD\}\/|\$\(pwd\)\/|\/?path\/to\/)?config\.yaml(?![\w.-])/g;

export function readmeOf(tree: Tree): string {
  const name = ["README.md", ...tree.keys()].find((path) => /^readme\.md$/i.test(path) && fileIn(tree, path));
  const bytes = name === undefined ? undefined : fileIn(tree, name);
  if (name === undefined || bytes === undefined) {
    throw new DocsFault(`There is no README.md${tree.size === 0 ? ": the source is empty" : ""}.`);
  }
  if (bytes.length > MAX_README_BYTES) throw new DocsFault(`${name} is over ${MAX_README_BYTES / 1024} KiB.`);
  try {
    return decodeText(bytes, name);
  } catch (error) {
    throw new DocsFault(messageOf(error));
  }
}

/** Takes the first code block under each of the headings that the spec requires. */
export function readRecipePlainly(readme: string): Recipe {
  const blocks = blocksByHeading(readme);
  const problems: string[] = [];
  const commands = (heading: Heading, needsConfig: boolean): string => {
    const written = withoutPrompts(blocks.get(heading) ?? "");
    const command = needsConfig ? withConfigMarked(written) : written;
    if (!blocks.has(heading)) problems.push(`it has no heading "${heading}"`);
    else if (command === "") problems.push(`it has no commands in a code block under "${heading}"`);
    else if (needsConfig && !command.includes("{config}"))
      problems.push(`the commands under "${heading}" do not name config.yaml`);
    return command;
  };
  const recipe = {
    install: commands("Install", false),
    start: commands("Start", true),
    validate: commands("Validate", true),
    status: commands("Status", true),
  };
  if (problems.length > 0) throw new DocsFault(`README.md cannot be followed: ${problems.join("; ")}.`);
  const test = withoutPrompts(blocks.get("Test") ?? "");
  return test === "" ? recipe : { ...recipe, test };
}

export function withConfigMarked(commands: string): string {
  return commands.replace(CONFIG_FILE, "{config}");
}

/** Empty for a heading with no code block under it. */
function blocksByHeading(readme: string): Map<Heading, string> {
  const blocks = new Map<Heading, string>();
  let section: { heading: Heading; depth: number } | undefined;
  for (const token of headingsAndCode(parse(readme))) {
    if (token.type === "code") {
      if (section && !blocks.get(section.heading)) blocks.set(section.heading, token.text);
    } else if (token.type === "heading") {
      const words = token.text
        .match(/\p{L}+/gu)
        ?.join(" ")
        .toLowerCase();
      const heading = HEADINGS.find((name) => name.toLowerCase() === words);
      if (heading) blocks.set(heading, blocks.get(heading) ?? "");
      if (heading || token.depth <= (section?.depth ?? 0)) section = heading && { heading, depth: token.depth };
    }
  }
  return blocks;
}

function parse(readme: string): Token[] {
  try {
    return lexer(readme);
  } catch (error) {
    throw new DocsFault(`README.md cannot be read as Markdown: ${messageOf(error)}`);
  }
}

function headingsAndCode(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => {
    if (token.type === "list") return headingsAndCode(token.items);
    if (token.type === "list_item" || token.type === "blockquote") return headingsAndCode(token.tokens ?? []);
    return [token];
  });
}

/** In a block with `$ ` prompts, the other lines are output, unless they continue a command. */
export function withoutPrompts(block: string): string {
  const lines = block
    .replaceAll("\u00A0", " ")
    .split("\n")
    .map((line) => line.trimEnd());
  const prompt = /^\s*\$ +/;
  if (!lines.some((line) => prompt.test(line))) return lines.join("\n").trim();
  const commands: string[] = [];
  for (const line of lines) {
    if (prompt.test(line)) commands.push(line.replace(prompt, ""));
    else if (/(\\|&&|\|)$/.test(commands.at(-1) ?? "")) commands.push(line.replace(/^> /, ""));
  }
  return commands.join("\n").trim();
}
