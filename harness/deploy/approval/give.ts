import { type HouseFile, storedHouseOf } from "../../house-config/house-file.ts";
import type { ApprovalGiven } from "../../ledger/house-events.ts";
import { harnessStamp } from "../../ledger/stamp.ts";
import type { Admitted } from "./gate.ts";
import { sealFor } from "./seal.ts";

/** Seals and records a person's yes. */
export async function giveApproval(
  { ledger, digest, binding, standing }: Admitted,
  house: HouseFile,
  how: Pick<ApprovalGiven, "scope" | "by" | "relays">,
): Promise<void> {
  const houseFile = await ledger.blobs.putJson(storedHouseOf(house));
  const seal = sealFor(digest);
  const features = standing.features.length > 0 ? standing.features : undefined;
  await ledger.append({
    type: "approval.given",
    digest,
    binding,
    houseFile,
    features,
    ...how,
    harness: harnessStamp(),
    seal,
  });
}
