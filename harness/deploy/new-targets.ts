/** The short way into the house, for the running image with other targets or schedules and nothing else new. */

import { Refusal } from "../errors.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import { changeBeyondTargets } from "../house-config/wiring.ts";
import { recipeDigest } from "../ledger/binding.ts";
import type { Builds } from "../ledger/builds.ts";
import { type Admitted, admit, refuse } from "./approval/gate.ts";
import { houseOf, type Release } from "./machine/journal.ts";

type Successor = Pick<Release, "recipe"> & { readonly image?: string | undefined; readonly houseFile: HouseFile };

/**
 * Whether `next` is the running image and commands, with a config that differs in targets and schedules alone. All that
 * the verification set and the probation have shown of the running release then holds for it too.
 */
export function hasOnlyNewTargets(current: Release | undefined, next: Successor): boolean {
  if (current === undefined || next.image !== current.image) return false;
  const running = houseOf(current);
  return (
    recipeDigest(next.recipe) === recipeDigest(current.recipe) &&
    next.houseFile.digest !== running.digest &&
    changeBeyondTargets(running, next.houseFile) === undefined
  );
}

/**
 * Returns what an approval of `houseFile` for the running build would bind. It refuses unless `approve` would allow
 * that, the running release's own approval still holds, and a diff of targets shows the person all that is new.
 */
export async function admitNewTargets(builds: Builds, current: Release, houseFile: HouseFile): Promise<Admitted> {
  const { build } = current;
  if (!builds.ids().includes(build)) {
    throw new Refusal(`✗ The house runs ${build}, whose record is not in ${builds.folder}.`);
  }
  const ledger = builds.open(build);
  const no = (reason: string): Promise<never> => refuse(ledger, { action: "approve", reasons: [reason] });
  const longWay = `\`harness approve ${build}\`, then \`harness deploy ${build} --apply\`.`;

  const running = houseOf(current);
  const change = changeBeyondTargets(running, houseFile);
  if (change === "broker") await no(`The broker's address or certificates have changed too. That takes ${longWay}`);
  if (change === "wiring") {
    await no(`A room, a device or another setting has changed too. That takes \`harness soak ${build}\`, ${longWay}`);
  }
  await admit("deploy", builds, ledger, running);
  const admitted = await admit("approve", builds, ledger, houseFile);
  const ran = admitted.standing.approvals.find(({ digest }) => digest === current.approval);
  if (ran?.binding.recipe !== admitted.binding.recipe) {
    await no(`What runs is not the source and commands that would now be approved. That takes ${longWay}`);
  }
  return admitted;
}
