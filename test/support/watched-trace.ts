import type { Heard } from "../../harness/judge/entries.ts";
import type { Trace } from "../../harness/judge/trace.ts";
import type { Scenario } from "../../harness/scenario/format.ts";

/** The scenario with its events played twice, and then time for a watcher to become sure of what it saw. */
export function prolonged(scenario: Scenario): Scenario {
  const { events, seconds } = scenario;
  const again = events.filter(({ at }) => at >= 0).map((event) => ({ ...event, at: event.at + seconds }));
  return { ...scenario, events: [...events, ...again], seconds: 2 * seconds + 15 };
}

/** What a watcher hears of a run if it starts `fromMs` into it, and is back `backAfterMs` after a broker's return. */
export function heardOf(trace: Trace, { clock }: Scenario, fromMs = 0, backAfterMs = 1000): Heard[] {
  const heard: Heard[] = [];
  const retained = new Map<string, string>();
  const unixMs = (atMs: number): number => Date.parse(clock) + atMs;
  let connectsAtMs = fromMs;
  let isListening = false;
  for (const event of trace) {
    if (!isListening && event.atMs >= connectsAtMs) {
      const atMs = unixMs(connectsAtMs);
      heard.push({ kind: "connected", atMs });
      for (const [topic, payload] of retained) heard.push({ kind: "message", atMs, topic, payload, retained: true });
      isListening = true;
    }
    const atMs = unixMs(event.atMs);
    if (event.kind === "broker-started") connectsAtMs = Math.max(fromMs, event.atMs + backAfterMs);
    if (event.kind === "broker-stopped") {
      if (isListening) heard.push({ kind: "lost", atMs, cause: "the connection closed" });
      [isListening, connectsAtMs] = [false, Number.POSITIVE_INFINITY];
      retained.clear();
    }
    if (event.kind === "message" && event.retain) retained.set(event.topic, event.payload);
    if (!isListening) continue;
    heard.push(
      event.kind === "message"
        ? { kind: "message", atMs, topic: event.topic, payload: event.payload }
        : { kind: "beat", atMs },
    );
  }
  return heard;
}
