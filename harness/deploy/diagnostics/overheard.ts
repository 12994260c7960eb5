/** A busy broker may also carry cameras and logs, so what is kept is bounded. */
const MOST_TOPICS = 20_000;
const PAYLOADS_A_TOPIC = 8;
const LONGEST_PAYLOAD = 16_384;

/** The latest messages on each topic, retained or not. */
export class Overheard {
  readonly #payloads = new Map<string, string[]>();
  readonly #live = new Map<string, string[]>();

  readonly take = (topic: string, payload: string, retained = false): void => {
    const earlier = this.#payloads.get(topic);
    if (payload.length > LONGEST_PAYLOAD || (!earlier && this.#payloads.size >= MOST_TOPICS)) return;
    this.#payloads.set(topic, [...(earlier ?? []), payload].slice(-PAYLOADS_A_TOPIC));
    if (!retained) this.#live.set(topic, [...this.live(topic), payload].slice(-PAYLOADS_A_TOPIC));
  };

  get topics(): string[] {
    return [...this.#payloads.keys()].sort();
  }

  /** Oldest first. A device may spread its values over several messages. */
  all(topic: string): readonly string[] {
    return this.#payloads.get(topic) ?? [];
  }

  /** Like `all`, without what the broker had kept, which may be of any age. */
  live(topic: string): readonly string[] {
    return this.#live.get(topic) ?? [];
  }

  last(topic: string): string | undefined {
    return this.all(topic).at(-1);
  }

  /** Returns each `X` for which `X/suffix` was heard. */
  prefixesWith(suffix: string): string[] {
    return this.topics.flatMap((topic) => (topic.endsWith(`/${suffix}`) ? [topic.slice(0, -suffix.length - 1)] : []));
  }
}
