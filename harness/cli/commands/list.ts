import { readSummaries } from "../../report/records.ts";
import { flat } from "../../report/text.ts";
import { dollars } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { table } from "../views/layout.ts";

/** What is listed of a damaged record, beside its id and episode. */
const DAMAGED = {
  state: "damaged",
  scripted: false,
  created: "",
  costUsd: 0,
  estimatedCalls: 0,
  regraded: false,
  barred: false,
  failedScenarios: [],
  mendOf: null,
  wholeCostUsd: 0,
  features: [],
};

export async function run({ builds, say }: Context): Promise<CliResult> {
  const records = await readSummaries(builds);
  for (const { id, problem } of records.damaged) say(`! The record of ${id} is damaged: ${problem}.`);
  const rows = [
    ...records.damaged.map(({ id, episode }) => ({ id, episode: episode ?? "", ...DAMAGED })),
    ...records.builds.map((build) => {
      const { id, episode, state, scripted, created, costUsd, estimatedCalls, grade, barred, failedScenarios } = build;
      const regraded = grade?.regraded === true;
      return {
        id,
        episode,
        state,
        scripted,
        created,
        costUsd,
        estimatedCalls,
        regraded,
        barred,
        failedScenarios,
        mendOf: build.mendOf,
        wholeCostUsd: build.whole.costUsd,
        features: build.features,
      };
    }),
  ];

  const cells = rows.map(({ id, episode, state, scripted, created, costUsd, estimatedCalls, ...notes }) => [
    flat(id),
    created.slice(0, 16).replace("T", " "),
    flat(episode),
    [
      state,
      notes.mendOf !== null && `(mend of ${flat(notes.mendOf)})`,
      notes.regraded && "(regraded)",
      notes.barred && state === "deployed" && "(barred)",
      notes.failedScenarios[0] && `(fails ${flat(notes.failedScenarios[0])})`,
    ]
      .filter(Boolean)
      .join(" "),
    state === "damaged" ? "" : scripted ? "scripted" : `${estimatedCalls > 0 ? "~" : ""}${dollars(costUsd)}`,
    state === "damaged" ? "" : flat(notes.features.join(", ")) || "none",
  ]);
  const text =
    rows.length > 0
      ? table([["BUILD", "CREATED (UTC)", "EPISODE", "STATE", "COST", "FEATURES"], ...cells])
      : `No builds in ${builds.folder} yet.`;
  return { exitCode: EXIT.yes, json: rows, text };
}
