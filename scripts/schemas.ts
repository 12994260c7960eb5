// Writes schemas/ from the schemas that the code itself parses with.
import { mkdirSync, writeFileSync } from "node:fs";
import { publishedSchemas } from "../harness/cli/schemas.ts";
import { bundled } from "../harness/paths.ts";

mkdirSync(bundled("schemas"), { recursive: true });
for (const [name, text] of Object.entries(publishedSchemas())) writeFileSync(bundled("schemas", name), text);
