import { click, findRelayToClick } from "../../deploy/discovery/identify.ts";
import { isUsableTopic } from "../../deploy/discovery/names.ts";
import { Refusal, UsageError } from "../../errors.ts";
import { statesOf } from "../../house-config/switch-settings.ts";
import * as values from "../../house-config/values.ts";
import { nameOf } from "../../judge/wire.ts";
import { type CliResult, EXIT } from "../command.ts";
import { saysYes } from "../consent.ts";
import type { Context } from "../context.ts";
import { durationFlag } from "../duration-flag.ts";
import { type BrokerFlags, houseSoFar, withSetupBroker } from "../setup-broker.ts";
import { lines } from "../views/layout.ts";

interface Input extends BrokerFlags {
  readonly device: string;
  readonly channel?: string;
  readonly for?: string;
  readonly yes?: boolean;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const forMs = durationFlag("--for", input.for ?? "3s", ["1s", "30s"]);
  if (!isUsableTopic(input.device)) throw new UsageError(`"${input.device}" is not a device's MQTT prefix.`);
  const channel = values.channel.optional().safeParse(input.channel?.replace(/^switch:(?=\d)/, ""));
  if (channel.error) throw new UsageError(`The channel ${channel.error.issues[0]?.message}, not "${input.channel}".`);
  const house = await houseSoFar(context, input);

  return withSetupBroker(context, house, async (broker) => {
    const { relay, name } = await findRelayToClick(broker, { shelly: input.device, channel: channel.data }, house);
    const { heating, resting } = statesOf(relay);
    const seconds = forMs / 1000;
    const title = `${nameOf(relay)}${name ? ` ("${name}")` : ""}`;
    const json = { relay, name: name ?? null, seconds, clicked: false };
    const plan = lines(
      `${title} would go ${heating} for ${seconds} s, and then ${resting} by its own timer.`,
      !house.boiler && "! No house config names a boiler. Go on only if this relay does not fire one.",
    );
    if (!input.yes && !process.stdin.isTTY) {
      const advice =
        "! Nothing is switched, as there is no terminal to ask at. To click it, run this again with --yes.";
      return { exitCode: EXIT.no, json, text: lines(plan, advice) };
    }
    if (!input.yes) {
      context.say(plan);
      if (!(await saysYes("Click it?", context.signal)))
        throw new Refusal("✗ The answer was not yes. Nothing is switched.");
      // A controller may have switched it on while the question waited.
      await findRelayToClick(broker, relay, house);
    }
    context.say("Listen for two clicks.");
    await click(broker, relay, forMs, context.signal);
    return {
      exitCode: EXIT.yes,
      json: { ...json, clicked: true },
      text: `✓ ${title} was switched ${heating} for ${seconds} s.`,
    };
  });
}
