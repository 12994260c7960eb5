import { readFileSync } from "node:fs";
import { bundled } from "../../paths.ts";

export function stylesheet(name: string): string {
  return readFileSync(bundled("harness/report/html", name), "utf8").replaceAll("\r", "");
}
