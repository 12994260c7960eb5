import { unapprovedChange } from "../change/summary.ts";
import { needsConfirming } from "../deploy/approval/relay-roles.ts";
import { hasReference } from "../features/reference.ts";
import type { StoredHouse } from "../house-config/house-file.ts";
import type { Context } from "./context.ts";
import { admitBuild } from "./house-access.ts";
import { type ApprovalRequest, alertWarnings } from "./views/approval.ts";

/** Gathers what the approval sheet shows. Throws a `Refusal` if the build cannot be approved for the house. */
export async function approvalRequest(context: Context, build: string): Promise<ApprovalRequest> {
  const { admitted, houseFile, checks } = await admitBuild(context, "approve", build);
  const { ledger, binding } = admitted;
  const last = admitted.standing.approvals.at(-1);
  const onlyConfig = last && last.binding.house !== binding.house && last.binding.recipe === binding.recipe;
  const formerHouse = onlyConfig ? await ledger.blobs.json<StoredHouse>(last.houseFile) : undefined;
  const config = await context.config();
  const warnings = alertWarnings(config.house);
  const asksOfRelays = await needsConfirming(context.builds, houseFile.config);
  const unreferenced = config.features
    .filter((feature) => !hasReference(feature))
    .map(({ declaration }) => declaration.name);
  const change = await unapprovedChange(context.builds, ledger.id, last?.at);
  return { admitted, houseFile, formerHouse, checks, warnings, asksOfRelays, unreferenced, change };
}
