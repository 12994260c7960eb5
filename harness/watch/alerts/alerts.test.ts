import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Broker } from "../../../sim-devices/index.ts";
import {
  asPushover,
  asTelegram,
  PUSHOVER,
  startListener,
  TELEGRAM_TOKEN,
} from "../../../test/support/alert-services.ts";
import { harness } from "../../../test/support/cli.ts";
import { projectWith } from "../../../test/support/house-trial.ts";
import { noNtfy, startNtfy } from "../../../test/support/ntfy.ts";
import { freePort } from "../../../test/support/ports.ts";
import { SMALL_HOUSE, scratchFolder } from "../../../test/support/scripted-traffic.ts";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { houseSchema } from "../../house-config/settings.ts";
import { withBrokerUrl } from "../../simulator/simulation.ts";
import { filesOf } from "../recording.ts";
import { alertSettingsOf } from "../settings.ts";
import { watch } from "../watcher.ts";
import { Courier } from "./courier.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 60_000, interval: 50 });
const ENV = { TELEGRAM_BOT_TOKEN: TELEGRAM_TOKEN, PUSHOVER_TOKEN: PUSHOVER.token, PUSHOVER_USER: PUSHOVER.user };
const settingsOf = (house, env = ENV) => alertSettingsOf(houseSchema.parse(house), env);
const incident = { id: "1", kind: "too-hot", subject: "bad", text: "Gäste <b>*&*</b>\u001b[2J is hot.", atMs: 0 };
const BEGAN_AND_ENDED = [
  { event: "began", incident, atMs: 0 },
  { event: "ended", incident: { ...incident, text: "ä".repeat(5000) }, atMs: 720_000 },
];

async function deliver(settings, alerts = BEGAN_AND_ENDED, env = ENV) {
  const [waiting, outcomes, lines] = [[...alerts], [], []];
  const courier = new Courier({
    ...{ destination: settingsOf({ alerts: settings }, env).destinations[0], timezone: "Europe/Berlin" },
    ...{ pausesMs: [1], log: (line) => lines.push(line), signal: new AbortController().signal },
    next: () => waiting[0],
    done: (_alert, delivered) => outcomes.push(delivered) && waiting.shift(),
  });
  await Promise.all([courier.wake(), courier.wake()]);
  return { outcomes, lines };
}

describe("an alert and its end", () => {
  it("reach Telegram as plain text, the end without a sound", async () => {
    const { url, taken } = await startListener(asTelegram);
    await deliver({ type: "telegram", chatId: -1001, url });
    expect(taken.map(({ fields }) => fields)).toEqual([
      { chat_id: -1001, text: "Heating: a room is too hot\nGäste <b>*&*</b> is hot.", disable_notification: false },
      { chat_id: -1001, text: expect.stringMatching(/Over after 12 min.*Thu 1 Jan 01:00/), disable_notification: true },
    ]);
  });

  it("reach Pushover with their priorities", async () => {
    const { url, taken } = await startListener(asPushover);
    await deliver({ type: "pushover", url });
    expect(taken.map(({ fields }) => fields)).toMatchObject([
      { message: "Gäste <b>*&*</b> is hot.", priority: "1" },
      { title: "Heating, resolved: a room is too hot", priority: "-1", timestamp: "720" },
    ]);
  });

  it("reach a webhook with its headers, in order although it fails at first", async () => {
    const statuses = [503, 429, 500, 502];
    const { url, taken } = await startListener(() => statuses.shift() ?? 200);
    const settings = {
      type: "webhook",
      urlEnv: "HOOK",
      headers: { "X-House": "a" },
      headersEnv: { Authorization: "KEY" },
    };
    const { lines } = await deliver(settings, BEGAN_AND_ENDED, { HOOK: url, KEY: "Bearer key\n" });
    expect(taken).toMatchObject([
      {
        headers: { "x-house": "a", authorization: "Bearer key" },
        fields: { event: "began", id: "1", kind: "too-hot" },
      },
      { fields: { event: "ended", id: "1", since: "1970-01-01T00:00:00.000Z", at: "1970-01-01T00:12:00.000Z" } },
    ]);
    expect(lines).toEqual(["! An alert to webhook failed (status 503). It will be tried again."]);
  });

  it("are given up one by one if the service keeps refusing", async () => {
    const { url } = await startListener(({ fields }) => (fields.event === "began" ? 400 : 200));
    expect((await deliver({ type: "webhook", url })).outcomes).toEqual([false, true]);
  });
});

it.each([
  [{ type: "telegram", chatId: 1 }, {}, /alerts\[0\] \(telegram\).*TELEGRAM_BOT_TOKEN is not set/],
  [{ type: "telegram", chatId: 1 }, { TELEGRAM_BOT_TOKEN: "hidden/x" }, /does not hold a bot's token/],
  [{ type: "ntfy", urlEnv: "A" }, { A: "hidden" }, /must hold an http/],
  [{ type: "ntfy", url: "http://127.0.0.1/" }, {}, /must end in the topic/],
  [{ type: "ntfy", url: "http://127.0.0.1/a", tokenEnv: "A" }, { A: "hidden\nx" }, /A must be printable/],
  [{ type: "ntfy" }, {}, /either url or urlEnv/],
  [{ type: "pushover", tokenEnv: "not a name" }, {}, /name of an environment variable/],
  [{ type: "webhook", urlEnv: "A", headers: { "a b": "c" } }, {}, /not a header's name/],
  [{ type: "sms" }, {}, /must have a type/],
])("refuses %j with %j", (alerts, env, message) => {
  expect(() => settingsOf({ alerts }, env)).toThrow(message);
  expect(() => settingsOf({ alerts }, env)).not.toThrow(/hidden/);
});

it.skipIf(noNtfy)(
  "a real ntfy hears of a broker that is down from the start, and a restarted watcher ends that",
  async () => {
    const ntfy = await startNtfy({ needsToken: true });
    onTestFinished(() => ntfy.close());
    const [heartbeat, webhook] = [await startListener(), await startListener()];
    const broker = await Broker.start();
    onTestFinished(() => broker.close());
    const house = parseHouseConfig(withBrokerUrl(SMALL_HOUSE, (await broker.listen({ owner: "watcher" })).url));
    const alerts = [{ type: "ntfy", url: ntfy.url, tokenEnv: "NTFY" }];
    const settings = settingsOf(
      { alerts, alertAfter: "2s", heartbeat: heartbeat.url, webhook: webhook.url },
      { NTFY: ntfy.token },
    );
    const [recordingDir, lines] = [scratchFolder(), []];
    function start() {
      const stop = new AbortController();
      const log = (line) => lines.push(line);
      const watching = watch({
        ...settings,
        house,
        recordingDir,
        maxRecordingBytes: 2 ** 20,
        log,
        signal: stop.signal,
      });
      onTestFinished(() => stop.abort());
      return () => stop.abort() ?? watching;
    }
    const recorded = () =>
      filesOf(recordingDir)
        .map((file) => readFileSync(file, "utf8"))
        .join("");

    await broker.stop();
    const stopFirst = start();
    await until(() => expect(recorded()).toMatch(/(?=.*"alerted")(?=.*"sent")/s));
    await stopFirst();
    expect(heartbeat.taken).toEqual([]);
    await broker.start();
    await broker.publish("heating/availability", "online", { retain: true });
    const stopSecond = start();
    await until(async () => expect(await ntfy.messages()).toHaveLength(2));
    await until(() => expect(heartbeat.taken.length).toBeGreaterThan(1));
    await stopSecond();

    expect(await ntfy.messages()).toMatchObject([
      {
        title: "Heating: the broker is out of reach",
        priority: 5,
        message: expect.stringContaining("cannot be reached"),
      },
      { title: "Heating, resolved: the broker is out of reach", priority: 2, message: expect.stringMatching(/^Over/) },
    ]);
    expect(webhook.taken.map(({ fields }) => Object.keys(fields))).toEqual([
      ["version", "id", "kind", "subject", "text", "at"],
    ]);
    expect(recorded() + lines.join()).not.toContain(ntfy.token);
  },
);

it("house test-alert tries each destination, spares house.webhook, and tells a refusal from no answer", async () => {
  const [telegram, pushover, webhook] = await Promise.all([asTelegram, asPushover, undefined].map(startListener));
  const alerts = [
    { type: "telegram", chatId: "@house", url: telegram.url },
    { type: "pushover", url: pushover.url },
  ];
  const run = (settings, env) => harness(["house", "test-alert", "--dir", projectWith(SMALL_HOUSE, settings)], env);
  const [good, wrong, away, none] = await Promise.all([
    run({ alerts, webhook: webhook.url }, ENV),
    run({ alerts }, { ...ENV, TELEGRAM_BOT_TOKEN: "1:hidden" }),
    run({ alerts: [{ type: "webhook", url: `http://127.0.0.1:${await freePort()}` }] }, {}),
    run({}, {}),
  ]);
  expect(good).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/✓ telegram.*✓ pushover/s) });
  expect(wrong).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/✗ telegram .*401.*✓ pushover/s) });
  expect(away).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("ECONNREFUSED") });
  expect(none).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("house.alerts") });
  expect([telegram, pushover, webhook].map(({ taken }) => taken.length)).toEqual([1, 2, 0]);
  expect(wrong.stdout + wrong.stderr).not.toContain("hidden");
});
