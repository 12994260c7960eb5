import { setFlagsFromString } from "node:v8";
import { runCommand } from "./command.ts";
import { readConfigFile } from "./config/file.ts";
import { parseConfig } from "./config/parse.ts";
import { runDaemon } from "./io/daemon.ts";

// A controller is idle nearly all the time, so V8's optimising compilers would cost more than they save.
setFlagsFromString("--no-opt --no-maglev");

void runCommand((configFile) => runDaemon(parseConfig(readConfigFile(configFile)), process.env));
