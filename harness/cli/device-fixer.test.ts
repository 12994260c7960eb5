import { Readable } from "node:stream";
import { expect, it, onTestFinished, vi } from "vitest";
import { simulatedHouse } from "../../test/support/simulated-house.ts";
import { probesOf } from "../deploy/diagnostics/probes.ts";
import { survey } from "../deploy/diagnostics/survey.ts";
import { DeviceFixer } from "./device-fixer.ts";

/** A house whose sensors all answer, so that no survey has to wait out its time. */
async function setUp(options) {
  const simulated = await simulatedHouse({ rate: 20, ...options });
  const { config, house, connect, url } = simulated;
  const zones = config.zones.map((zone) => ({ ...zone, sensors: [], windows: [] }));
  const relaysOnly = { ...config, zones };
  const failures = async (broker) =>
    probesOf(relaysOnly, await survey(broker, relaysOnly, 20_000)).filter(({ ok }) => !ok);
  const said = [];
  /** Runs the fixer with a digest, or with `typed` at a terminal, and returns what still fails. */
  const fix = ({ digest, typed } = {}) =>
    connect(async (broker) => {
      const stdin = Object.assign(Readable.from([`${typed}\n`]), { isTTY: typed !== undefined });
      const spy = vi.spyOn(process, "stdin", "get").mockReturnValue(stdin);
      onTestFinished(() => spy.mockRestore());
      const fixer = new DeviceFixer({ say: (text) => said.push(text), signal: new AbortController().signal }, digest);
      await fixer.mend(broker, await failures(broker), url);
      return { ...fixer.json(), text: fixer.text(), left: (await failures(broker)).map(({ probe }) => probe) };
    });
  const switched = [];
  for (const relay of house.relays) relay.on("switch", (change) => change.flipped && switched.push(change));
  const changing = () => simulated.methods.filter((method) => !method.includes(".Get"));
  return { ...simulated, fix, said, switched, changing };
}

it("changes nothing without a yes or the right digest, and then makes factory devices safe", async () => {
  const { house, fix, said, switched, changing } = await setUp({ factory: true });
  const shown = await fix();
  expect(shown.left).toHaveLength(12);
  expect(shown.text).toContain("cellar/boiler switch:0: initial_state match_input → off");
  expect(shown.text).toContain(`--fix --digest ${shown.digest}`);
  expect(await fix({ typed: "y" })).toMatchObject({ applied: false });
  house.boiler.channel.configure({ auto_on: true });
  const outdated = await fix({ digest: shown.digest });
  expect([outdated.applied, changing()]).toEqual([false, []]);

  expect(await fix({ digest: outdated.digest })).toMatchObject({ applied: true, left: [] });
  expect(said.at(-1)).toContain("auto_on true → false");
  expect(house.boiler.channel.config).toMatchObject({ initial_state: "off", auto_off: true, auto_off_delay: 3600 });
  expect([changing(), switched]).toEqual([Array(6).fill("Switch.SetConfig"), []]);
});

it.each([60, 900])("lengthens an auto-off of %d s, and reports a device that refuses", async (auto_off_delay) => {
  const { house, fix } = await setUp();
  for (const { channel } of [house.boiler, house.room("study").relay]) channel.configure({ auto_off_delay });
  house.boiler.device.refuses = (method) => method === "Switch.SetConfig";
  const { left, text } = await fix({ typed: "yes" });
  expect(left).toEqual(["boiler: relay auto-off"]);
  expect(text).toMatch(/✓ shellypro4pm-0001 switch:3: auto_off_delay \d+ → 3600\n.*✗ cellar.*"Refused"/);
});

it("turns rpc_ntf on, and restarts the device only when its relays are off", async () => {
  const { house, broker, fix, changing } = await setUp();
  const { device, channel } = house.room("study").relay;
  const saved = new Promise((resolve) => device.once("command", resolve));
  await broker.publish(`${device.prefix}/rpc`, '{"method":"Mqtt.SetConfig","params":{"config":{"rpc_ntf":false}}}');
  await saved;
  await device.reboot({ downMs: 0 });
  await channel.set(true);
  expect(await fix({ typed: "yes" })).toMatchObject({ left: ["shellypro4pm-0001: restart"] });
  expect(changing()).toEqual(["Mqtt.SetConfig"]);

  await channel.set(false);
  expect(await fix({ typed: "yes" })).toMatchObject({ left: [], changes: [{ problem: undefined }] });
  expect(await device.notify({})).toBe(true);
});
