import mqtt from "mqtt";
import { beforeAll, beforeEach, onTestFinished, vi } from "vitest";
import { Broker } from "../../sim-devices/index.ts";
import { noDocker } from "./docker.ts";
import { startMosquitto } from "./mosquitto.ts";

const login = { username: "house", password: "s3cret: pass" };

async function aedes(inMemory) {
  const broker = await Broker.start({ login });
  const { url } = await broker.listen({ owner: "test" });
  const restart = () => broker.stop().then(() => broker.start());
  return { url, endpoint: inMemory ? broker : { url, login }, restart, close: () => broker.close() };
}

async function mosquitto() {
  const server = await startMosquitto({ login });
  return { ...server, endpoint: { url: server.url, login } };
}

/** Every way for a device to reach a broker. */
export const BROKERS = [
  ["aedes in memory", () => aedes(true)],
  ["aedes over TCP", () => aedes(false)],
  ["Mosquitto", mosquitto, noDocker],
];

/** One of `BROKERS`, running for the length of the current suite. */
export function forSuite(start, unavailable) {
  const server = {};
  if (unavailable) beforeEach(({ skip }) => skip("there is no Docker engine"));
  else beforeAll(async () => Object.assign(server, await start()).close);
  return server;
}

export const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** An ordinary MQTT client that hears everything under `prefix`, and calls RPCs on it. */
export async function observe(server, prefix) {
  const client = await mqtt.connectAsync(server.url, { ...login, reconnectPeriod: 0 });
  onTestFinished(() => client.endAsync(true));
  client.stream.setNoDelay(true);
  client.on("error", () => {});
  const heard = [];
  client.on("message", (topic, payload, { retain, qos }) =>
    heard.push({ topic: topic.slice(prefix.length + 1), body: parse(payload.toString()), retain, qos }),
  );
  await client.subscribeAsync(`${prefix}/#`, { qos: 1 });

  let lastId = 0;
  const on = (topic) => heard.filter((message) => message.topic === topic).map(({ body }) => body);
  const notified = (method) => on("events/rpc").flatMap((frame) => (frame.method === method ? [frame.params] : []));
  const send = (topic, body) =>
    client.publishAsync(`${prefix}/${topic}`, typeof body === "string" ? body : JSON.stringify(body), { qos: 1 });
  const ask = async (method, params) => {
    const id = ++lastId;
    await send("rpc", { id, src: `${prefix}/caller`, method, params });
    return id;
  };
  const replies = (id) => on("caller/rpc").filter((reply) => reply.id === id);
  const call = async (method, params) => {
    const id = await ask(method, params);
    return vi.waitUntil(() => replies(id)[0], { timeout: 20_000, interval: 2 });
  };
  return {
    heard,
    on,
    notified,
    send,
    ask,
    replies,
    call,
    deltas: (key) => notified("NotifyStatus").flatMap((params) => params[key] ?? []),
    /** A round trip through the device. Whatever it sent earlier has arrived by then, so absence can be asserted. */
    settle: () => call("Sys.GetStatus"),
  };
}

/** A started device under a prefix of its own, and an observer that was there first. */
export async function bench(server, Kind, options = {}) {
  const prefix = `lab/${crypto.randomUUID()}`;
  const peer = await observe(server, prefix);
  const device = new Kind({ endpoint: server.endpoint, prefix, topic: `${prefix}/state`, ...options });
  onTestFinished(() => device.close());
  const switches = [];
  const commands = [];
  device.on("switch", (change) => switches.push(change));
  device.on("command", (command) => commands.push(command));
  await device.start();
  return { device, peer, prefix, switches, commands };
}
