/** A command in a session's sandbox, by which a model has the harness judge its files before it hands them in. */
import pLimit from "p-limit";
import { messageOf } from "../errors.ts";
import type { Tree } from "../ledger/tree.ts";
import { bulletList } from "../loop/review.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Unsound } from "./unsound.ts";

/** A check can take a minute of the machine's time, and costs the model next to nothing. */
const MAX_CHECKS = 20;

export interface CheckCommand {
  readonly command: string;
  /** Resolves once no check is running. */
  idle(): Promise<void>;
}

/** The command only connects and prints. The harness reads nothing from the connection, and takes the files itself. */
export async function offerCheck(sandbox: Sandbox, examine: (tree: Tree) => Promise<unknown>): Promise<CheckCommand> {
  const inTurn = pLimit(1);
  let count = 0;
  async function verdict(): Promise<string> {
    if (++count > MAX_CHECKS) return `The check has run ${MAX_CHECKS} times, which is its limit. End your turn.`;
    try {
      await examine((await sandbox.take()).tree);
      return "The files hold. You can end your turn.";
    } catch (error) {
      if (error instanceof Unsound) return `The files do not hold yet:\n${bulletList(error.problems)}`;
      return `The check could not be made: ${messageOf(error)}`;
    }
  }
  const { port } = await sandbox.listen((socket) => {
    socket.on("error", () => {}).resume();
    void inTurn(verdict).then((text) => socket.end(`${text}\n`));
  });
  const file = `${sandbox.scratchDir}/check.sh`;
  await sandbox.writeFile(file, `cat < /dev/tcp/127.0.0.1/${port}\n`);
  return { command: `bash ${file}`, idle: () => inTurn(() => {}) };
}
