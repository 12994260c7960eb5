import { type HouseFile, storedHouseOf } from "../../house-config/house-file.ts";
import type { ApprovalGiven } from "../../ledger/house-events.ts";
import { harnessStamp } from "../../ledger/stamp.ts";
import type { Admitted } from "./gate.ts";
import { sealFor } from "./seal.ts";

/** Seals and records a person's yes. */
export async function giveApproval(
  { ledger, digest, binding }: Admitted,
  house: HouseFile,
  how: Pick<ApprovalGiven, "scope" | "by">,
): Promise<void> {
  const houseFile = await ledger.blobs.putJson(storedHouseOf(house));
  const seal = sealFor(digest);
  await ledger.append({ type: "approval.given", digest, binding, houseFile, ...how, harness: harnessStamp(), seal });
}
