import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { type HouseRig, startHouseRig } from "../../../test/support/house-rig.ts";
import { noSecondEngine } from "../../../test/support/second-engine.ts";
import { eventsOf } from "../../ledger/history.ts";
import { bundled } from "../../paths.ts";

describe.skipIf(noSecondEngine)("Ctrl-C during a switch", { timeout: 600_000 }, () => {
  let rig: HouseRig;
  let old: string;
  beforeAll(async () => {
    rig = await startHouseRig();
  }, 600_000);
  afterAll(() => rig?.close());

  /** A terminal signals the whole process group, so the harness's own children get it too. */
  async function deployInterruptedAt(said: string, id: string) {
    const args = [bundled("bin/harness.js"), "deploy", id, "--apply", "--json", "--dir", rig.dir];
    const child = spawn(process.execPath, args, { env: { ...process.env, ...rig.env }, detached: true });
    onTestFinished(() => void child.kill("SIGKILL"));
    let [stdout, stderr] = ["", ""];
    child.stdout.on("data", (text) => {
      stdout += text;
    });
    child.stderr.on("data", (text) => {
      if (!stderr.includes(said) && `${stderr}${text}`.includes(said)) process.kill(-child.pid, "SIGINT");
      stderr += text;
    });
    const [exitCode] = await once(child, "close");
    return { exitCode, stderr, ...JSON.parse(stdout) };
  }

  it.each([
    ["Stopping the old", "stopped-old"],
    ["The new controller has started", "started-new"],
  ])("after %s, the old controller is put back and heats", async (said, lastStep) => {
    if (old === undefined) {
      old = await rig.approvedVariant("old");
      await rig.run(0, ["deploy", old, "--apply"]);
    }
    const successor = await rig.approvedVariant(`after-${lastStep}`);
    const ending = await deployInterruptedAt(said, successor);
    expect(ending, JSON.stringify(ending)).toMatchObject({
      exitCode: 130,
      outcome: "rolled-back",
      restored: { build: old },
      stderr: expect.stringContaining("may leave the house with no controller"),
    });
    expect(eventsOf(await rig.builds.open(successor).entries(), "deploy.stepped").at(-1).step).toBe(lastStep);

    // Seen at the relay first, since `harness house` would settle a switch that was left open.
    const { relay, sensors } = rig.house.room("cellar");
    for (const [tC, on] of [
      [23, false],
      [17, true],
    ]) {
      await sensors[0].thermometer.reports(tC);
      await expect.poll(() => relay.channel.output, { timeout: 60_000 }).toBe(on);
    }
    const house = await rig.run(0, ["house"]);
    expect(house).toMatchObject({ build: old, running: true });
    expect(house.said).not.toContain("Settling");
  });
});
