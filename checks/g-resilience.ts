import { check, describe, including, type Scene } from "heating-harness/checks";
import { expectNone, notification, SHARED, TWO_ROOMS, WITH_WINDOW } from "./support.ts";

const LOGIN = { username: "heating", password: "c0rrect-h0rse-st4ple" };

function loginWith(password: string) {
  return { HEATING_MQTT_USERNAME: LOGIN.username, HEATING_MQTT_PASSWORD: password };
}

async function expectKeptSecret({ output, traffic, commands, config, expect }: Scene, password: string): Promise<void> {
  const files = await commands.shell(`grep -rlF -D skip -- '${password}' '${config.state_dir}' || true`);
  const leaks = [
    ...output.text.split("\n").filter((line) => line.includes(password)),
    ...traffic.published.filter(({ topic, payload }) => `${topic} ${payload}`.includes(password)),
    ...files.split("\n").filter(Boolean),
  ];
  expectNone({ expect }, "the password is in no output, message or file", leaks);
}

check(
  "broker-may-be-late",
  ["G1", "I3"],
  { needs: ["start", "status"], config: { boiler: {} }, startsItself: true, expectedSeconds: 4 },
  async ({ bathroom, broker, controller, commands, now }) => {
    await broker.stops();
    await controller.startsShutOut();
    const cutOff = { relay: "unknown", faults: including("broker_disconnected") };
    await commands.statusComesToPrint({ zones: [cutOff] });
    await commands.statusPrints({ boiler: cutOff });
    await broker.isCalledAgain(now() + 2000);
    const up = await broker.returns();
    await controller.isOnline(up, { by: up + 3000 });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.shows({ faults: [] });
  },
);

check(
  "broker-may-return-empty",
  ["G2"],
  {
    verification: "After the broker restarts empty, the controller is back in control.",
    config: { zones: { bathroom: {}, kitchen: WITH_WINDOW } },
    expectedSeconds: 3,
  },
  async ({ bathroom, kitchen, broker, controller, traffic, eventually }) => {
    await kitchen.window.opens();
    await kitchen.isTold("target", 24);
    await Promise.all([bathroom.sensor.reports(18), kitchen.sensor.reports(18)]);
    await bathroom.heats();
    await kitchen.shows({ target: 24, reason: "window_open" });
    await broker.stops();
    const up = await broker.returns();
    const online = await controller.isOnline(up, { by: up + 3000 });
    await controller.shows(
      {
        bathroom: { temperature: 18, relay: "on", faults: [] },
        kitchen: { target: 24, reason: "window_open", relay: "off" },
      },
      { by: online + 2000 },
    );
    const topics = ["heating/availability", "heating/bathroom/state", "heating/kitchen/state"];
    await eventually(`${topics.join(", ")} are retained again`, () =>
      topics.every((topic) => traffic.retained.has(topic)),
    );
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating();
  },
);

check("offline-is-forgotten-with-the-connection", ["G2"], { expectedSeconds: 2 }, async (scene) => {
  const { bathroom, broker, controller } = scene;
  await bathroom.relay.losesPower();
  await bathroom.shows({ relay: "offline" });
  await broker.stops();
  const up = await broker.returns();
  const online = await controller.isOnline(up, { by: up + 3000 });
  await bathroom.shows({ relay: "unknown" }, { by: online + 2000 });
});

check(
  "old-requests-are-not-replayed",
  ["G3"],
  {
    // The kitchen's timer is long, so only the controller can switch it off.
    config: { defaults: { stale_after: "1700ms" }, zones: { bathroom: { relay_timer: "3s" }, kitchen: {} } },
    expectedSeconds: 5,
  },
  async ({ zones, bathroom, kitchen, broker, controller, at, beat, expect }) => {
    await kitchen.sensor.reports(18);
    const read = await bathroom.sensor.reports(18);
    await Promise.all(zones.map((zone) => zone.heats()));
    await broker.stops();
    // A renewal falls due during the outage, and then the reading goes stale.
    await at(read + 2700);
    const up = await broker.returns();
    const online = await controller.isOnline(up, { by: up + 3000 });
    await Promise.all(zones.map((zone) => zone.stopsHeating({ by: online + 2000 })));
    await beat();
    const replayed = zones.flatMap(({ relay }) => relay.requests).filter(({ atMs, on }) => on && atMs > up);
    expectNone({ expect }, 'no "on" is sent after the return', replayed);
  },
);

check(
  "login-comes-from-the-environment-and-stays-secret",
  ["G4", "G1"],
  { login: LOGIN, startsItself: true, expectedSeconds: 3 },
  async (scene) => {
    const { bathroom, controller, stateFile, traffic, eventually, beat, now } = scene;
    const wrong = "tr0ub4dor-and-thr33";
    await controller.startsShutOut(loginWith(wrong));
    await eventually("the login is refused", () => traffic.refusedLogins.length >= 1);
    await eventually("the controller tries again", () => traffic.refusedLogins.length >= 2, { by: now() + 2000 });
    await beat();
    await expectKeptSecret(scene, wrong);
    await controller.isKilled();

    await controller.starts({ env: loginWith(LOGIN.password) });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await stateFile.holds({});
    await expectKeptSecret(scene, LOGIN.password);
  },
);

check(
  "tls-broker-is-verified",
  ["G5"],
  { startsItself: true, expectedSeconds: 4 },
  async ({ bathroom, broker, controller, config, traffic, reconfigure, writeFile, expect, now }) => {
    const [trusted, stranger] = [await broker.newAuthority(), await broker.newAuthority()];
    const ca_file = await writeFile("authority.pem", trusted.pem);
    await reconfigure({ ...config, broker: { url: config.broker.url.replace("mqtt:", "mqtts:"), ca_file } });
    await stranger.isUsed();
    await controller.startsShutOut();
    await broker.isCalledAgain(now() + 3000);
    expectNone({ expect }, "nothing reaches a broker that is not trusted", [
      ...traffic.subscriptions,
      ...traffic.published,
    ]);
    const up = await trusted.isUsed();
    await controller.isOnline(up, { by: up + 3000 });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
  },
);

const JUNK = [
  "",
  Buffer.from([0xff, 0xfe, 0x00, 0x80, 0xc3]),
  '{"method":"NotifyStatus","params":{"temperature:0":{"tC":2',
  "[".repeat(20_000) + "]".repeat(20_000),
  "x".repeat(200 * 1024),
  "null",
  "[]",
  '"text"',
  "{}",
  { method: "NotifyStatus", params: null },
  { method: ["NotifyStatus"], params: [], id: {}, result: 5, error: "none" },
  notification({ "switch:0": null, "temperature:0": "warm", "switch:x": { output: false } }),
  notification({ "switch:0": { output: "false" }, "temperature:0": [] }, "NotifyFullStatus"),
  { id: 987654321, src: SHARED, result: { id: 0, output: false, tC: 25, "switch:0": { output: false } } },
];

check(
  "junk-does-no-harm",
  ["G6"],
  {
    config: {
      zones: {
        bathroom: {
          sensors: [
            { shelly: SHARED, channel: 100 },
            { topic: "sensors/bare" },
            { topic: "sensors/json", field: "celsius" },
          ],
          windows: [{ topic: "contacts/window", field: "state" }],
        },
      },
    },
    expectedSeconds: 2,
  },
  async ({ bathroom, broker, traffic }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    const topics = [
      ...["online", "events/rpc", "status/switch:0", "status/temperature:100"].map((topic) => `${SHARED}/${topic}`),
      ...["target", "override", "mode"].map((command) => `heating/bathroom/set/${command}`),
      ...new Set(
        traffic.requests.flatMap(({ src }) =>
          typeof src === "string" && /^[^+#$]{1,200}$/.test(src) ? `${src}/rpc` : [],
        ),
      ),
      ...["sensors/bare", "sensors/json", "contacts/window"],
    ].slice(0, 16);
    await bathroom.keeps({ temperature: 18, target: 20, mode: "auto", relay: "on" }, async () => {
      for (const topic of topics) await Promise.all(JUNK.map((junk) => broker.carries(topic, junk)));
    });
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating();
  },
);

check(
  "second-controller-is-refused",
  ["G11.AC1"],
  { needs: ["start", "status"], config: { zones: TWO_ROOMS } },
  async ({ bathroom, commands, traffic, now, expect }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    const [before, first] = [now(), new Set(traffic.published.map(({ clientId }) => clientId))];
    await bathroom.relay.staysOn(() => commands.secondStartFails());
    const intruding = traffic.published.filter(
      ({ atMs, clientId, will }) => atMs > before && (will || !first.has(clientId)),
    );
    expect("the second publishes nothing, and leaves the first connected", intruding.length === 0, describe(intruding));
    await commands.statusPrints({ zones: [{ temperature: 18 }, {}] });
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating();
  },
);

check(
  "silent-connection-is-noticed",
  ["G13"],
  { config: { broker: { keepalive: "1s" } }, expectedSeconds: 4 },
  async ({ bathroom, broker, controller }) => {
    await bathroom.shows({ relay: "off" });
    const deaf = await broker.goesDeaf();
    await controller.isOnline(deaf, { by: deaf + 4000 });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
  },
);
