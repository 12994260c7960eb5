import { type Fields, fieldsOf } from "../values.ts";
import type { Kind } from "./kinds.ts";

/** One mapping of the config. It collects problems in place of throwing, so that all are reported at once. */
export class Section {
  readonly #fields: Fields;
  readonly #path: string;
  readonly #problems: string[];
  readonly #known = new Set<string>();

  private constructor(fields: Fields, path: string, problems: string[]) {
    this.#fields = fields;
    this.#path = path;
    this.#problems = problems;
  }

  /** Any key that `read` does not ask for is unknown. */
  static read<T>(value: unknown, path: string, problems: string[], read: (section: Section) => T): T {
    const fields = fieldsOf(value);
    if (!fields) problems.push(`${path}: ${value === undefined ? "is required" : "must be a mapping"}`);
    // What is not a mapping lacks every key, and saying so for each would only be noise.
    const section = new Section(fields ?? {}, path, fields ? problems : []);
    const result = read(section);
    for (const key of Object.keys(section.#fields)) {
      if (!section.#known.has(key)) section.refuse(key, "is not a known key here");
    }
    return result;
  }

  has(key: string): boolean {
    return Object.hasOwn(this.#fields, key);
  }

  refuse(key: string, problem: string): void {
    this.#problems.push(`${this.#pathOf(key)}: ${problem}`);
  }

  required<T>(key: string, kind: Kind<T>): T {
    const value = kind.read(this.#take(key));
    if (value === undefined) this.refuse(key, `${this.has(key) ? "" : "is required, and "}must be ${kind.expected}`);
    return value ?? kind.placeholder;
  }

  optional<T>(key: string, kind: Kind<T>): T | undefined {
    return this.has(key) ? this.required(key, kind) : undefined;
  }

  section<T>(key: string, read: (section: Section) => T): T {
    return Section.read(this.#take(key), this.#pathOf(key), this.#problems, read);
  }

  /** A section that reads as empty when it is left out. */
  optionalSection<T>(key: string, read: (section: Section) => T): T {
    return this.has(key) ? this.section(key, read) : Section.read({}, key, this.#problems, read);
  }

  list<T>(key: string, atLeast: 0 | 1, read: (section: Section) => T): T[] {
    const items = this.has(key) ? this.#take(key) : [];
    if (!Array.isArray(items) || items.length < atLeast) {
      this.refuse(key, atLeast === 0 ? "must be a list" : "must be a list of at least one");
      return [];
    }
    return items.map((item, index) => Section.read(item, `${this.#pathOf(key)}[${index}]`, this.#problems, read));
  }

  /** One section, or a list of up to `atMost`. */
  oneOrSeveral<T>(key: string, atMost: number, read: (section: Section) => T): T[] {
    const value = this.#take(key);
    if (!Array.isArray(value)) return [this.section(key, read)];
    if (value.length > atMost) this.refuse(key, `must be a list of at most ${atMost}`);
    return this.list(key, 1, read);
  }

  #take(key: string): unknown {
    this.#known.add(key);
    return this.#fields[key];
  }

  #pathOf(key: string): string {
    return this.#path === "" ? key : `${this.#path}.${key}`;
  }
}
