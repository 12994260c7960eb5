/** Living with a deployed house. Each test starts from what the one before left. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { connectAsync } from "mqtt";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ATTIC, type HouseRig, LOGIN, startHouseRig } from "../../../test/support/house-rig.ts";
import { noSecondEngine } from "../../../test/support/second-engine.ts";
import { peekJournal, probationStartOf } from "../../deploy/machine/journal.ts";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { toolchainTag } from "../../sandbox/image/toolchain.ts";

const NO_LOGIN = { HEATING_MQTT_USERNAME: "", HEATING_MQTT_PASSWORD: "" };
const twoRooms = (text) => `${text}${ATTIC}home_assistant: { discovery: true }\n`;

describe.skipIf(noSecondEngine)("daily life", { timeout: 600_000 }, () => {
  let rig: HouseRig;
  let build: string;
  let firstSinceMs: number;
  let brokerUrl: string;
  let isBrokerDown = false;
  /** The house reaches its broker through this, as it would a container's published port. */
  const proxy = createServer((socket) => {
    if (isBrokerDown) socket.destroy();
    else pipeline(socket, connect(Number(new URL(brokerUrl).port), "127.0.0.1"), socket, () => {});
  });
  const running = async () => (await peekJournal({ docker: rig.docker, tools: toolchainTag() })).current;

  beforeAll(async () => {
    rig = await startHouseRig();
    brokerUrl = parseHouseConfig(readFileSync(join(rig.dir, "house.yaml"), "utf8")).broker.url;
    await once(proxy.listen(0, "127.0.0.1"), "listening");
  }, 600_000);
  afterAll(async () => {
    proxy.close();
    await rig?.close();
  });

  const editHouse = (edit) =>
    rig.editHouse((text) => edit(text.replace(brokerUrl, `mqtt://127.0.0.1:${proxy.address().port}`)));

  async function retainedTopics() {
    const client = await connectAsync(brokerUrl, LOGIN);
    const topics = [];
    client.on("message", (topic, _, { retain }) => retain && topics.push(topic));
    await client.subscribeAsync(["heating/#", "homeassistant/#"]);
    // The broker sends what is retained before it answers the next request.
    await client.unsubscribeAsync("heating/#");
    await client.endAsync();
    return topics.sort();
  }

  it("sets every room, and goes away", async () => {
    editHouse(twoRooms);
    build = await rig.approvedVariant("daily");
    await rig.run(0, ["deploy", build, "--apply"]);
    firstSinceMs = (await running()).sinceMs;

    expect((await rig.run(0, ["house", "set", "all", "14"])).zones).toMatchObject([{ target: 14 }, { target: 14 }]);
    expect((await rig.run(2, ["house", "away", "--for", "31d"])).said).toContain("with no end");
    const until = `${new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10)}T15:00`;
    expect(await rig.run(0, ["house", "away", "--until", until], NO_LOGIN)).toMatchObject({
      until: expect.stringContaining(until),
      zones: [{ target: 12 }, { target: 12 }],
    });
  });

  it("applies a new target on a yes to its diff, keeping the time away and the count", async () => {
    editHouse((text) => twoRooms(text).replace("target: 20", "target: 19"));
    const { digest, diff } = await rig.run(1, ["house", "apply"]);
    expect(diff).toMatch(/^- +target: 20\n\+ +target: 19$/m);
    editHouse((text) => twoRooms(text).replace("target: 20", "target: 29"));
    expect((await rig.run(1, ["house", "apply", "--digest", digest])).said).toContain("--digest is not");

    editHouse((text) => twoRooms(text).replace("target: 20", "target: 19"));
    const applied = await rig.run(0, ["house", "apply", "--digest", digest], NO_LOGIN);
    expect(applied.said).not.toContain("Playing the verification set");
    expect(applied.said).toContain("not played again");
    expect(await running()).toMatchObject({ id: applied.release, probationSinceMs: firstSinceMs });
    expect((await rig.run(0, ["house", "home"])).zones).toMatchObject([{ target: 19 }, { target: 20 }]);
    expect(await rig.run(0, ["house", "apply"])).toMatchObject({ applied: false });
  });

  it("shows the diff in a rollback's plan", async () => {
    const { stdout } = await rig.start(["rollback"]).finished;
    expect(stdout).toMatch(/replaces +only its house config.*\n- +target: 19\n\+ +target: 20\n.*count goes on/s);
  });

  it("takes the long way to remove a room, and clears what it left retained", async () => {
    expect(await retainedTopics()).toContain("homeassistant/climate/heating_attic/config");
    editHouse((text) => `${text}home_assistant: { discovery: true }\n`);
    await rig.approve(rig.builds.open(build));
    expect((await rig.run(1, ["house", "apply"])).said).toContain("A room, a device or another setting");
    await rig.run(0, ["deploy", build, "--apply"]);
    expect(await retainedTopics()).toEqual([
      "heating/availability",
      "heating/cellar/state",
      "homeassistant/climate/heating_cellar/config",
    ]);
    expect(probationStartOf(await running())).toBeGreaterThan(firstSinceMs);
  });

  it("says that the broker is down", async () => {
    isBrokerDown = true;
    const { said } = await rig.run(3, ["house", "set", "cellar", "21"]);
    expect(said).toContain("Nothing was sent: the broker is down");
    expect(said).not.toContain("Premature");
  });
});
