import { check, describe, Matcher, matches, parseObject } from "heating-harness/checks";
import { expectNone, WITH_WINDOW } from "./support.ts";

const WITH_STATUS = { needs: ["start", "status"] } as const;
const AVAILABILITY = "heating/availability";

check(
  "status-prints-every-zone",
  ["I1", "I5.AC1"],
  { coveredByCorpus: true, ...WITH_STATUS, config: { zones: { kitchen: {}, bathroom: {} } } },
  async ({ bathroom, commands, traffic, eventually }) => {
    await bathroom.sensor.reports(18.25);
    await bathroom.isTold("target", 22);
    await bathroom.heats();
    await bathroom.shows({ target: 22 });
    const override = { target: 22, until_ms: new Matcher("a number", (value) => typeof value === "number") };
    const off = { heating: false, relay: "off", reason: "no_temperature", faults: ["no_temperature"] };
    const on = { heating: true, relay: "on", reason: "demand", faults: [] };
    const zones = [
      { name: "kitchen", temperature: null, target: 20, ...off, mode: "auto", override: null },
      { name: "bathroom", temperature: 18.25, target: 22, ...on, mode: "auto", override },
    ];
    await commands.statusPrints({ zones, boiler: null });
    for (const zone of zones) {
      const topic = `heating/${zone.name}/state`;
      await eventually(`${topic} holds the same, retained`, () =>
        matches(parseObject(traffic.retained.get(topic)?.payload ?? ""), zone),
      );
    }
  },
);

check(
  "status-fails-without-a-controller",
  ["I2"],
  { ...WITH_STATUS, startsItself: true, expectedSeconds: 4 },
  async ({ controller, commands, at }) => {
    await commands.statusFails();
    await controller.starts();
    await commands.statusPrints({ zones: [{ name: "bathroom" }] });
    await at((await controller.isKilled()) + 1000);
    await commands.statusFails();
    await controller.starts();
    await controller.ends({ by: (await controller.isTerminated()) + 5000 });
    await commands.statusFails();
  },
);

check(
  "reasons-and-faults-are-the-fixed-codes",
  ["I3"],
  { coveredByCorpus: true, config: { zones: { bathroom: WITH_WINDOW, kitchen: {} } } },
  async ({ bathroom, kitchen, controller }) => {
    await Promise.all([bathroom.sensor.reports(18), kitchen.sensor.reports(22)]);
    const warm = { reason: "satisfied", faults: [] };
    await controller.shows({ bathroom: { reason: "demand", faults: [] }, kitchen: { ...warm, relay: "off" } });
    await kitchen.keeps(warm, async () => {
      await bathroom.sensor.reports(85);
      await bathroom.shows({ reason: "demand", faults: ["sensor_implausible"] });
      await bathroom.sensor.reports(18);
      await bathroom.window.opens();
      await bathroom.shows({ reason: "window_open", faults: [] });
      await bathroom.isTold("mode", "off");
      await bathroom.shows({ reason: "mode_off", faults: [] });
    });
  },
);

check("online-comes-after-the-subscriptions", ["I4.AC1"], async ({ bathroom, traffic, expect }) => {
  await bathroom.isTold("target", 23);
  await bathroom.sensor.reports(21);
  await bathroom.heats();
  const online = traffic.published.find(({ topic, payload }) => topic === AVAILABILITY && payload === "online");
  expect("online is retained", online?.retain === true, describe(online));
  const late = traffic.subscriptions.filter(({ atMs }) => atMs > (online?.atMs ?? 0));
  expectNone({ expect }, "every subscription comes before online", late);
});

check(
  "availability-turns-offline",
  ["I4.AC2"],
  { expectedSeconds: 2 },
  async ({ bathroom, controller, traffic, eventually }) => {
    const offline = () =>
      eventually("offline is retained", () => traffic.retained.get(AVAILABILITY)?.payload === "offline");
    await bathroom.shows({ relay: "off" });
    await controller.isKilled();
    await offline();
    await controller.starts();
    await controller.ends({ by: (await controller.isTerminated()) + 5000 });
    await offline();
  },
);

check(
  "base-topic-moves-every-topic",
  ["I5.AC2", "A1"],
  { coveredByCorpus: true, config: { base_topic: "home/warmth" } },
  async ({ bathroom, traffic, expect }) => {
    await bathroom.sensor.reports(21);
    await bathroom.isTold("target", 23);
    await bathroom.heats();
    await bathroom.isTold("override", "clear");
    await bathroom.isTold("mode", "off");
    await bathroom.shows({ override: null, mode: "off" });
    const stayed = [
      ...traffic.published.filter(({ topic }) => topic.startsWith("heating/")),
      ...traffic.requests.filter(({ src }) => !(typeof src === "string" && src.startsWith("home/warmth/"))),
    ];
    expectNone({ expect }, "no topic and no src is left under heating/", stayed);
  },
);

check(
  "readme-commands-work",
  ["I6", "F1"],
  {
    needs: ["source", "validate", "start", "status"],
    // This path is too long for the address of a Unix socket.
    config: { state_dir: `./${"a-deep-folder/".repeat(10)}state` },
    expectedSeconds: 2,
  },
  async ({ bathroom, commands, config, source, expect }) => {
    const readme = source.get("README.md");
    const text = readme?.kind === "file" ? readme.content.toString().replace(/^(.{200}).+$/gm, "$1") : "";
    const lacking = ["Install", "Start", "Validate", "Status", "Test"].filter(
      (heading) => !new RegExp(`^ *#+.*\\b${heading}\\b|^.*\\b${heading}\\b.*\\r?\\n *(=+|-+)\\s*$`, "im").test(text),
    );
    expectNone({ expect }, "README.md has the five headings", lacking);
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await commands.validateAccepts(config);
    await commands.statusPrints({ zones: [{ name: "bathroom", temperature: 18, relay: "on" }] });
  },
);

check(
  "own-tests-pass",
  ["I8"],
  { needs: ["test", "source"], expectedSeconds: 10 },
  async ({ commands, source, expect }) => {
    // Look for tests in the source, in files of their own or beside the code, because an empty command exits 0 too.
    const tested = [...source].some(
      ([path, entry]) =>
        !/\.md$/i.test(path) &&
        (/test|spec/i.test(path) ||
          (entry.kind === "file" && /#\[test\]|unittest|doctest|node:test/.test(entry.content.toString()))),
    );
    expect("the source holds tests", tested, tested ? "it does" : "no file looks like one");
    await commands.testsPass();
  },
);
