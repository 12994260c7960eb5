import { lastLines, printable } from "../../text.ts";
import type { Engine } from "../engine/engine.ts";

interface Progress {
  readonly stream?: string;
  readonly error?: string;
}

/** Waits for a build, pull or import. The engine reports their failure inside a stream that itself succeeds. */
export async function followProgress({ docker }: Engine, stream: NodeJS.ReadableStream): Promise<void> {
  const events = await new Promise<Progress[]>((resolve, reject) => {
    docker.modem.followProgress(stream, (error, all) => (error ? reject(error) : resolve(all)));
  });
  const failure = events.find((event) => event.error)?.error;
  if (failure === undefined) return;
  throw new Error(printable(`${failure}\n${lastLines(events.map((event) => event.stream ?? "").join(""), 15)}`));
}
