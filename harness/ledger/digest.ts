import { createHash } from "node:crypto";
import type { Digest } from "./events.ts";

export function digestOf(content: string | Buffer): Digest {
  return createHash("sha256").update(content).digest("hex");
}

export function shortDigest(digest: Digest): string {
  return digest.slice(0, 12);
}
