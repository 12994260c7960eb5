import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { SharedCores } from "./shared-cores.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const reading = (totalMs) => async () => ({ idleMs: 0, totalMs });

it("shares a reading for a tenth of a second", async () => {
  const cores = new SharedCores();
  await cores.times(reading(1));
  vi.advanceTimersByTime(99);
  expect(await cores.times(reading(2))).toMatchObject({ totalMs: 1 });
  vi.advanceTimersByTime(1);
  expect(await cores.times(reading(3))).toMatchObject({ totalMs: 3 });
});

it("does not wait for a sandbox that is frozen", async () => {
  const cores = new SharedCores();
  void cores.times(() => new Promise(() => {}));
  expect(await cores.times(reading(2))).toMatchObject({ totalMs: 2 });
});
