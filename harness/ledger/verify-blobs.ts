/** Checks that every blob matches its digest, and that every blob which an event names is there. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync, type Zlib } from "node:zlib";
import { messageOf } from "../errors.ts";
import type { LedgerEntry } from "./chain.ts";
import type { Digest } from "./events.ts";
import type { Ledger } from "./ledger.ts";

const BLOB_NAME = /^([0-9a-f]{64})\.(json|tar)\.gz$/;
/** What an interrupted write leaves, and what the file managers of macOS and Windows put in any folder. */
const HARMLESS = /\.draft$|^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini)$/i;
/** The first nine bytes that zlib writes with default settings. The tenth names the operating system. */
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0]);
const SYSTEM_OFFSET = GZIP_HEADER.length;
/** The tenth byte on Unix, Windows and macOS. */
const SYSTEMS = [3, 10, 19];

interface BlobAudit {
  readonly count: number;
  readonly problems: string[];
  readonly notes: string[];
}

export async function auditBlobs(ledger: Ledger, entries: readonly LedgerEntry[]): Promise<BlobAudit> {
  const folder = join(ledger.folder, "blobs");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !HARMLESS.test(name)) : [];
  const problems: string[] = [];
  const foreign: { readonly name: string; readonly system: number | undefined }[] = [];
  for (const name of names.sort()) {
    const [, digest, type] = BLOB_NAME.exec(name) ?? [];
    try {
      if (digest === undefined) throw new Error(`${join(folder, name)} is not part of a record.`);
      await (type === "tar" ? ledger.blobs.tree(digest) : ledger.blobs.json(digest));
      const bytes = readFileSync(join(folder, name));
      const packing = packingOf(bytes);
      if (packing === "edited") problems.push(editedPackingText(name));
      if (packing === "foreign") foreign.push({ name, system: bytes[SYSTEM_OFFSET] });
    } catch (error) {
      problems.push(messageOf(error).replace(folder, "blobs"));
    }
  }

  // Another system writes its number into every blob that it makes. One blob alone with that number was edited.
  const ours = gzipSync("")[SYSTEM_OFFSET];
  const isAlone = (system: number | undefined): boolean =>
    system !== ours && foreign.filter((other) => other.system === system).length === 1;
  const edited = foreign.filter(({ system }) => isAlone(system));
  problems.push(...edited.map(({ name }) => editedPackingText(name)));

  const stored = new Set(names);
  for (const entry of entries) {
    const missing = new Set(blobsNamedBy(entry).filter((name) => !stored.has(name)));
    for (const name of missing) problems.push(`blobs/${name} is missing. Event ${entry.seq} (${entry.type}) names it.`);
  }
  const others = foreign.length - edited.length;
  const notes = others > 0 ? [`Another zlib compressed ${others} of the blobs. Their content matches.`] : [];
  return { count: names.length, problems, notes };
}

function editedPackingText(name: string): string {
  return `blobs/${name} was edited outside its content, in its gzip header, padding or end.`;
}

/**
 * Says whether this zlib compressed a blob, another did, or the file was edited outside its content.
 *
 * Some bytes of a gzip file are covered by neither the digest nor gzip's checksum, so the content is compressed again and
 * compared. Another zlib's stream differs in many bytes, whereas an edit changes one.
 */
function packingOf(bytes: Buffer): "ours" | "foreign" | "edited" {
  const { buffer, engine } = gunzipSync(bytes, { info: true }) as unknown as { buffer: Buffer; engine: Zlib };
  const again = gzipSync(buffer);
  if (again.equals(bytes)) return "ours";
  const isWellFormed =
    bytes.subarray(0, SYSTEM_OFFSET).equals(GZIP_HEADER) &&
    SYSTEMS.includes(bytes[SYSTEM_OFFSET] ?? 0) &&
    engine.bytesWritten === bytes.length &&
    bytes.readUInt32LE(bytes.length - 4) === buffer.length;
  const differing = bytes.filter((byte, index) => index > SYSTEM_OFFSET && byte !== again[index]).length;
  return !isWellFormed || (again.length === bytes.length && differing === 1) ? "edited" : "foreign";
}

function blobsNamedBy(entry: LedgerEntry): string[] {
  const named = (type: string, digests: readonly (Digest | undefined)[]): string[] =>
    digests.flatMap((digest) => (digest === undefined ? [] : `${digest}.${type}.gz`));
  switch (entry.type) {
    case "build.created": {
      const { origin } = entry;
      if (origin.kind === "change") return named("json", [origin.house]);
      const note = origin.kind === "from" ? origin.note : undefined;
      return [...named("tar", ["tree" in origin ? origin.tree : undefined]), ...named("json", [note])];
    }
    case "source.saved":
    case "change.handed-in":
    case "change.drafted":
    case "change.proven":
      return named("tar", [entry.tree]);
    case "session.finished":
      return [...named("tar", [entry.tree]), ...named("json", [entry.transcript])];
    case "grade.finished": {
      const { tree, clauseTexts, checks } = entry.grade;
      const timelines = checks.flatMap(({ runs, voided }) => [...runs, ...voided].map(({ timeline }) => timeline));
      return [...named("tar", [tree]), ...named("json", [clauseTexts, ...timelines])];
    }
    case "soak.finished":
      return [...named("tar", [entry.tree]), ...named("json", [entry.series])];
    case "approval.given":
      return named("json", [entry.houseFile]);
    default:
      return [];
  }
}
