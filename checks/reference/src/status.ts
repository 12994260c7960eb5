import { resolve } from "node:path";
import { Problem, runCommand } from "./command.ts";
import { readConfigFile } from "./config/file.ts";
import { askForStatus } from "./io/socket.ts";

// Only state_dir is read, so that a half-edited config does not hide a running controller.
void runCommand(async (configFile) => {
  const { fields, folder } = readConfigFile(configFile);
  if (typeof fields.state_dir !== "string") throw new Problem("state_dir: must be a path");
  const stateDir = resolve(folder, fields.state_dir);
  const status = await askForStatus(stateDir);
  if (status === undefined) throw new Problem(`No controller answers in ${stateDir}.`);
  console.log(status);
});
