import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import mqtt from "mqtt";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broker, ShellyRelay } from "./index.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });

async function setUp(options) {
  const broker = await Broker.start(options);
  onTestFinished(() => broker.close());
  const events = [];
  broker.tap((event) => events.push(event));
  const join = async (clientId, more = {}) => {
    const stream = () => broker.connect({ owner: "guest" });
    const client = new mqtt.MqttClient(stream, { clientId, reconnectPeriod: 0, ...more });
    onTestFinished(() => client.end(true));
    await once(client, "connect");
    return client;
  };
  return { broker, events, join };
}

const will = { topic: "gone", payload: "bye", qos: 1, retain: true };

test("the tap tells each step with its sender, in order and before delivery", async () => {
  const { events, join } = await setUp();
  const client = await join("a", { will, keepalive: 7 });
  await client.subscribeAsync("t/#", { qos: 1 });
  const tappedFirst = new Promise((resolve) => client.once("message", () => resolve(events.at(-1).topic)));
  await client.publishAsync("t/1", "x", { qos: 1, retain: true });
  expect(await tappedFirst).toBe("t/1");
  await client.unsubscribeAsync("t/#");
  client.stream.destroy();
  await until(() => expect(events).toHaveLength(6));
  expect(events).toMatchObject(
    [
      { kind: "connect", clean: true, keepaliveS: 7, will: { topic: "gone", retain: true } },
      { kind: "subscribe", filter: "t/#", qos: 1 },
      { kind: "publish", topic: "t/1", payload: Buffer.from("x"), qos: 1, retain: true, will: false },
      { kind: "unsubscribe", filter: "t/#" },
      { kind: "disconnect", graceful: false },
      { kind: "publish", topic: "gone", will: true, retain: true },
    ].map((event) => ({ owner: "guest", clientId: "a", ...event })),
  );
  const times = events.map(({ atMs }) => atMs);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

test("neither a goodbye nor a stopped broker sends a will", async () => {
  const { broker, events, join } = await setUp();
  await (await join("polite", { will })).endAsync();
  await until(() => expect(events).toHaveLength(2));
  await join("cut-off", { will });
  await broker.stop();
  expect(events.filter(({ kind }) => kind !== "connect")).toMatchObject([
    { kind: "disconnect", clientId: "polite", graceful: true },
    { kind: "disconnect", clientId: "cut-off", graceful: false, reason: "the broker stopped" },
  ]);
  await expect(broker.publish("t", "x")).rejects.toThrow("stopped");
});

test("a relay connects as a Shelly does, and its will is out when losePower settles", async () => {
  const { broker, events } = await setUp({ login: { username: "u", password: "p" } });
  const relay = new ShellyRelay({ endpoint: broker, prefix: "shelly1g4-0123456789ab" });
  await relay.start();
  await relay.losePower();
  const sent = { topic: `${relay.prefix}/online`, payload: Buffer.from("false"), qos: 0, retain: true };
  expect(events[0]).toMatchObject({ owner: "device", clientId: relay.prefix, clean: true, keepaliveS: 60, will: sent });
  expect(events.at(-1)).toMatchObject({ kind: "publish", will: true, ...sent });
});

test("a refused client id does not displace its holder", async () => {
  const refuseClient = ({ owner }) => (owner === "guest" ? "that id is a device's" : undefined);
  const { broker, events, join } = await setUp({ refuseClient });
  const relay = new ShellyRelay({ endpoint: broker, prefix: "r" });
  onTestFinished(() => relay.close());
  await relay.start();
  await expect(join(relay.clientId)).rejects.toThrow("Identifier rejected");
  expect(events.at(-1)).toMatchObject({ kind: "connect-refused", cause: "client-id", owner: "guest" });
  expect(events.filter(({ kind }) => kind === "disconnect")).toEqual([]);
});

test("a refused publish or will is reported and not delivered", async () => {
  const refusePublish = (_sender, { topic }) => (topic === "gone" ? "not yours" : undefined);
  const { broker, events, join } = await setUp({ refusePublish });
  const listener = await join("listener");
  await listener.subscribeAsync("#");
  const first = once(listener, "message");
  (await join("a", { will })).publish("gone", "x");
  await until(() =>
    expect(events.filter(({ kind }) => kind === "publish-refused")).toMatchObject([
      { clientId: "a", will: false, reason: "not yours" },
      { clientId: "a", will: true },
    ]),
  );
  await broker.publish("fine", "x");
  expect((await first)[0]).toBe("fine");
});

test("a wrong login and MQTT 5 are refused with a cause, and no password is tapped", async () => {
  const login = { username: "u", password: "hunter2" };
  const { events, join } = await setUp({ login });
  await expect(join("a", { ...login, password: "no" })).rejects.toThrow("Not authorized");
  await expect(join("b", { ...login, protocolVersion: 5 })).rejects.toThrow();
  await join("c", login);
  expect(events).toMatchObject([{ cause: "login" }, { cause: "protocol", clientId: "b" }, { username: "u" }]);
  expect(JSON.stringify(events)).not.toContain("hunter2");
});

test("no message is lost when QoS levels and retain flags are mixed", async () => {
  const { broker, join } = await setUp();
  const listener = await join("listener");
  await listener.subscribeAsync("#", { qos: 1 });
  const heard = [];
  listener.on("message", (_topic, payload) => heard.push(Number(payload)));
  const numbers = Array.from({ length: 300 }, (_, n) => n);
  await Promise.all(numbers.map((n) => broker.publish("t", String(n), { qos: (n + 1) % 2, retain: n % 3 === 0 })));
  await until(() => expect(heard).toEqual(numbers));
});

test("closed brokers and devices leave nothing running and nothing held", async () => {
  const script = `
    import { Broker, PlainSensor, ShellyHT, ShellyRelay } from ${JSON.stringify(new URL("index.ts", import.meta.url).href)};
    async function run() {
      const endpoint = await Broker.start();
      await endpoint.listen({ owner: "nobody" });
      const relay = new ShellyRelay({ endpoint, prefix: "r", metered: true });
      const devices = [relay, new ShellyHT({ endpoint, prefix: "h" }), new PlainSensor({ endpoint, topic: "p" })];
      await Promise.all(devices.map((device) => device.start()));
      await Promise.all([relay.channel().set(true, { toggleAfterS: 900 }), devices[1].reports(20)]);
      await endpoint.stop();
      await endpoint.start();
      void relay.reboot({ downMs: 900_000 });
      await Promise.all([...devices.map((device) => device.close()), endpoint.close()]);
      return [endpoint, ...devices].map((each) => new WeakRef(each));
    }
    const refs = (await Promise.all(Array.from({ length: 24 }, run))).flat();
    process.once("beforeExit", () => {
      gc();
      console.log(refs.length, refs.filter((ref) => ref.deref()).length);
    });`;
  const args = ["--expose-gc", "--import", "tsx", "--input-type=module", "--eval", script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 55_000 });
  expect(stdout.trim()).toBe("96 0");
});
