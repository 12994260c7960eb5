import type { HouseRelay } from "../../../sim-devices/index.ts";
import type { Prompt } from "../../simulator/prompt.ts";
import type { Simulation } from "../../simulator/simulation.ts";
import { paragraphs, table } from "./layout.ts";

export type SimJson = ReturnType<typeof simJson>;

/** Returns the house's true state, which may differ from what its sensors report. */
export function simJson({ house, thermal }: Simulation, url: string) {
  const relayOf = ({ device, channel }: HouseRelay): string => {
    if (!device.powered) return "unpowered";
    if (channel.output) return "on";
    return channel.conducts ? "stuck on" : "off";
  };
  return {
    url,
    outside: Number(thermal.outsideC.toFixed(2)),
    boiler: house.boiler && relayOf(house.boiler),
    rooms: house.rooms.map(({ name, config, relay, windows }) => ({
      name,
      label: config.label,
      temperature: Number(thermal.temperatureOf(name).toFixed(2)),
      relay: relayOf(relay),
      windowOpen: windows.some((window) => window.isOpen),
    })),
  };
}

export function simText({ rooms, boiler, outside }: SimJson): string {
  const celsius = (tC: number): string => `${tC.toFixed(1).padStart(5)} °C`;
  const rows = rooms.map((room) => [
    room.label,
    celsius(room.temperature),
    room.relay,
    room.windowOpen ? "window open" : "",
  ]);
  return table([...rows, ...(boiler ? [["boiler", "", boiler]] : []), ["outside", celsius(outside)]], "  ");
}

export function simHelp(prompt: Prompt): string {
  return paragraphs(
    table([["status", "show the rooms as they really are"], ...prompt.help(), ["quit", "end the simulation"]], "  "),
    "A RELAY is a room's name, or boiler. A SENSOR is ROOM.1, ROOM.2 and so on. A DEVICE is either.",
  );
}
