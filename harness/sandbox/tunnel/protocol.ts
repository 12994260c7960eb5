/**
 * The tunnel is HTTP/2 over the stdio of one process in the sandbox, with the harness as the client: the inner end
 * can answer, and never ask. A `POST` stream is a call, made of frames. A `CONNECT` stream carries one connection.
 */
import type { Readable } from "node:stream";
import { TREE_LIMITS, type Tree, TreeCollector } from "../../ledger/tree.ts";
import type { Environment } from "../sandbox.ts";

/** The exit code with which the inner end reports an error in its own code, for which no build is to blame. */
export const INNER_BUG_EXIT_CODE = 70;

/** The inner end's one argument. */
export interface InnerSettings {
  readonly workDir: string;
  /** The folders that a reset empties. */
  readonly scratchDirs: readonly string[];
  readonly env: Environment;
  /** Commands run as this user and group. Default: the inner end's own. */
  readonly uid?: number;
  /** Whether every other visible process belongs to the sandbox. */
  readonly ownsProcesses: boolean;
  readonly lifetimeMs: number;
}

export interface RunCall {
  readonly call: "run";
  readonly id: number;
  readonly command: string;
  readonly hasStdin: boolean;
  readonly cwd?: string | undefined;
  readonly env?: Environment | undefined;
}

export type TunnelCall =
  | RunCall
  | { readonly call: "signal"; readonly id: number; readonly signal: "SIGTERM" | "SIGKILL" }
  | { readonly call: "listen"; readonly id: number; readonly port: number }
  | { readonly call: "unlisten"; readonly id: number }
  | { readonly call: "put"; readonly folder: string }
  | { readonly call: "take"; readonly maxBytes?: number | undefined }
  | { readonly call: "write"; readonly path: string }
  | { readonly call: "read"; readonly path: string }
  | { readonly call: "lateness" }
  | { readonly call: "cpu" }
  | { readonly call: "cpu-use" }
  | { readonly call: "cores" }
  | { readonly call: "clock" }
  | { readonly call: "reset" };

const KINDS = ["json", "data", "stderr", "refusal", "error", "started"] as const;
const HEADER_BYTES = 5;

export interface Frame {
  /** A `refusal` means that the sandbox's content made the call fail, and an `error` that something else did. */
  readonly kind: (typeof KINDS)[number];
  readonly payload: Buffer;
}

export function encode(kind: Frame["kind"], content: Buffer | string): Buffer {
  const payload = typeof content === "string" ? Buffer.from(content) : content;
  const header = Buffer.alloc(HEADER_BYTES, KINDS.indexOf(kind));
  header.writeUInt32BE(payload.length, 1);
  return Buffer.concat([header, payload]);
}

export function encodeJson(value: unknown): Buffer {
  return encode("json", JSON.stringify(value));
}

export async function* decode(stream: Readable): AsyncGenerator<Frame, void> {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) continue;
    let rest = Buffer.concat(chunks);
    for (needed = HEADER_BYTES; rest.length >= HEADER_BYTES; needed = HEADER_BYTES) {
      const kind = KINDS[rest.readUInt8(0)];
      const length = rest.readUInt32BE(1);
      if (kind === undefined || length > TREE_LIMITS.bytes) throw new Error("The tunnel carried a malformed frame.");
      needed = HEADER_BYTES + length;
      if (rest.length < needed) break;
      yield { kind, payload: rest.subarray(HEADER_BYTES, needed) };
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    held = rest.length;
  }
  if (held > 0) throw new Error("The tunnel ended within a frame.");
}

/** Encodes each entry as two frames: a header, and then its content or its link's target. */
export function* encodeTree(tree: Tree): Generator<Buffer> {
  for (const [path, entry] of tree) {
    yield encodeJson({ path, link: entry.kind === "link", executable: entry.kind === "file" && entry.executable });
    yield encode("data", entry.kind === "link" ? entry.target : entry.content);
  }
}

export async function decodeTree(frames: AsyncIterable<Frame>): Promise<Tree> {
  const collector = new TreeCollector();
  let header: Buffer | undefined;
  for await (const { payload } of frames) {
    if (header === undefined) {
      header = payload;
      continue;
    }
    const { path, link, executable } = JSON.parse(header.toString()) as Record<string, unknown>;
    header = undefined;
    collector.admit(String(path), payload.length);
    collector.add(
      String(path),
      link === true
        ? { kind: "link", target: payload.toString() }
        : { kind: "file", content: payload, executable: executable === true },
    );
  }
  return collector.finish();
}
