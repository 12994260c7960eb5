import { runCommand } from "./command.ts";
import { readConfigFile } from "./config/file.ts";
import { parseConfig } from "./config/parse.ts";
import { runDaemon } from "./io/daemon.ts";

void runCommand((configFile) => runDaemon(parseConfig(readConfigFile(configFile)), process.env));
