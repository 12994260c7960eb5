import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse } from "yaml";
import { messageOf, Problem } from "../command.ts";
import { type Fields, fieldsOf } from "../values.ts";

export interface ConfigFile {
  readonly fields: Fields;
  /** What relative paths in the file are relative to. */
  readonly folder: string;
}

export function readConfigFile(path: string): ConfigFile {
  let document: unknown;
  try {
    document = parse(readFileSync(path, "utf8"), { logLevel: "error" });
  } catch (error) {
    // The lines after the first quote the file, which could hold a secret.
    throw new Problem(`Cannot read ${path}: ${messageOf(error).replace(/:?\n.*/s, "")}`);
  }
  const fields = fieldsOf(document);
  if (!fields) throw new Problem(`${path} must be a YAML mapping with the keys broker, state_dir and zones.`);
  return { fields, folder: dirname(resolve(path)) };
}
