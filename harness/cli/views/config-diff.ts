import { createPatch, FILE_HEADERS_ONLY } from "diff";
import type { StoredHouse } from "../../house-config/house-file.ts";

type Labels = readonly [was: string, is: string];

/** Returns a unified diff of two house configs and their certificates, or "" if they are the same. */
export function configDiff(before: StoredHouse, after: StoredHouse, labels: Labels): string {
  const config = textDiff("house config", before.text, after.text, labels);
  return (config + textDiff("ca_file", before.ca ?? "", after.ca ?? "", labels)).trimEnd();
}

export function textDiff(name: string, from: string, to: string, [was, is]: Labels): string {
  return from === to ? "" : createPatch(name, from, to, was, is, { headerOptions: FILE_HEADERS_ONLY });
}
