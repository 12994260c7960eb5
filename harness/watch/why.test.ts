import { describe, expect, test } from "vitest";
import { HOUR, MIDNIGHT, MINUTE, ScriptedTraffic, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { readRecording } from "./recording.ts";
import { explainRoom } from "./why.ts";

const WITH_BOILER = `${SMALL_HOUSE}boiler: { relay: { shelly: boiler, channel: 0 } }\n`;

const ask = ({ folder, options: { house }, atMs }) => explainRoom(readRecording(folder), house, house.zones[0], atMs);
const warm = (house = SMALL_HOUSE) =>
  new ScriptedTraffic(house).switches(false).switches(false, "boiler").reads(20, HOUR);

describe("why a room was cold", () => {
  test.each([
    ["a window was open", (traffic) => traffic.hears("windows/study", "open")],
    ["its mode was off", (traffic) => traffic.hears("heating/study/state", { mode: "off" })],
    ["the controller was offline", (traffic) => traffic.hears("heating/availability", "offline")],
    ["its relay was offline", (traffic) => traffic.hears("relays/online", "false")],
    ["its valve was open, but the boiler was off", (traffic) => traffic.switches(true)],
    ["it was being heated", (traffic) => traffic.switches(true).switches(true, "boiler")],
    ["it was below its target, and the controller did not heat it", (traffic) => traffic],
  ])("%s", (cause, happen) => {
    const { summary } = ask(happen(warm(WITH_BOILER)).reads(17, HOUR));
    expect(summary).toBe(`On Mon 2026-01-05 02:00 study was at 17 °C, target 20 °C: for 1 h ${cause}.`);
  });

  test("finds the worst moment of the day, and says so if there was none", () => {
    const traffic = warm()
      .hears("windows/study", "open")
      .reads(16, HOUR)
      .hears("windows/study", "closed")
      .reads(20, 9 * HOUR);
    expect(ask(traffic).summary).toMatch(/02:00 .* 16 °C.* window/);
    expect(ask(traffic.reads(20, 16 * HOUR)).summary).toMatch(/03:00 .* 20 °C.* asked for no heat\. No reading/);
  });

  test("names a dead sensor, and a target that has just risen", () => {
    expect(
      ask(
        warm()
          .waits(5 * HOUR)
          .reads(16, MINUTE),
      ).summary,
    ).toContain("it had no fresh reading");
    const traffic = warm().hears("heating/study/state", { override: { target: 23, until_ms: 2e12 } });
    expect(ask(traffic.switches(true).reads(20, HOUR)).summary).toContain("just risen from 20 °C");
  });

  test("names the room as it was typed", () => {
    const kitchen = warm(SMALL_HOUSE.replace("name: study", "name: Küche"));
    expect(ask(kitchen).summary).toContain(" Küche was at 20 °C");
    const off = kitchen.hears("heating/kuche/state", { mode: "off" }).reads(17, HOUR);
    expect(ask(off).summary).toMatch(/ Küche was at 17 °C.*its mode was off/);
  });

  test("shows a gap as a gap", () => {
    const { summary, lines } = ask(
      warm()
        .losesBroker(3 * HOUR)
        .reads(16, MINUTE),
    );
    expect(summary).toContain("nothing was recorded");
    expect(lines).toContain("Mon 2026-01-05 01:00  for 3 h nothing was recorded");
  });

  test("says so when there is no recording", () => {
    const house = parseHouseConfig(SMALL_HOUSE);
    expect(explainRoom([], house, house.zones[0], MIDNIGHT).summary).toMatch(/^Nothing was recorded/);
  });
});

describe("why a room was hot", () => {
  const asksOff = (traffic) =>
    traffic.hears("relays/rpc", { id: 0, src: "heating/ctl", method: "Switch.Set", params: { id: 0, on: false } });
  const showsOn = (traffic) => traffic.calls("relays", "Switch.GetStatus", { id: 0 }, { output: true });
  const overrides = (traffic, target) =>
    traffic.hears("heating/study/state", { override: { target, until_ms: MIDNIGHT + 48 * HOUR } });

  test.each([
    ["its relay stayed on, although the controller asked for off", (traffic) => asksOff(traffic.switches(true))],
    ["the controller kept its relay on, although it was above its target", (traffic) => traffic.switches(true)],
    [
      "its relay was on while the controller was offline",
      (traffic) => traffic.switches(true).hears("heating/availability", "offline"),
    ],
    [
      "its relay was on for its minimum on-time",
      (traffic) => traffic.switches(true).hears("heating/study/state", { reason: "min_on" }),
    ],
    ["its relay was on, and the controller was not seen to ask for that", (traffic) => showsOn(traffic.losesBroker(0))],
    ["its relay was offline", (traffic) => traffic.hears("relays/online", "false")],
    [
      "its relay said that it was off, yet the room gained 16 °C. Look for a welded contact, a valve that is stuck open, or other heat such as the sun",
      (traffic) => traffic,
    ],
  ])("%s", (cause, happen) => {
    expect(ask(happen(warm()).reads(36, HOUR))).toMatchObject({
      was: "hot",
      summary: `On Mon 2026-01-05 02:00 study was at 36 °C, target 20 °C: for 1 h ${cause}.`,
    });
  });

  test("prefers what was seen of the relay to a time in which it was not known", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE)
      .reads(36, 10 * MINUTE)
      .switches(false)
      .reads(36, HOUR);
    expect(ask(traffic).summary).toContain("for 1 h its relay said that it was off");
  });

  test("sees through a stuck relay that acknowledges every off", () => {
    const traffic = warm();
    for (let minute = 0; minute < 60; minute++) showsOn(traffic).switches(false).reads(30, MINUTE);
    expect(ask(traffic).summary).toContain("for 1 h its relay stayed on");
  });

  test("names an override and its end, before the warming up that it began with", () => {
    const { summary } = ask(overrides(warm(), 26).switches(true).reads(20, HOUR).reads(24, HOUR));
    expect(summary.split("\n")).toEqual([
      "On Mon 2026-01-05 03:00 study was at 24 °C, target 26 °C by an override: for 1 h an override raised its target to 26 °C, until Wed 2026-01-07 00:00.",
      expect.stringMatching(/^Earlier, on Mon 2026-01-05 02:00 .* warming up\.$/),
    ]);
  });

  test("blames what heated the room, although it has been off for longer since", () => {
    const traffic = warm()
      .switches(true)
      .reads(27, HOUR)
      .switches(false)
      .reads(27, 3 * HOUR);
    expect(ask(traffic).summary).toContain("for 1 h the controller kept its relay on");
  });

  test("explains the present heat, and not a worse one that is over", () => {
    const traffic = warm().reads(30, HOUR).reads(20, HOUR).switches(true).reads(25, HOUR);
    expect(ask(traffic).summary).toMatch(/04:00 study was at 25 °C.* kept its relay on/);
  });

  test("does not call a room hot for the minutes that its relay takes to follow a lower target", () => {
    const traffic = overrides(warm().switches(true), 12).reads(20, 5 * MINUTE);
    expect(ask(traffic.switches(false).reads(19, HOUR)).was).toBeNull();
  });

  test("does not call a room hot while it cools towards a lower target, unless it is heated", () => {
    const traffic = overrides(warm(), 12).reads(19, HOUR);
    expect(ask(traffic).was).toBeNull();
    expect(ask(traffic.switches(true).reads(19, HOUR)).summary).toContain("kept its relay on");
  });
});

test.each([
  ["raised", "target: 23", false],
  ["lowered", "target: 16", true],
])("the hours before a target was %s are judged by the target of that time", (_, target, isOn) => {
  const traffic = new ScriptedTraffic(SMALL_HOUSE).hears("heating/study/state", { target: 20 });
  const house = parseHouseConfig(SMALL_HOUSE.replace("target: 20", target));
  const { folder, atMs } = traffic.switches(isOn).reads(20, HOUR);
  expect(explainRoom(readRecording(folder), house, house.zones[0], atMs, atMs).was).toBe(null);
});
