/** The user asked for something that cannot be done as asked. Exit 2. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

/** The engine, a registry, a model service or the machine failed. Never a verdict on a build. Exit 3. */
export class EnvironmentFault extends Error {
  override readonly name: string = "EnvironmentFault";
}

/** The build itself is at fault: it went past a limit, broke its sandbox or holds what no build may hold. Exit 1. */
export class BuildFault extends Error {
  override readonly name: string = "BuildFault";
}

/** The request was understood and the answer is no. Exit 1. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
}

/** The user stopped the harness. Exit 130. */
export class Interrupted extends Error {
  override readonly name: string = "Interrupted";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
