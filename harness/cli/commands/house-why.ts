import { houseOf } from "../../deploy/machine/journal.ts";
import { machineInfo } from "../../deploy/machine/machine.ts";
import { requireZone } from "../../house-config/zone-names.ts";
import { readRecording } from "../../watch/recording.ts";
import { explainRoom } from "../../watch/why.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { deployed, fetchToTemporaryFolder } from "../deployed-house.ts";
import { paragraphs } from "../views/layout.ts";

export async function run(context: Context, { room }: { readonly room: string }): Promise<CliResult> {
  const { machine, release } = await deployed(context);
  const { config } = houseOf(release);
  const zone = requireZone(config.zones, room);
  const { nowMs } = await machineInfo(machine.docker);
  const entries = readRecording(await fetchToTemporaryFolder(context, machine));
  const answer = explainRoom(entries, config, zone, nowMs, release.sinceMs);
  const json = { room: zone.name, label: zone.label, ...answer };
  return { exitCode: EXIT.yes, json, text: paragraphs(answer.summary, answer.lines.join("\n")) };
}
