import { DamagedRecord } from "../../ledger/damage.ts";
import { creationOf } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { spendUsd } from "../../ledger/sessions.ts";
import { stateOf } from "../../ledger/state.ts";
import { dollars } from "../../text.ts";
import { EXIT, type Result } from "../command.ts";
import type { Context } from "../context.ts";
import { table } from "../views/layout.ts";

interface Row {
  readonly id: string;
  readonly episode: string;
  readonly state: string;
  readonly scripted: boolean;
  readonly created: string;
  /** Spend alone: 0 for a scripted build. */
  readonly costUsd: number;
}

export async function run({ builds, progress }: Context): Promise<Result> {
  async function rowOf(ledger: Ledger): Promise<Row> {
    const { id } = ledger;
    try {
      const entries = await ledger.entries();
      const { episode, scripted, at } = creationOf(entries);
      return { id, episode, state: stateOf(entries), scripted, created: at, costUsd: spendUsd(entries) };
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      progress.line(`! ${error.message}`);
      return { id, episode: "", state: "damaged", scripted: false, created: "", costUsd: 0 };
    }
  }
  const rows: Row[] = [];
  for (const id of builds.ids()) rows.push(await rowOf(builds.open(id)));
  rows.sort((a, b) => (a.created < b.created ? -1 : 1));

  const cells = rows.map(({ id, episode, state, scripted, created, costUsd }) => {
    const cost = state === "damaged" ? "" : scripted ? "scripted" : dollars(costUsd);
    return [id, created.slice(0, 16).replace("T", " "), episode, state, cost];
  });
  const text =
    rows.length > 0
      ? table([["BUILD", "CREATED (UTC)", "EPISODE", "STATE", "COST"], ...cells])
      : `No builds in ${builds.folder} yet.`;
  return { exitCode: EXIT.yes, json: rows, text };
}
