import { runCommand } from "./command.ts";
import { readConfigFile } from "./config/file.ts";
import { parseConfig } from "./config/parse.ts";

void runCommand((configFile) => {
  parseConfig(readConfigFile(configFile));
  console.log("The config is valid.");
});
