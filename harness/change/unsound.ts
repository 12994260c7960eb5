import { UsageError } from "../errors.ts";
import { YamlError } from "../yaml-file.ts";

/** Files that a model or the person wrote do not hold. Each problem says what to change. */
export class Unsound extends UsageError {
  readonly problems: readonly string[];

  constructor(problems: readonly string[]) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

/** Throws an `Unsound` unless every item is `false` or `undefined`. */
export function requireSound(problems: readonly (string | false | undefined)[]): void {
  const found = problems.filter((problem) => typeof problem === "string");
  if (found.length > 0) throw new Unsound(found);
}

/** Runs one of the harness's readers on such files, and turns its refusal into an `Unsound` that leaves out `folder`. */
export async function reading<T>(read: () => T | Promise<T>, folder?: string): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const problems = error instanceof YamlError || error instanceof Unsound ? error.problems : [error.message];
    const relative = (problem: string): string =>
      folder === undefined ? problem : problem.replaceAll(`${folder}/`, "").replaceAll(folder, "the feature's folder");
    throw new Unsound(problems.map(relative));
  }
}
