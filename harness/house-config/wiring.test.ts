import { expect, it } from "vitest";
import { parse } from "yaml";
import { FIVE_ROOM_HOUSE } from "./five-rooms.ts";
import { houseFileOf } from "./house-file.ts";
import { wiringDigest } from "./wiring.ts";

function digestAfter(edit) {
  const house = parse(FIVE_ROOM_HOUSE);
  edit(house, house.zones[0]);
  return wiringDigest(houseFileOf(JSON.stringify(house), "house.yaml"));
}
const ORIGINAL = wiringDigest(houseFileOf(FIVE_ROOM_HOUSE, "house.yaml"));

it.each(
  Object.entries({
    "comments and layout": () => {},
    targets: (_, zone) => Object.assign(zone, { target: 22, away_target: 9 }),
    labels: (_, zone) => Object.assign(zone, { name: "Living room", label: "Lounge" }),
    schedules: (_, zone) => zone.schedule.pop(),
    "the broker's address": (house) => Object.assign(house.broker, { url: "mqtts://broker.example", ca_file: "a" }),
    "the state folder": (house) => Object.assign(house, { state_dir: "/elsewhere" }),
    "the order of zones and sensors": (house, zone) => [house.zones.reverse(), zone.sensors.reverse()],
    "a default that is written out": (house) => Object.assign(house, { defaults: { min_on: "300s" } }),
  }),
)("ignores %s", (_, edit) => {
  expect(digestAfter(edit)).toBe(ORIGINAL);
});

it.each(
  Object.entries({
    "a zone less": (house) => house.zones.pop(),
    "a zone's name": (_, zone) => Object.assign(zone, { name: "lounge" }),
    "another relay": (_, zone) => Object.assign(zone.relay, { channel: 9 }),
    "two relays swapped": ({ zones: [a, b] }) => ([a.relay, b.relay] = [b.relay, a.relay]),
    "a sensor less": (_, zone) => zone.sensors.pop(),
    "a window's value of another type": (_, zone) => Object.assign(zone.windows[0], { open: "false" }),
    "a setting": (_, zone) => Object.assign(zone, { relay_timer: "20m" }),
    "a limit": (_, zone) => Object.assign(zone, { max_temperature: 25 }),
    "no boiler": (house) => delete house.boiler,
    "the keep-alive": (house) => Object.assign(house.broker, { keepalive: "5s" }),
    "the base topic": (house) => Object.assign(house, { base_topic: "warmth" }),
  }),
)("covers %s", (_, edit) => {
  expect(digestAfter(edit)).not.toBe(ORIGINAL);
});

it("keeps its value, because records hold it", () => {
  const released = houseFileOf(FIVE_ROOM_HOUSE.replace(", stale_after: 13h", ""), "house.yaml");
  expect(wiringDigest(released)).toMatchInlineSnapshot(
    `"0d038002f86bcbe7484c3b10797bf12b5415ddefcdc452332b0217c4b5147fad"`,
  );
});
