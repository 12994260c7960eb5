import { expect, it } from "vitest";
import { toleranceOf } from "./model.ts";
import { RelayModel } from "./relay.ts";

const tolerance = toleranceOf({ reactionMs: 1000, earlyMs: 250, graceMs: 500 }, 1);
const heard = (topic, text) => ({ topic, text, retained: false, certain: true });

it.each([
  [10, [true, false]],
  [200, [true]],
])("a will that comes %i ms after a notification leaves offline as %j", (laterMs, expected) => {
  const relay = new RelayModel({ shelly: "valve", channel: 0 }, tolerance, { times: tolerance, file: {} });
  relay.setConnected(true, 0);
  relay.hear(heard("valve/events/rpc", '{"method":"NotifyStatus","params":{}}'), 0);
  relay.hear(heard("valve/online", "false"), laterMs);
  relay.advance(laterMs);
  expect(relay.offline.values.toSorted()).toEqual(expected.toSorted());
});
