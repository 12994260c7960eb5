import { expect, it } from "vitest";
import { deliveriesOf } from "./deliveries.ts";

const message = (atMs, from, topic, payload) => ({ kind: "message", atMs, from, topic, payload, retain: true });

it("lets what was retained while the controller subscribed arrive after a newer message", () => {
  const trace = [
    { kind: "connected", atMs: 0 },
    message(20, "house", "window", "open"),
    message(70, "controller", "heating/availability", "online"),
    message(80, "house", "window", "closed"),
    { kind: "ended", atMs: 5000 },
  ];
  const deliveries = deliveriesOf(trace, "heating", { secondMs: 1000, graceMs: 500, lateMs: 2000 });
  expect(deliveries.findLast(({ kind }) => kind === "heard")).toMatchObject({ text: "open", certain: false });
});
