import { withBroker } from "../../deploy/machine/broker.ts";
import { houseOf } from "../../deploy/machine/journal.ts";
import { findService } from "../../deploy/machine/services.ts";
import { parseOverride, sendOverride } from "../../deploy/override.ts";
import { loginFor } from "../../deploy/switch.ts";
import { Refusal } from "../../errors.ts";
import { requireZone } from "../../house-config/zone-names.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { deployed } from "../deployed-house.ts";
import { overrideResult } from "../views/house.ts";

interface Input {
  readonly room: string;
  readonly temperature: string;
  readonly for?: string;
}

export async function run(context: Context, { room, temperature, for: duration }: Input): Promise<CliResult> {
  const override = parseOverride(temperature, duration);
  const { machine, release } = await deployed(context);
  const house = houseOf(release);
  const { name, label } = requireZone(house.config.zones, room);
  if (!(await findService(machine.docker, "controller"))?.running)
    throw new Refusal("✗ The controller is not running. `harness house` says what to do.");
  const login = await loginFor({ machine, secrets: context.secrets }, release);
  const state = await withBroker(machine, house, login, (broker) => sendOverride(broker, house.config, name, override));
  return overrideResult({ ...state, label }, house.config.timezone);
}
