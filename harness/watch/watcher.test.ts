import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { Aedes } from "aedes";
import { buildSync } from "esbuild";
import mqtt from "mqtt";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broker } from "../../sim-devices/index.ts";
import { noDocker } from "../../test/support/docker.ts";
import { harness, projectWith } from "../../test/support/house-trial.ts";
import { startMosquitto } from "../../test/support/mosquitto.ts";
import { SMALL_HOUSE, scratchFolder } from "../../test/support/scripted-traffic.ts";
import { knownFeatures, parseHouseConfig } from "../house-config/house-file.ts";
import { bundled } from "../paths.ts";
import { withBrokerUrl } from "../simulator/simulation.ts";
import { listen } from "./listener.ts";
import { filesOf, readRecording } from "./recording.ts";
import { watch } from "./watcher.ts";
import { deliver } from "./webhook.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 25 });
const login = { username: "house", password: "correct-horse" };
const LOGIN_ENV = { HEATING_MQTT_USERNAME: login.username, HEATING_MQTT_PASSWORD: login.password };
const NO_TIMER = JSON.stringify({ id: 1, src: "heating/ctl", method: "Switch.Set", params: { id: 0, on: true } });

async function webhook(...statuses) {
  const calls = [];
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url, authorization: request.headers.authorization, body: await json(request) });
    response.writeHead(statuses.shift() ?? 204, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { calls, url: `http://127.0.0.1:${server.address().port}/hook-token` };
}

function node(...args) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...LOGIN_ENV } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const run = { child, stdout: "", stderr: "", exitCode: once(child, "close").then(([code]) => code) };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (run[name] += chunk));
  return run;
}

test.skipIf(noDocker)(
  "the bundled daemon outlasts Mosquitto's restart and its own, and reports a breach once",
  async () => {
    const mosquitto = await startMosquitto({ login });
    onTestFinished(() => mosquitto.close());
    const hook = await webhook(500);
    const folder = scratchFolder();
    const [outfile, settings, recordingDir] = ["watcher.cjs", "settings.json", "recording"].map((name) =>
      join(folder, name),
    );
    buildSync({ entryPoints: [bundled("harness/watch/daemon.ts")], bundle: true, platform: "node", outfile });
    const houseText = withBrokerUrl(SMALL_HOUSE, mosquitto.url);
    writeFileSync(
      settings,
      JSON.stringify({
        version: 1,
        houseText,
        features: knownFeatures(),
        recordingDir,
        maxRecordingBytes: 2 ** 20,
        webhook: hook.url,
      }),
    );
    const kinds = (kind) => [...readRecording(recordingDir)].filter((entry) => entry.kind === kind);
    async function breaches(connections) {
      await until(() => expect(kinds("connected")).toHaveLength(connections));
      const client = await mqtt.connectAsync(mosquitto.url, { ...login, reconnectPeriod: 0 });
      await client.publishAsync("locks/front-door", "none of its business", { qos: 1 });
      await client.publishAsync("heating/debug", login.password, { qos: 1 });
      await client.publishAsync("relays/rpc", NO_TIMER, { qos: 1 });
      await client.endAsync();
      await until(() => expect(kinds("message")).toHaveLength(2 * connections));
    }

    const first = node(outfile, settings);
    await breaches(1);
    await mosquitto.restart();
    await breaches(2);
    await until(() => expect(kinds("sent")).toMatchObject([{ delivered: true }]));
    first.child.kill("SIGKILL");
    await first.exitCode;
    const second = node(outfile, settings);
    await breaches(3);
    second.child.kill("SIGTERM");

    expect(await second.exitCode).toBe(0);
    expect(kinds("incident")).toHaveLength(1);
    expect(hook.calls).toEqual([hook.calls[0], hook.calls[0]]);
    expect(hook.calls[0].body).toMatchObject({
      kind: "breach",
      text: "relays switch:0 was switched on with no timer.",
    });
    expect(first.stdout).toMatch(/Not listening/);
    expect(first.stdout).toMatch(/webhook failed \(status 500\)/);
    const written = [first.stdout, first.stderr, ...filesOf(recordingDir).map((file) => readFileSync(file, "utf8"))];
    expect(written.join()).not.toMatch(/correct-horse|hook-token|its business/);
  },
);

test("harness watch publishes nothing, has no will, and keeps a second watcher out of its folder", async () => {
  const broker = await Broker.start({ login });
  onTestFinished(() => broker.close());
  const { url } = await broker.listen({ owner: "watcher" });
  const events = [];
  broker.tap((event) => event.owner === "watcher" && events.push(event));
  const dir = projectWith(withBrokerUrl(SMALL_HOUSE, url));
  const run = node(bundled("bin/harness.js"), "watch", "--dir", dir, "--json");
  await until(() => expect(run.stderr).toContain("Listening"));
  await broker.publish("relays/rpc", NO_TIMER);
  await until(() => expect(run.stderr).toContain("✗ relays switch:0 was switched on with no timer."));
  expect(await harness(dir, "watch")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Another watcher"),
  });
  run.child.kill("SIGINT");

  expect(await run.exitCode).toBe(130);
  expect(JSON.parse(run.stdout)).toEqual({ recording: join(dir, "recording"), messages: 1, incidents: 1 });
  expect(events[0]).toMatchObject({ kind: "connect", will: null, clean: true });
  expect(events.filter(({ kind }) => kind.startsWith("publish"))).toEqual([]);
});

test("a refused login is told once, is tried again, and is never counted as listening", async () => {
  const broker = await Broker.start({ login });
  onTestFinished(() => broker.close());
  const house = parseHouseConfig(withBrokerUrl(SMALL_HOUSE, (await broker.listen({ owner: "watcher" })).url));
  const [refusals, lines, stop, recordingDir] = [[], [], new AbortController(), scratchFolder()];
  broker.tap((event) => event.kind === "connect-refused" && refusals.push(event));
  const watching = watch({
    house,
    recordingDir,
    maxRecordingBytes: 2 ** 20,
    log: (line) => lines.push(line),
    signal: stop.signal,
  });
  await until(() => expect(refusals.length).toBeGreaterThan(1));
  stop.abort();
  await watching;
  expect(lines).toEqual([expect.stringMatching(/Not listening: .*refused/)]);
  expect([...readRecording(recordingDir)].map(({ kind }) => kind)).toEqual(["header", "lost", "trouble"]);
});

test("a refused subscription is no listening, and a stall of the watcher is a gap", async () => {
  let allowed = false;
  const broker = await Aedes.createBroker({
    authorizeSubscribe: (_client, wish, done) => done(null, allowed || wish.topic !== "relays/rpc" ? wish : null),
  });
  const server = createTcpServer(broker.handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const house = parseHouseConfig(withBrokerUrl(SMALL_HOUSE, `mqtt://127.0.0.1:${server.address().port}`));
  const heard = [];
  const stop = listen({ house, onHeard: ({ kind, cause }) => heard.push(cause ?? kind) });
  onTestFinished(() => stop().then(() => broker.close(() => server.close())));
  await until(() => expect(heard).toEqual([expect.stringContaining("refused a subscription")]));
  allowed = true;
  await until(() => expect(heard[1]).toBe("connected"));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4100);
  await until(() => expect(heard.slice(2, 4)).toEqual(["the watcher's machine stood still", "connected"]));
});

test("a short sleep of the watcher's machine, which only the wall clock shows, is a gap", async () => {
  const broker = await Broker.start();
  const house = parseHouseConfig(withBrokerUrl(SMALL_HOUSE, (await broker.listen({ owner: "watcher" })).url));
  const heard = [];
  const stop = listen({ house, onHeard: ({ kind, cause }) => heard.push(cause ?? kind) });
  onTestFinished(() => stop().then(() => broker.close()));
  await until(() => expect(heard).toEqual(["connected"]));
  const { now } = Date;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 30_000);
  onTestFinished(() => clock.mockRestore());
  await broker.publish("sensors/study", "20");
  await until(() => expect(heard.length).toBeGreaterThan(1));
  expect(heard[1]).toBe("the watcher's machine stood still");
});

test("a webhook's login goes into a header, no redirect is followed, and the attempts end", async () => {
  const hook = await webhook(307, 503);
  const incident = { id: "1", kind: "cold-room", subject: "study", text: "Cold.", atMs: 0 } as const;
  const lines = [];
  const url = hook.url.replace("//", "//me:p%40ss@");
  const options = { url, pausesMs: [1], log: (line) => lines.push(line), signal: new AbortController().signal };
  expect(await deliver(incident, options)).toBe(false);
  expect(hook.calls).toMatchObject(Array(2).fill({ path: "/hook-token", authorization: `Basic ${btoa("me:p@ss")}` }));
  expect(lines.at(-1)).toBe("! The webhook failed (status 503). Giving up.");
});

test("a call to a silent webhook ends at its time-out, or when the watcher stops", async () => {
  const [timeout, stop] = [new AbortController(), new AbortController()];
  const endings = [timeout, stop];
  const server = createServer(() => endings.shift().abort());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const timeouts = vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(timeout.signal);
  onTestFinished(() => {
    timeouts.mockRestore();
    server.close().closeAllConnections();
  });

  const lines = [];
  const url = `http://127.0.0.1:${server.address().port}`;
  const options = { url, pausesMs: [1], log: (line) => lines.push(line), signal: stop.signal };
  await expect(deliver({ id: "1", atMs: 0 }, options)).rejects.toMatchObject({ name: "AbortError" });
  expect(lines).toEqual(["! The webhook failed (no answer in 10 s). It will be tried again."]);
});
