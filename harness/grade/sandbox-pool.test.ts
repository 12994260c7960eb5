import { setImmediate as turn } from "node:timers/promises";
import { expect, it } from "vitest";
import { SandboxPool } from "./sandbox-pool.ts";

function poolOf(size, reset = async () => {}) {
  const opened = [];
  const open = async () => {
    const sandbox = { lost: { aborted: false }, isClosed: false, reset, close: async () => (sandbox.isClosed = true) };
    opened.push(sandbox);
    return sandbox;
  };
  return { opened, pool: new SandboxPool({ open }, { id: "image" }, (work) => work(), size) };
}

it("opens no more sandboxes than its size, and serves waiting runs in order", async () => {
  const { opened, pool } = poolOf(2);
  const begun = [];
  await Promise.all([0, 1, 2, 3, 4].map((run) => pool.use(() => turn(begun.push(run)))));
  expect(begun).toEqual([0, 1, 2, 3, 4]);
  expect(opened).toHaveLength(2);
  await pool.close();
  expect(opened.map(({ isClosed }) => isClosed)).toEqual([true, true]);
});

it("gives a waiting run a new sandbox when the last run failed and left traces", async () => {
  const { opened, pool } = poolOf(1, () => Promise.reject(new Error("traces")));
  const [failed, next] = await Promise.allSettled([
    pool.use(() => Promise.reject(new Error("fault"))),
    pool.use(async (sandbox) => opened.indexOf(sandbox)),
  ]);
  expect([failed.reason.message, next.value, opened[0].isClosed]).toEqual(["fault", 1, true]);
});
