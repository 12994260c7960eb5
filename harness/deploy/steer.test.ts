/** The reference's core, a real broker and the harness's own connection, on a virtual clock. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { Broker } from "../../sim-devices/index.ts";
import { VirtualController } from "../calibrate/virtual/controller.ts";
import { bundledReference, loadCore } from "../calibrate/virtual/core.ts";
import { awayResult, oneRoomResult } from "../cli/views/steered.ts";
import { messageOf } from "../errors.ts";
import { houseConfigSchema } from "../house-config/house-file.ts";
import { parseUntil } from "./away-end.ts";
import { BrokerFault, connectionProblem, overStream } from "./machine/broker.ts";
import { awayPlan, homePlan, parseFor } from "./override.ts";
import { brokerTrouble, steerRooms } from "./steer.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const roomOf = (name, channel, more = {}) => ({
  ...{ name, target: 20, sensors: [{ topic: `sensors/${name}` }], relay: { shelly: "relays", channel } },
  ...more,
});
const HOUSE = {
  ...{ broker: { url: "mqtt://broker" }, timezone: "Europe/Berlin" },
  zones: [roomOf("study", 0), roomOf("bath", 1, { target: 22, away_target: 15 }), roomOf("attic", 2)],
};
const config = houseConfigSchema.parse(HOUSE);
const USUAL = ["auto 20", "auto 22", "auto 20"];

let core;
beforeAll(() => {
  core = loadCore(bundledReference());
});

/** Lets the broker pass on all that it has, while time stands still. */
async function settle() {
  for (let turn = 0; turn < 100; turn++) await nextTurn();
}

/** It is Saturday at 09:00, and the clocks go forward in the night. */
async function runningHouse() {
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
    now: Date.parse("2027-03-27T09:00+01:00"),
  });
  const broker = await Broker.start();
  const options = {
    ...{ core, scenario: { house: HOUSE }, broker, disk: { text: undefined }, network: { isUp: true } },
    ...{ tickMs: 10 * MINUTE, delayMs: 0, onCrash: (error) => expect.fail(messageOf(error)) },
  };
  let controller = new VirtualController(options);
  onTestFinished(async () => {
    await controller.stop("SIGKILL");
    await broker.close();
    vi.useRealTimers();
  });
  await settle();
  async function pass(ms) {
    for (let leftMs = ms; leftMs > 0; leftMs -= HOUR) await vi.advanceTimersByTimeAsync(Math.min(leftMs, HOUR));
    await settle();
  }
  async function steer(plan, zones = config.zones) {
    let isOver = false;
    const steered = overStream(broker.connect({ owner: "user" }), undefined, messageOf, (connection) =>
      steerRooms(connection, { config, zones, plan, now: Date.now }),
    );
    const end = () => (isOver = true);
    steered.then(end, end);
    for (await settle(); !isOver; await settle()) {
      controller.status();
      await vi.advanceTimersByTimeAsync(100);
    }
    return steered;
  }
  async function tell(topic, payload) {
    await broker.publish(`heating/${topic}`, payload);
    await settle();
    controller.status();
    await settle();
  }
  return {
    ...{ broker, pass, steer, tell },
    rooms: () => JSON.parse(controller.status()).zones.map(({ mode, target }) => `${mode} ${target}`),
    kill: () => controller.stop("SIGKILL").then(settle),
    async start() {
      controller = new VirtualController(options);
      await settle();
    },
  };
}

it("ends a week away by itself at the hour on the wall, through a clock change and a crash", async () => {
  const house = await runningHouse();
  const atMs = parseUntil("Sat 08:00", config.timezone, Date.now());
  const result = awayResult(await house.steer(awayPlan({ atMs })), config.timezone);
  expect(result).toMatchObject({ exitCode: 0, text: expect.stringContaining("Away until Sat 2027-04-03 08:00 GMT+2") });

  await house.pass(72 * HOUR);
  await house.kill();
  await house.start();
  await house.pass(Date.parse("2027-04-03T07:59+02:00") - Date.now());
  expect(house.rooms()).toEqual(["auto 12", "auto 15", "auto 12"]);
  await house.pass(2 * MINUTE);
  expect(house.rooms()).toEqual(USUAL);
});

it("gives an end to a time away that had none, replaces overrides, and leaves a room off", async () => {
  const house = await runningHouse();
  await house.tell("attic/set/mode", "off");
  await house.tell("bath/set/target", "25");
  const { text } = awayResult(await house.steer(awayPlan(undefined)), config.timezone);
  expect(text).toMatch(/^bath +15 °C +away; its override to 25 °C has ended\nattic +20 °C +stays off$/m);
  expect(house.rooms()).toEqual(["away 12", "away 15", "off 20"]);

  await house.steer(awayPlan({ duration: parseFor("2d") }));
  await house.pass(47 * HOUR);
  expect(house.rooms()).toEqual(["auto 12", "auto 15", "off 12"]);
  await house.pass(2 * HOUR);
  expect(house.rooms()).toEqual(["auto 20", "auto 22", "off 20"]);
});

it.each([[undefined], [{ duration: "720h" }]])("comes home early from a time away with the end %j", async (end) => {
  const house = await runningHouse();
  await house.tell("attic/set/mode", "off");
  await house.steer(awayPlan(end));
  expect(house.rooms()[0]).toMatch(/ 12$/);
  await house.steer(homePlan);
  expect(house.rooms()).toEqual(["auto 20", "auto 22", "off 20"]);
});

it("steers the other rooms when one does not confirm, and is not misled by its earlier override", async () => {
  const house = await runningHouse();
  await house.steer(awayPlan({ duration: "1h" }));
  const { receive } = core.House.prototype;
  const deafness = vi.spyOn(core.House.prototype, "receive").mockImplementation(function (topic, ...rest) {
    if (!topic.startsWith("heating/bath/")) receive.call(this, topic, ...rest);
  });
  onTestFinished(() => deafness.mockRestore());
  const { exitCode, text, json } = awayResult(await house.steer(awayPlan({ duration: "48h" })), config.timezone);
  expect({ exitCode, json }).toMatchObject({
    exitCode: 3,
    json: { zones: [{ name: "study" }, { name: "attic" }], unconfirmed: [{ name: "bath" }] },
  });
  expect(text).toMatch(/^\? 2 of 3 rooms confirmed.*\? bath: The controller has not confirmed/s);
  await house.pass(2 * HOUR);
  expect(house.rooms()).toEqual(["auto 12", "auto 22", "auto 12"]);
});

it("says that a short override ends a room's time away", async () => {
  const house = await runningHouse();
  await house.steer(awayPlan({ duration: "48h" }));
  const [bath] = await house.steer(() => [{ override: { target: 23, duration: "1h" } }], [config.zones[1]]);
  expect(oneRoomResult(bath, config.timezone).text).toMatch(/23 °C until Sat.*\n! .* 15 °C until Mon 2027-03-29 10:00/);
});

it("confirms a command that is repeated at once", async () => {
  const house = await runningHouse();
  for (const plan of [awayPlan({ duration: "1h" }), awayPlan({ duration: "1h" }), homePlan, homePlan]) {
    expect((await house.steer(plan)).filter((room) => "problem" in room)).toEqual([]);
  }
});

it("does not believe the retained state of a controller that is offline", async () => {
  const house = await runningHouse();
  await house.kill();
  await expect(house.steer(homePlan)).rejects.toThrow("the controller is not connected");
});

it("finds a broker that is down", async () => {
  const house = await runningHouse();
  await house.broker.stop();
  await expect(house.steer(homePlan)).rejects.toThrow(BrokerFault);
});

it.each([
  ["Premature close", false, /^Nothing was sent: the broker is down.*mqtt:\/\/broker: the connection was closed/],
  ["connect ECONNREFUSED", false, /the broker is down.*ECONNREFUSED/],
  ["Connection refused: Not authorized", false, /refuses the deployed login/],
  ["Premature close", true, /some rooms may have changed/],
])("explains %s, once connected: %s", (cause, wasConnected, text) => {
  expect(brokerTrouble(new BrokerFault(connectionProblem("mqtt://broker", cause, false)), wasConnected)).toMatch(text);
});
