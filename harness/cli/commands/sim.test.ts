import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import mqtt from "mqtt";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broker, Clock } from "../../../sim-devices/index.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { bundled } from "../../paths.ts";
import { withBrokerUrl } from "../../simulator/simulation.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 20 });

function sim(args, { files = {}, env = {} } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "sim-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const child = spawn(process.execPath, [bundled("bin/harness.js"), "sim", ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => {
    child.kill("SIGKILL");
    rmSync(cwd, { recursive: true });
  });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  return {
    child,
    output,
    says: (text) => until(() => expect(output.stderr).toContain(text)),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    exitCode: once(child, "close").then(([code]) => code),
  };
}

test("a client with the saved config hears the sensors and switches a relay, and typed lines act", async () => {
  const { child, output, says, read, exitCode } = sim([
    "--port",
    "0",
    "--save",
    "config.yaml",
    "--rate",
    "2",
    "--json",
  ]);
  await says("Type help");
  expect(Clock.parse(/HEATING_CLOCK=(\S+)/.exec(output.stderr)[1]).rate).toBe(2);
  const { url } = parseHouseConfig(read("config.yaml")).broker;
  const client = await mqtt.connectAsync(url, { clientId: "mine\x1b[2J\nforged", reconnectPeriod: 0 });
  onTestFinished(() => client.end(true));
  client.on("error", () => {});
  const heard = [];
  client.on("message", (_topic, payload) => heard.push(`${payload}`));
  await client.subscribeAsync("shellyhtg3-0003/events/rpc");
  await until(() => expect(heard.join()).toContain('"tC":17'));
  await client.publishAsync("shellypro4pm-0001/command/switch:3", "on,900");
  await says("study goes on (MQTT), off in 900 s");
  expect(output.stderr).toContain("mine forged connects");

  child.stdin.write("help\nset attic 3\n\nset study 9\n");
  await until(() => expect(heard.join()).toContain('"tC":9,'));
  child.stdin.write("power boiler off\nquit\n");
  expect(await exitCode).toBe(0);
  expect(output.stderr).toContain("broker stop|start");
  expect(output.stderr).toContain('✗ There is no room "attic"');
  const json = JSON.parse(output.stdout);
  expect(json).toMatchObject({ url, boiler: "unpowered" });
  expect(json.rooms[3]).toEqual({
    name: "study",
    label: "study",
    temperature: expect.closeTo(9, 0),
    floor: null,
    relay: "on",
    relays: [{ state: "on" }],
    heated: false,
    windowOpen: false,
  });
});

test("it warns of a config that points elsewhere, and with no input serves until it is interrupted", async () => {
  const other = await Broker.start();
  onTestFinished(() => other.close());
  const traffic = [];
  other.tap((event) => traffic.push(event));
  const { url } = await other.listen({ owner: "test" });
  const files = { "house.yaml": withBrokerUrl(FIVE_ROOM_HOUSE, url) };

  const taken = sim(["house.yaml"], { files });
  expect(await taken.exitCode).toBe(2);
  expect(taken.output.stderr).toContain(`Port ${new URL(url).port} is in use`);

  const { child, output, says, exitCode } = sim(["house.yaml", "--port", "0"], { files });
  child.stdin.end();
  await says(`would use ${url}`);
  const client = await mqtt.connectAsync(/is at (\S+)/.exec(output.stderr)[1], {
    clientId: "late",
    reconnectPeriod: 0,
  });
  await client.endAsync();
  await says("late disconnects");
  child.kill("SIGINT");
  expect(await exitCode).toBe(130);
  expect(output.stdout).toMatch(/bathroom +2\d\.\d °C +off/);
  expect(traffic).toEqual([]);
});

test("it shows typed room names, and saves the config in the spec's form", async () => {
  const files = { "house.yaml": FIVE_ROOM_HOUSE.replace("name: kitchen", "name: Küche").replaceAll('"', "") };
  const { child, output, read, exitCode } = sim(["house.yaml", "--port", "0", "--save", "saved.yaml"], { files });
  child.stdin.write("set küche 9\nquit\n");
  expect(await exitCode).toBe(0);
  expect(output.stdout).toMatch(/Küche +9\.0 °C/);
  expect(read("saved.yaml")).toMatch(/name: kuche\n.*to: "21:00"/s);
});

test("it runs a house with every feature, and with an input of the project's own", async () => {
  const files = {
    "house.yaml": `${readFileSync(bundled("builds/examples/every-feature.yaml"))}price: energy/price\n`,
    "features/price/feature.yaml":
      "{ version: 1, title: A price, keys: { house: { price: { type: input, samples: ['0.2'], every: 1h } } } }",
  };
  const { child, output, read, exitCode } = sim(["house.yaml", "--port", "0", "--save", "saved.yaml"], { files });
  child.stdin.write("floor lounge 31\ntrip lounge.relay2\nsend energy/price 0.55\nquit\n");
  expect(await exitCode, output.stderr).toBe(0);
  expect(output.stderr).toMatch(/energy\/price +0\.2\n/);
  expect(output.stdout).toMatch(
    /lounge .* off, tripped, off +floor 31\.0 °C.*nursery .* on \(valve closed\).*price +0\.55/s,
  );
  expect(read("saved.yaml")).toContain("price: energy/price");
});

test.each([
  [
    ["bad.yaml"],
    { files: { "bad.yaml": FIVE_ROOM_HOUSE.replace("channel: 3", "channel: 1.5") } },
    "zones[3].relay.channel",
  ],
  [["--rate", "301"], {}, "must be at most 300"],
  [[], { env: { HEATING_CLOCK: "fast" } }, "HEATING_CLOCK must be"],
  [["--save", "mine.yaml"], { files: { "mine.yaml": "precious" } }, "exists and differs"],
])("%j is refused", async (args, options, message) => {
  const { output, exitCode } = sim([...args, "--port", "0"], options);
  expect(await exitCode).toBe(2);
  expect(output.stderr).toContain(message);
});
