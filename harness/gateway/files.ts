import { readFile } from "node:fs/promises";
import { codeOf, EnvironmentFault, messageOf } from "../errors.ts";

/** The text of a settings file that need not exist. `absent` lists further error codes that count as not existing. */
export async function readIfPresent(path: string, absent: readonly string[] = []): Promise<string | undefined> {
  try {
    return await readFile(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR", ...absent].includes(codeOf(error) ?? "")) return undefined;
    throw new EnvironmentFault(`Cannot read ${path}: ${messageOf(error)}`);
  }
}
