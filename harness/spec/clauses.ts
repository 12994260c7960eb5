import { readdir, readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { decodeText } from "../text.ts";

export interface Criterion {
  /** Such as `F1.AC2`. */
  readonly id: string;
  readonly text: string;
}

export interface Clause {
  /** Such as `B1`, or `FL1` in a feature. */
  readonly id: string;
  readonly level: "MUST" | "SHOULD";
  readonly title: string;
  /** The clause's whole Markdown, heading and criteria included. */
  readonly text: string;
  readonly criteria: readonly Criterion[];
  /** Relative to the spec's folder, with `/` between its parts. */
  readonly file: string;
}

interface Line {
  readonly text: string;
  readonly place: string;
  /** Whether the line is inside a code block, where nothing is a heading or a criterion. */
  readonly quoted: boolean;
}

const HEADING = /^### ([A-Z]+\d+) \((MUST|SHOULD)\) +(\S.*)$/;
const CRITERION = /^- \*\*([A-Z]+\d+\.AC\d+)\*\* +(\S.*)$/;
// A line that nearly matches is an error. If it were skipped, a requirement would go unchecked and no grade would say
// so.
const MEANT_AS_HEADING = /^ *#+ *(?:[A-Z]+\d+\b.*\b(?:must|should)\b|.*[([](?:must|should)[)\]])|^### [A-Z]{1,2}\d+\b/i;
const MEANT_AS_CRITERION = /^ *[-*+] +\**[A-Z]+\d+\.AC/i;

/** A Markdown file of clauses. */
export interface SpecFile {
  /** Its name in the spec's folder, as a builder is given it. */
  readonly file: string;
  readonly path: string;
}

/** Reads every clause in the folder's Markdown files, ordered by file name and then by position, and then those in `more`. */
export async function readClauses(folder: string, more: readonly SpecFile[] = []): Promise<Clause[]> {
  const own = (await markdownFiles(folder)).map((file) => ({ file, path: join(folder, file) }));
  const clauses = await readClauseFiles([...own, ...more]);
  const hasNone = (files: readonly SpecFile[]): boolean =>
    !clauses.some((clause) => files.some(({ file }) => file === clause.file));
  const empty = hasNone(own) ? folder : more.find((each) => hasNone([each]))?.path;
  if (empty === undefined) return clauses;
  throw new UsageError(`The spec in ${empty} has no clauses. Start each with a heading like "### B1 (MUST) Title".`);
}

/** No id may be used twice among the files. */
export async function readClauseFiles(files: readonly SpecFile[]): Promise<Clause[]> {
  const places = new Map<string, string>();
  const clauses: Clause[] = [];
  const elsewhere: Criterion[] = [];
  for (const { file, path } of files) {
    const lines = linesOf(decodeText(await readFile(path).catch(unreadable(path)), path), path);
    for (const section of sectionsOf(lines)) {
      const clause = clauseOf(section, file, places);
      if (clause) clauses.push(clause);
      else elsewhere.push(...section.flatMap((_, index) => criterionAt(section, index) ?? []));
    }
  }
  return clauses.map((clause) => withCriteriaFrom(elsewhere, clause));
}

/** A criterion under another heading, such as "Acceptance", still belongs to the clause that its id names. */
function withCriteriaFrom(elsewhere: readonly Criterion[], clause: Clause): Clause {
  const criteria = [...clause.criteria];
  for (const each of elsewhere) {
    if (each.id.startsWith(`${clause.id}.`) && !criteria.some(({ id }) => id === each.id)) criteria.push(each);
  }
  const added = criteria.slice(clause.criteria.length).map(({ id, text }) => `- **${id}** ${text}`);
  return { ...clause, criteria, text: [clause.text, ...added].join("\n") };
}

async function markdownFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(unreadable(folder));
  return names
    .map((name) => name.split(sep).join("/"))
    .filter((name) => /\.md$/i.test(name) && !/(^|\/)\./.test(name))
    .sort();
}

function unreadable(path: string): (error: unknown) => never {
  return (error) => {
    throw new UsageError(`Cannot read the spec at ${path}: ${messageOf(error)}`);
  };
}

function linesOf(text: string, path: string): Line[] {
  let fence: { readonly mark: string; readonly place: string } | undefined;
  const lines = text.split("\n").map((line, index) => {
    const place = `${path}, line ${index + 1}`;
    const [, mark, rest] = /^ *(`{3,}(?!.*`)|~{3,})(.*)$/.exec(line) ?? [];
    const quoted = fence !== undefined;
    if (mark && !fence) fence = { mark, place };
    else if (fence && mark?.startsWith(fence.mark) && !rest?.trim()) fence = undefined;
    return { text: line.replaceAll("\u00A0", " ").trimEnd(), place, quoted };
  });
  if (fence) throw new UsageError(`${fence.place}: this code block is never closed, so it hides the rest of the file.`);
  return lines;
}

/** Splits before every heading of levels 1 to 3, and before any line that is meant as a clause's heading. */
function sectionsOf(lines: readonly Line[]): Line[][] {
  const sections: Line[][] = [[]];
  for (const line of lines) {
    if (!line.quoted && (/^#{1,3} /.test(line.text) || MEANT_AS_HEADING.test(line.text))) sections.push([]);
    sections.at(-1)?.push(line);
  }
  return sections;
}

function clauseOf(section: readonly Line[], file: string, places: Map<string, string>): Clause | undefined {
  const [heading] = section;
  if (!heading) return undefined;
  const [, id, level, title] = HEADING.exec(heading.text) ?? [];
  if (!id || !title) {
    if (!MEANT_AS_HEADING.test(heading.text)) return undefined;
    throw new UsageError(`${heading.place}: write a clause's heading as "### B1 (MUST) Title", with MUST or SHOULD.`);
  }
  claim(id, heading, places);
  const text = section.map((line) => line.text).join("\n");
  const criteria = criteriaOf(id, section, places);
  return { id, level: level === "MUST" ? "MUST" : "SHOULD", title, text: text.trimEnd(), criteria, file };
}

function criteriaOf(clauseId: string, section: readonly Line[], places: Map<string, string>): Criterion[] {
  return section.flatMap((line, index) => {
    if (line.quoted || !MEANT_AS_CRITERION.test(line.text)) return [];
    const criterion = criterionAt(section, index);
    if (!criterion?.id.startsWith(`${clauseId}.`)) {
      throw new UsageError(`${line.place}: write a criterion of ${clauseId} as "- **${clauseId}.AC1** Text".`);
    }
    claim(criterion.id, line, places);
    return [criterion];
  });
}

function criterionAt(section: readonly Line[], index: number): Criterion | undefined {
  const line = section[index];
  const [, id, first] = (line && !line.quoted && CRITERION.exec(line.text)) || [];
  if (!id) return undefined;
  const following = section.slice(index + 1).map(({ text }) => text);
  const end = following.findIndex((text) => text === "" || /^[-*+] /.test(text));
  const wrapped = end === -1 ? following : following.slice(0, end);
  return { id, text: [first, ...wrapped.map((text) => text.trim())].join(" ") };
}

function claim(id: string, line: Line, places: Map<string, string>): void {
  const earlier = places.get(id);
  if (earlier) throw new UsageError(`${line.place}: the id ${id} is already used at ${earlier}. Give it another.`);
  places.set(id, line.place);
}
