import { EVERY_ROOM, parseOverride, roomMeant } from "../../deploy/override.ts";
import { findZone } from "../../house-config/zone-names.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { steerableHouse } from "../steering.ts";
import { oneRoomResult, steeredResult } from "../views/steered.ts";

interface Input {
  readonly room: string;
  readonly temperature: string;
  readonly for?: string;
}

export async function run(context: Context, { room, temperature, for: duration }: Input): Promise<CliResult> {
  const override = parseOverride(temperature, duration);
  const { config, steer } = await steerableHouse(context);
  const zone = roomMeant(config.zones, room);
  if (zone && findZone([EVERY_ROOM], room)) {
    context.say(`! "${zone.label}" is one of your rooms, so only it is set. For every room, type ${EVERY_ROOM.label}.`);
  }
  const rooms = await steer(zone ? [zone] : config.zones, () => [{ override }]);
  if (zone && rooms[0]) return oneRoomResult(rooms[0], config.timezone);
  const heading = override === "clear" ? "No room has an override." : `Every room aims at ${override.target} °C.`;
  return steeredResult(heading, rooms, config.timezone);
}
