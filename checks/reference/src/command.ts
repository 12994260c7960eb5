/** Something that the user can put right. It is shown without a stack trace. */
export class Problem extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || String(codeOf(error)) : String(error);
}

export function codeOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}

/** Runs a command that takes the config file as its only argument, and ends the process. */
export async function runCommand(command: (configFile: string) => Promise<void> | void): Promise<void> {
  const [configFile, ...others] = process.argv.slice(2);
  try {
    if (configFile === undefined || others.length > 0) throw new Problem("Give the config file as the only argument.");
    await command(configFile);
    process.stdout.write("", () => process.exit(0));
  } catch (error) {
    const text = error instanceof Error && !(error instanceof Problem) ? error.stack : messageOf(error);
    process.stderr.write(`${text}\n`, () => process.exit(1));
  }
}
