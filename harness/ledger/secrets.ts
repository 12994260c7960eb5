/** Shorter values, such as the dummy key of a local server, would match ordinary text. */
const MIN_SECRET_LENGTH = 8;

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
    const longestFirst = this.values.sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }

  /** A copy of a JSON value, with every string in it redacted. */
  redactJson<T>(value: T): T {
    if (this.#values.size === 0) return value;
    return JSON.parse(
      JSON.stringify(value, (_, item: unknown) => (typeof item === "string" ? this.redact(item) : item)),
    );
  }
}
