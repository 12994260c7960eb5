import { type HouseRelay, hasHeatSource, heatingShare, isHeating } from "../../../sim-devices/index.ts";
import { CHOICES, type Prompt } from "../../simulator/prompt.ts";
import type { Simulation } from "../../simulator/simulation.ts";
import { oneLine } from "../../text.ts";
import { paragraphs, table } from "./layout.ts";

export type SimJson = ReturnType<typeof simJson>;

/** Returns the house's true state, which may differ from what its sensors report. */
export function simJson({ house, thermal }: Simulation, url: string) {
  return {
    url,
    outside: Number(thermal.outsideC.toFixed(2)),
    boiler: house.boiler && relayOf(house.boiler),
    rooms: house.rooms.map((room) => ({
      name: room.name,
      label: room.config.label,
      temperature: Number(thermal.temperatureOf(room.name).toFixed(2)),
      floor: room.floor && Number(thermal.stateOf(room.name).floorC.toFixed(2)),
      relay: relayOf(room.relay),
      relays: room.relays.map((relay) => ({
        state: relayOf(relay),
        valve: relay.inverted ? (isHeating(relay) ? "open" : "closed") : undefined,
      })),
      heated: heatingShare(room) > 0 && hasHeatSource(house, room),
      windowOpen: room.windows.some((window) => window.isOpen),
    })),
    inputs: house.inputs.map(({ topic, payload }) => ({ topic, payload })),
  };
}

function relayOf({ device, channel }: HouseRelay): string {
  if (!device.powered) return "unpowered";
  if (channel.output) return "on";
  if (channel.conducts) return "stuck on";
  return channel.errors.length > 0 ? "tripped" : "off";
}

export function simText({ rooms, boiler, outside, inputs }: SimJson): string {
  const celsius = (tC: number): string => `${tC.toFixed(1).padStart(5)} °C`;
  const rows = rooms.map((room) => [
    room.label,
    celsius(room.temperature),
    room.relays.map(({ state, valve }) => (valve ? `${state} (valve ${valve})` : state)).join(", "),
    [room.floor !== null && `floor ${room.floor.toFixed(1)} °C`, room.windowOpen && "window open"]
      .filter(Boolean)
      .join(", "),
  ]);
  const sent = inputs.map(({ topic, payload = "" }) => [oneLine(topic, 80), "", oneLine(payload, 60)]);
  return table([...rows, ...(boiler ? [["boiler", "", boiler]] : []), ["outside", celsius(outside)], ...sent], "  ");
}

export function simHelp(prompt: Prompt): string {
  return paragraphs(
    table([["status", "show the rooms as they really are"], ...prompt.help(), ["quit", "end the simulation"]], "  "),
    [
      "A RELAY is a room's name, ROOM.relay2 for its second, or boiler. A SENSOR is ROOM.1, ROOM.2 and so on, or ROOM.floor.",
      "An INPUT is its topic. A DEVICE is any of these.",
      ...Object.entries(CHOICES).map(
        ([word, [usual, ...others]]) => `An ${word} is ${usual}, or else one of ${others.join(", ")}.`,
      ),
    ].join("\n"),
  );
}
