import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, HOUSE_FILE } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { readFolder, writeFolder } from "../../ledger/folder.ts";
import { bundled } from "../../paths.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { publishedSchemas } from "../schemas.ts";
import { lines, paragraphs } from "../views/layout.ts";

const COPIED = ["spec", "checks"];

export async function run({ dir }: Context, { custom = false }: { readonly custom?: boolean }): Promise<CliResult> {
  const folders = custom ? COPIED : [];
  const taken = [CONFIG_FILE, ...folders].find((name) => existsSync(join(dir, name)));
  if (taken)
    throw new UsageError(`${join(dir, taken)} already exists, so nothing was written. Move it away, or use --dir.`);

  mkdirSync(dir, { recursive: true });
  for (const folder of folders) {
    // The harness's own tests of its checks lie beside them, and only run in its checkout.
    const files = [...readFolder(bundled(folder))].filter(([path]) => !/^[^/]+\.test\.ts$/.test(path));
    writeFolder(join(dir, folder), new Map(files));
  }
  const schemas = publishedSchemas();
  for (const [name, text] of Object.entries(schemas)) writeFileSync(join(dir, name), text);
  const template = readFileSync(bundled("harness/cli/harness.template.yaml"), "utf8");
  const text = custom ? template.replace(/^# ((spec|checks): )/gm, "$1") : template;
  writeFileSync(join(dir, CONFIG_FILE), text, { flag: "wx" });

  const written = [CONFIG_FILE, ...Object.keys(schemas), ...folders.map((folder) => `${folder}/`)];
  const next = lines(
    `To heat your house: \`harness house discover\` drafts ${HOUSE_FILE} from your devices.`,
    "`harness house identify` clicks a relay to show which it is, and `harness doctor --house` checks them all.",
    "To have a controller built: set ANTHROPIC_API_KEY to an API key (a subscription will not do), run `harness doctor`, and then `harness build`.",
  );
  const wrote = `Wrote ${written.join(", ")} in ${dir}.`;
  return { exitCode: EXIT.yes, json: { dir, written }, text: paragraphs(wrote, next) };
}
