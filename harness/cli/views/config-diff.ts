import { createPatch, FILE_HEADERS_ONLY } from "diff";
import type { StoredHouse } from "../../house-config/house-file.ts";

/** Returns a unified diff of two house configs and their certificates, or "" if they are the same. */
export function configDiff(before: StoredHouse, after: StoredHouse, [was, is]: readonly [string, string]): string {
  const patch = (name: string, from = "", to = ""): string =>
    from === to ? "" : createPatch(name, from, to, was, is, { headerOptions: FILE_HEADERS_ONLY });
  return (patch("house config", before.text, after.text) + patch("ca_file", before.ca, after.ca)).trimEnd();
}
