/** Shorter values, such as the dummy key of a local server, would match ordinary text. */
const MIN_SECRET_LENGTH = 8;

/** Such as `grade.finished`, `accepted` or a check's id. */
const NAME = /^[a-z]+([.-][a-z]+)*$/;
/** What a device or a build said is never a name, whatever it looks like. */
const SAID = new Set(["payload", "text", "output"]);
const WORD = /^[a-z]+$/;

/** The values that must appear in nothing stored or printed. */
export class Secrets {
  readonly #values = new Set<string>();

  add(...values: readonly (string | undefined)[]): void {
    for (const value of values) if (value !== undefined && value.length >= MIN_SECRET_LENGTH) this.#values.add(value);
  }

  get values(): string[] {
    return [...this.#values];
  }

  redact(text: string): string {
    return without(this.values, text);
  }

  /**
   * A copy of a JSON value, with every string in it redacted. A password that is a plain word is left in a name, where
   * it stands by chance, and where blanking it would change what a record means.
   */
  redactJson<T>(value: T): T {
    if (this.#values.size === 0) return value;
    const notWords = this.values.filter((secret) => !WORD.test(secret));
    const redact = (key: string, item: unknown): unknown => {
      if (typeof item !== "string") return item;
      return NAME.test(item) && !SAID.has(key) ? without(notWords, item) : this.redact(item);
    };
    return JSON.parse(JSON.stringify(value, redact));
  }
}

function without(secrets: readonly string[], text: string): string {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
}
