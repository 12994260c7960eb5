import { expect, it, vi } from "vitest";
import { simulatedHouse } from "../../../test/support/simulated-house.ts";
import { chooseRelay, click } from "./identify.ts";

function choose({
  shelly = "pro",
  channel,
  device,
  names = [null],
  output = false,
  status,
  auto_on = false,
  auto_off,
  ...known
}) {
  const keys = names.map((_, id) => `switch:${id}`);
  const answers = {
    info: { name: device },
    status: Object.fromEntries(keys.map((key) => [key, { output, ...status }])),
    settings: new Map(keys.map((key, id) => [key, { name: names[id], auto_on, auto_off }])),
  };
  return chooseRelay({ shelly, channel }, answers, known).relay.channel;
}

const inverted = [{ shelly: "pro", channel: 0 }];

it.each([
  [{}, 0],
  [{ inverted, output: true, auto_on: true }, 0],
  [{ names: ["Boiler", "Hall"], device: "Cellar", channel: 1, boiler: { shelly: "pro", channel: 0 } }, 1],
])("clicks %j", (given, channel) => expect(choose(given)).toBe(channel));

it.each([
  [{ boiler: { shelly: "pro", channel: 0 } }, "it is the boiler's"],
  [{ boiler: { shelly: "“Pro”", channel: 0 } }, "it is the boiler's"],
  [{ shelly: "cellar/boiler" }, "sounds like a boiler"],
  [{ names: ["Chaudière"] }, "sounds like a boiler"],
  [{ names: ["Output"], device: "Heat pump" }, "sounds like a boiler"],
  [{ names: ["Radiators", "Hot water"], device: "Boiler", channel: 0 }, "sounds like a boiler"],
  [{ output: true }, "it is on"],
  [{ auto_on: true }, "auto-on"],
  [{ status: { timer_duration: 900 } }, "give it inverted: true"],
  [{ status: { errors: ["overpower"] } }, "it has tripped"],
  [{ inverted }, "it is off, and a click would replace its timer"],
  [{ inverted, output: true, auto_off: true }, "auto-off"],
  [{ names: ["Hall", null] }, "channels of pro: 0 (Hall), 1."],
  [{ channel: 1 }, "channels of pro: 0."],
  [{ names: [] }, "has no relay"],
])("refuses %j", (given, message) => expect(() => choose(given)).toThrow(message));

it("switches off a relay that ignores the timer, and says so", async () => {
  const { house, connect } = await simulatedHouse();
  const { channel } = house.room("study").relay;
  channel.configure({ auto_off: false });
  const serveSet = channel.serveSet.bind(channel);
  vi.spyOn(channel, "serveSet").mockImplementation(({ on }) => serveSet({ on }));
  const clicked = connect((broker) => click(broker, { shelly: "shellypro4pm-0001", channel: 3 }, 100));
  await expect(clicked).rejects.toThrow("did not go off by its timer. It has been switched off");
  expect(channel.output).toBe(false);
});
