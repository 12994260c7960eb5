/** The deployed watcher: `node watcher.cjs SETTINGS.json`. It is bundled as CommonJS, so it has no top-level await. */
import { readFileSync } from "node:fs";
import { messageOf } from "../errors.ts";
import { parseHouse } from "../house-config/parse.ts";
import { LOGIN_VARIABLES } from "../house-config/settings.ts";
import { parseObject } from "../judge/wire.ts";
import { Secrets } from "../ledger/secrets.ts";
import { printable } from "../text.ts";
import type { WatcherSettings } from "./settings.ts";
import { alertSecrets, watch } from "./watcher.ts";

async function main(path: string | undefined, env: NodeJS.ProcessEnv): Promise<void> {
  if (path === undefined) throw new Error("Usage: node watcher.cjs SETTINGS.json");
  // JSON's own error would quote the file, which holds the secrets of the alerts.
  const settings = parseObject(readFileSync(path, "utf8")) as WatcherSettings | undefined;
  if (settings?.version !== 1) throw new Error(`${path} does not hold a watcher's settings of version 1.`);
  const [username, password = ""] = [env[LOGIN_VARIABLES.username], env[LOGIN_VARIABLES.password]];
  const secrets = new Secrets();
  secrets.add(password, ...alertSecrets(settings));

  const stop = new AbortController();
  for (const name of ["SIGTERM", "SIGINT"]) process.on(name, () => stop.abort());
  await watch({
    ...settings,
    house: parseHouse(settings.houseText, "the house config", settings.features).config,
    login: username ? { username, password } : undefined,
    log: (line) => console.log(`${new Date().toISOString()} ${printable(secrets.redact(line))}`),
    signal: stop.signal,
  });
}

main(process.argv[2], process.env).then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(messageOf(error));
    process.exit(1);
  },
);
