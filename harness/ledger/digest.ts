import { hash } from "node:crypto";
import type { Digest } from "./events.ts";

export function digestOf(content: string | Buffer): Digest {
  return hash("sha256", content);
}

export function shortDigest(digest: Digest): string {
  return digest.slice(0, 12);
}
