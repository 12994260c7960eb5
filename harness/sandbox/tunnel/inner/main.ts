/** The tunnel's inner end. It is bundled and passed to `node -e`, so no file in the sandbox holds it. */
import { performServerHandshake, type ServerHttp2Stream } from "node:http2";
import { BuildFault, messageOf } from "../../../errors.ts";
import { snapshotFolder, writeFolder } from "../../../ledger/folder.ts";
import {
  decode,
  decodeTree,
  encode,
  encodeJson,
  encodeTree,
  type Frame,
  INNER_BUG_EXIT_CODE,
  type InnerSettings,
  type TunnelCall,
} from "../protocol.ts";
import { joinPipes } from "../stdio.ts";
import { CommandRunner } from "./commands.ts";
import { coreTimes } from "./cores.ts";
import { asUser, emptyScratch, readSmallFile, writeSmallFile } from "./files.ts";
import { Listeners } from "./listeners.ts";
import { RunQueue } from "./run-queue.ts";
import { TimerLag } from "./timer-lag.ts";

const settings = JSON.parse(process.argv.at(-1) ?? "") as InnerSettings;
// The process is renamed, because agents run `pkill node` to stop their own programs.
process.title = "harness-tunnel";

process.on("uncaughtException", (error) => {
  console.error(messageOf(error));
  process.exit(INNER_BUG_EXIT_CODE);
});

const commands = new CommandRunner(settings);
const listeners = new Listeners();
const timerLag = new TimerLag();
const runQueue = settings.ownsProcesses && settings.uid !== undefined ? new RunQueue() : undefined;

async function body(frames: AsyncIterable<Frame>): Promise<Buffer | undefined> {
  const parts: Buffer[] = [];
  for await (const { payload } of frames) parts.push(payload);
  return parts.length > 0 ? Buffer.concat(parts) : undefined;
}

async function answer(call: TunnelCall, frames: AsyncIterable<Frame>, stream: ServerHttp2Stream): Promise<void> {
  switch (call.call) {
    case "run":
      return commands.run(call, body(frames), stream);
    case "signal":
      return commands.signal(call.id, call.signal);
    case "listen":
      return listeners.listen(call.id, call.port, (event) => stream.write(encodeJson(event)));
    case "unlisten":
      return listeners.close(call.id);
    case "put": {
      const tree = await decodeTree(frames);
      return asUser(settings.uid, () => writeFolder(call.folder, tree));
    }
    case "take": {
      const { tree, leftOut } = asUser(settings.uid, () => snapshotFolder(settings.workDir, call.maxBytes));
      stream.write(encodeJson(leftOut));
      for (const frame of encodeTree(tree)) stream.write(frame);
      return;
    }
    case "write": {
      const content = await body(frames);
      return asUser(settings.uid, () => writeSmallFile(call.path, content ?? Buffer.alloc(0)));
    }
    case "read": {
      const content = asUser(settings.uid, () => readSmallFile(call.path));
      if (content !== undefined) stream.write(encode("data", content));
      return;
    }
    case "lateness":
      stream.write(encodeJson({ timerMs: timerLag.takeWorstLatenessMs() }));
      return;
    case "cpu":
      stream.write(encodeJson(commands.cpuMs()));
      return;
    case "cpu-use":
      stream.write(encodeJson((await runQueue?.take()) ?? { elapsedMs: 0, ranMs: 0, waitedMs: 0 }));
      return;
    case "cores":
      stream.write(encodeJson(coreTimes()));
      return;
    case "clock":
      stream.write(encodeJson(Date.now()));
      return;
    case "reset":
      listeners.closeAll();
      await commands.killAll();
      emptyScratch(settings);
      timerLag.takeWorstLatenessMs();
      return;
  }
}

async function serve(stream: ServerHttp2Stream): Promise<void> {
  const frames = decode(stream);
  try {
    const first = await frames.next();
    if (!first.done) await answer(JSON.parse(first.value.payload.toString()) as TunnelCall, frames, stream);
    stream.end();
  } catch (error) {
    stream.end(encode(error instanceof BuildFault ? "refusal" : "error", messageOf(error)));
  }
}

function shutDown(): void {
  session.destroy(); // This comes first, or the harness would take the kills for the commands' own exits.
  void commands.killAll().finally(() => process.exit(0));
}

const session = performServerHandshake(joinPipes(process.stdin, process.stdout), {
  maxSessionMemory: 256,
});
session.on("stream", (stream, headers) => {
  stream.on("error", () => {}); // The harness hung up on this one call.
  const open = !stream.destroyed && !stream.closed;
  if (open) stream.respond({ ":status": 200 });
  if (headers[":method"] === "CONNECT") listeners.join(Number.parseInt(String(headers[":authority"]), 10), stream);
  else if (open) void serve(stream);
});
session.on("error", shutDown).on("close", shutDown);
process.stdin.on("end", shutDown);
setTimeout(shutDown, settings.lifetimeMs);
