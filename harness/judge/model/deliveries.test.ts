import { expect, it } from "vitest";
import { deliveriesOf } from "./deliveries.ts";

const message = (atMs, from, topic, payload) => ({ kind: "message", atMs, from, topic, payload, retain: true });

it.each([
  [20, 80],
  [200, 600],
])("lets what was retained %i ms into a connection arrive after a message at %i ms", (retainedMs, newerMs) => {
  const trace = [
    { kind: "connected", atMs: 0 },
    message(retainedMs, "house", "window", "open"),
    message(70, "controller", "heating/availability", "online"),
    message(newerMs, "house", "window", "closed"),
    { kind: "ended", atMs: 5000 },
  ].sort((a, b) => a.atMs - b.atMs);
  const deliveries = deliveriesOf(trace, "heating", { secondMs: 1000, graceMs: 500, lateMs: 2000 });
  const sinceTheNewer = deliveries.slice(deliveries.findLastIndex(({ certain }) => certain));
  expect(sinceTheNewer.slice(0, 2)).toMatchObject([
    { text: "closed", certain: true },
    { text: "open", certain: false },
  ]);
});
