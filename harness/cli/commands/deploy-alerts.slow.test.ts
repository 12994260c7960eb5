/** One house with alerts to a real ntfy server, and one story in order. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type HouseRig, startHouseRig } from "../../../test/support/house-rig.ts";
import { type Ntfy, noNtfy, startNtfy } from "../../../test/support/ntfy.ts";
import { noSecondEngine } from "../../../test/support/second-engine.ts";

const SOON = { timeout: 90_000, interval: 500 };

describe.skipIf(noSecondEngine || noNtfy)("a deployed house with alerts", { timeout: 900_000 }, () => {
  let rig: HouseRig;
  let ntfy: Ntfy;
  beforeAll(async () => {
    rig = await startHouseRig();
    ntfy = await startNtfy({ needsToken: true });
    const file = join(rig.dir, "harness.yaml");
    const alerts = [{ type: "ntfy", url: ntfy.url, tokenEnv: "NTFY_TOKEN" }];
    const house = { ...rig.settings, alerts, alertAfter: "2s" };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), house }));
  }, 900_000);
  afterAll(() => Promise.all([rig?.close(), ntfy?.close()]));

  const titles = async () => (await ntfy.messages()).map(({ title }) => title);
  const container = (role) => rig.docker.getContainer(`heating-house-${role}`);

  it("raises nothing through two deploys, the second with the token that the house machine has kept", async () => {
    const build = await rig.approvedVariant("watched");
    await rig.run(0, ["deploy", build, "--apply"], { NTFY_TOKEN: ntfy.token });
    await rig.run(0, ["deploy", build, "--apply"]);
    rig.editHouse((text) => text.replace("target: 20", "target: 21"));
    expect(await rig.run(0, ["house"])).toMatchObject({ health: "well", incidents: [], configDiffers: true });
    expect(await titles()).toEqual([]);
    expect(JSON.stringify(await container("watcher").inspect())).not.toContain(ntfy.token);
  });

  it("tells of an unplugged device and of a killed controller, and of their ends", async () => {
    const { device } = rig.house.room("cellar").relay;
    await device.losePower();
    await expect.poll(titles, SOON).toHaveLength(1);
    expect((await rig.run(1, ["house"])).incidents).toMatchObject([{ kind: "device-down", subject: "cellar" }]);
    await device.restorePower();
    await expect.poll(titles, SOON).toHaveLength(2);
    await container("controller").kill();
    await expect.poll(titles, SOON).toHaveLength(3);
    await container("controller").start();
    await expect.poll(titles, SOON).toHaveLength(4);
    expect(await titles()).toEqual([
      "Heating: a device is out of order",
      "Heating, resolved: a device is out of order",
      "Heating: the controller is down",
      "Heating, resolved: the controller is down",
    ]);
  });

  it("cannot tell once the watcher is stopped", async () => {
    await container("watcher").stop();
    expect(await rig.run(3, ["house"])).toMatchObject({ health: "unknown", running: true });
  });
});
