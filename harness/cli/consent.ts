import { createInterface } from "node:readline/promises";

/** Asks at the terminal. Only `yes` is consent, and the end of the input is not. */
export async function saysYes(question: string, signal: AbortSignal): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${question} Type yes: `);
  const { value = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  signal.throwIfAborted();
  return value.trim().toLowerCase() === "yes";
}
