/**
 * A Unix socket in state_dir is both the single-instance lock and the way to the status. The kernel closes it when its
 * owner dies, so it cannot go stale as a process id can. Both ends make state_dir their working folder, because a
 * socket's address is limited to about 100 bytes.
 */
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { codeOf, messageOf, Problem } from "../command.ts";

const SOCKET_NAME = /^controller-\w+\.sock$/;
const NOBODY_LISTENS: readonly unknown[] = ["ECONNREFUSED", "ENOENT", "ENOTSOCK"];
const ANSWER_TIMEOUT_MS = 2000;

export interface Lock {
  readonly serve: (status: () => string) => void;
  readonly release: () => void;
}

/** Each start listens under a name of its own before it looks for others, so two that race cannot both win. */
export async function lockStateDir(stateDir: string): Promise<Lock> {
  const ownName = `controller-${Math.random().toString(36).slice(2)}.sock`;
  let answer = (): string => "";
  const server = createServer((socket) => socket.on("error", () => socket.destroy()).end(answer()));
  try {
    mkdirSync(stateDir, { recursive: true });
    process.chdir(stateDir);
    await once(server.listen(ownName), "listening");
    for (const name of socketNames().filter((other) => other !== ownName)) {
      if ((await ask(name)) !== undefined) throw new Error("another controller is running there");
      rmSync(name, { force: true });
    }
  } catch (error) {
    server.close();
    throw new Problem(`Cannot use the state_dir ${stateDir}: ${messageOf(error)}`);
  }
  return {
    serve: (status) => {
      answer = status;
    },
    release: () => server.close(),
  };
}

export async function askForStatus(stateDir: string): Promise<string | undefined> {
  try {
    process.chdir(stateDir);
    const answers = await Promise.all(socketNames().map(ask));
    return answers.find((answer) => answer);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new Problem(`Cannot reach the controller in ${stateDir}: ${messageOf(error)}`);
  }
}

function socketNames(): string[] {
  return readdirSync(".").filter((name) => SOCKET_NAME.test(name));
}

/** Undefined if nobody listens; empty if somebody does but gives no answer. */
function ask(name: string): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    let text = "";
    const socket = connect({ path: name }).setEncoding("utf8");
    socket.setTimeout(ANSWER_TIMEOUT_MS, () => socket.destroy());
    socket.on("data", (chunk) => {
      text += chunk;
    });
    socket.on("end", () => resolve(text));
    socket.on("close", () => resolve(""));
    socket.on("error", (error) => (NOBODY_LISTENS.includes(codeOf(error)) ? resolve(undefined) : reject(error)));
  });
}
