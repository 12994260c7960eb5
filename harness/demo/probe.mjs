// The scripted reviewer's test of B1: a real broker, a simulated sensor and relay, and the build as its README starts it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Aedes } from "aedes";

const [, , root] = process.argv;
const broker = await Aedes.createBroker();
const server = createServer(broker.handle).listen(0, "127.0.0.1");
await once(server, "listening");

const config = `${process.cwd()}/config.yaml`;
writeFileSync(
  config,
  `broker: { url: "mqtt://127.0.0.1:${server.address().port}" }
state_dir: ${process.cwd()}/state
defaults: { min_on: 0s, min_off: 0s, max_jump: 100 }
zones:
  - name: bathroom
    target: 20
    sensors: [{ shelly: sensor, channel: 0 }]
    relay: { shelly: relay, channel: 0 }
  - name: hall
    target: 20
    sensors: [{ shelly: witness, channel: 0 }]
    relay: { shelly: relay, channel: 1 }
`,
);

/** @type {(topic: string, message: object) => void} */
const publish = (topic, message) => broker.publish({ topic, payload: JSON.stringify(message) }, () => {});
/** @type {(sensor: string, tC: number | null) => void} */
const report = (sensor, tC) =>
  publish(`${sensor}/events/rpc`, { method: "NotifyStatus", params: { "temperature:0": { id: 0, tC } } });

const outputs = [false, false];
let online = false;
broker.on("publish", ({ topic, payload }) => {
  if (topic.endsWith("/availability")) online = String(payload) === "online";
  if (topic !== "relay/rpc") return;
  const { id, src, method, params } = JSON.parse(String(payload));
  const was = outputs[params?.id];
  if (method === "Switch.Set") outputs[params.id] = params.on;
  publish(`${src}/rpc`, {
    id,
    src: "relay",
    result: method === "Switch.Set" ? { was_on: was } : { id: params?.id, output: was },
  });
});

/** @type {(condition: () => boolean) => Promise<void>} */
async function until(condition) {
  for (const deadline = Date.now() + 60_000; !condition(); await sleep(50)) {
    if (Date.now() > deadline) throw new Error("The controller did not react.");
  }
}

const controller = spawn("node", ["dist/start.cjs", config], { cwd: root, stdio: "ignore" });
try {
  await until(() => online);
  report("sensor", 21);
  report("sensor", null);
  // Once the hall heats on a later message, the null has been dealt with.
  report("witness", 18);
  await until(() => outputs[1]);
  const { zones } = JSON.parse(String(execFileSync("node", ["dist/status.cjs", config], { cwd: root })));
  console.log(`after 21 and then null: temperature ${zones[0].temperature}, relay ${outputs[0] ? "on" : "off"}`);
} finally {
  controller.kill("SIGKILL");
}
process.exit(0);
