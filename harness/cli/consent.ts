import { createInterface } from "node:readline/promises";

/** Asks at the terminal. Only `yes` is consent, and the end of the input is not. */
export async function saysYes(question: string, signal: AbortSignal): Promise<boolean> {
  return (await ask(`${question} Type yes: `, signal)).toLowerCase() === "yes";
}

/** Returns the line that the person types, which is empty at the end of the input. */
export async function ask(question: string, signal: AbortSignal): Promise<string> {
  const terminal = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(question);
  const { value = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  signal.throwIfAborted();
  return value.trim();
}
