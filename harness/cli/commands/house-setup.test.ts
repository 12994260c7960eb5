import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Broker } from "../../../sim-devices/index.ts";
import { harness, startHarness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { simulatedHouse } from "../../../test/support/simulated-house.ts";
import { probesOf } from "../../deploy/diagnostics/probes.ts";
import { survey } from "../../deploy/diagnostics/survey.ts";
import { withBrokerFromHere } from "../../deploy/machine/broker.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { parseHouseConfig, readHouseFile } from "../../house-config/house-file.ts";

const LOGIN = { username: "heating", password: "swordfish" };
const ENV = { HEATING_MQTT_USERNAME: LOGIN.username, HEATING_MQTT_PASSWORD: LOGIN.password };

describe("harness house discover", () => {
  it("drafts every room of `harness sim`, and the draft and the bundled config pass the doctor's probes", async () => {
    const sim = startHarness(["sim", "--port", "0"]).child;
    let said = "";
    sim.stderr.on("data", (text) => (said += text));
    await vi.waitFor(() => expect(said).toContain("Type help"), { timeout: 60_000 });
    const [, url] = /is at (\S+)/.exec(said);

    const dir = folderWith();
    const { exitCode, stdout } = await harness(["house", "discover", "--broker", url, "--listen", "3s", "--dir", dir]);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("with 5 rooms")]);
    expect(stdout).not.toContain("house.config");
    expect((await harness(["house", "check", "--dir", dir])).exitCode).toBe(0);
    const { config, text } = readHouseFile(join(dir, "house.yaml"));
    const real = parseHouseConfig(FIVE_ROOM_HOUSE);
    const wiringOf = ({ zones, boiler }) => [
      boiler.relay,
      Object.fromEntries(
        zones.map(({ name, relay, sensors }) => [name, [relay, sensors.map(({ staleAfterMs, ...sensor }) => sensor)]]),
      ),
    ];
    expect(wiringOf(config)).toEqual(wiringOf(real));
    expect(text).toMatch(/field: temperature } # 1\d(\.\d)? °C/);
    expect(text).toContain("{ topic: zigbee2mqtt/terrace-door, field: contact, open: false, closed: true }");
    for (const house of [config, real]) {
      const heard = await withBrokerFromHere({ url }, undefined, (broker) => survey(broker, house, 20_000));
      expect(probesOf(house, heard).filter(({ ok }) => !ok)).toEqual([]);
    }
  });

  it("only asks, finds sensors that sleep, and keeps the login out of the draft", async () => {
    const { url, methods } = await simulatedHouse({ login: LOGIN });
    const dir = folderWith();
    const args = ["house", "discover", "--broker", url, "--listen", "2s", "--dir", dir, "--json"];
    expect(await harness(args)).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("house.passwordEnv") });
    const { file, sensors } = JSON.parse((await harness([...args, "--out", join(dir, "new/a.yaml")], ENV)).stdout);
    expect(sensors.filter(({ asleep }) => asleep)).toHaveLength(3);
    expect(readFileSync(file, "utf8")).not.toContain(LOGIN.password);
    expect([...new Set(methods.map((method) => /\.Get/.test(method)))]).toEqual([true]);
  });

  it("overwrites nothing, shows no password, and writes nothing if it hears nothing", async () => {
    const broker = await Broker.start();
    onTestFinished(() => broker.close());
    const { url } = await broker.listen({ owner: "harness" });
    const dir = folderWith({ "mine.yaml": "precious" });
    symlinkSync(join(dir, "elsewhere"), join(dir, "link.yaml"));
    const discover = (...more) =>
      harness(["house", "discover", "--broker", url, "--listen", "1s", "--dir", dir, ...more]);
    for (const name of ["mine.yaml", "link.yaml"]) expect((await discover("--out", join(dir, name))).exitCode).toBe(2);
    const withLogin = await discover("--broker", url.replace("//", "//me:swordfish@"));
    expect([withLogin.exitCode, withLogin.stderr]).toEqual([2, expect.not.stringContaining("swordfish")]);
    expect((await discover()).exitCode).toBe(1);
    expect(readdirSync(dir)).toEqual(["link.yaml", "mine.yaml"]);
    expect(readFileSync(join(dir, "mine.yaml"), "utf8")).toBe("precious");
  });
});

describe("harness house identify", () => {
  it("clicks once on a timer after a yes, and never the boiler of an unfinished config", async () => {
    const { url, house } = await simulatedHouse({ factory: true });
    const text = `broker: { url: "${url}" }\nboiler: { relay: { shelly: shellyplus1-0001, channel: 0 } }\nzones:\n`;
    const dir = folderWith({ "house.yaml": text });
    const identify = (...words) => harness(["house", "identify", ...words, "--for", "1s", "--dir", dir]);
    const switches = [];
    for (const relay of house.relays) relay.on("switch", (change) => switches.push(change));

    expect(await identify("shellypro4pm-0001", "2")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("--yes"),
    });
    expect(await identify("shellyplus1-0001", "--yes")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("boiler's"),
    });
    expect(switches).toEqual([]);
    expect((await identify("shellypro4pm-0001", "2", "--yes")).exitCode).toBe(0);
    expect(switches).toMatchObject([
      { channel: 2, output: true, timer: { durationS: 1 } },
      { channel: 2, output: false, source: "timer" },
    ]);
  });
});
