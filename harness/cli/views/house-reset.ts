import type { ResetOutcome, ResetRelay } from "../../deploy/reset.ts";
import { localTime } from "../../judge/format.ts";
import { nameOf } from "../../judge/wire.ts";
import { type CliResult, EXIT } from "../command.ts";
import { codeText } from "./house-rooms.ts";
import { lines } from "./layout.ts";

export function noTripsResult(build: string): CliResult {
  const text = lines(
    `✗ Nothing was sent: ${build} was not built for the feature trips, so it has no pause to end.`,
    "It switches a tripped relay on again at once. While you mend the cause, set the room's mode to off, or cut the load's power.",
    "Every new build has the feature.",
  );
  return { exitCode: EXIT.no, json: { supported: false, relays: [] }, text };
}

export function resetResult(relays: readonly ResetRelay[], timezone: string): CliResult {
  const some = (outcome: ResetOutcome): boolean => relays.some((relay) => relay.outcome === outcome);
  const exitCode = some("tripped-again") ? EXIT.no : some("unconfirmed") ? EXIT.noAnswer : EXIT.yes;
  const none = `✓ No relay of ${[...new Set(relays.map(({ label }) => label))].join(", ")} had tripped.`;
  const text = lines(...relays.map((relay) => lineOf(relay, timezone))) || none;
  const listed = relays.map(({ untilMs, ...relay }) => ({
    ...relay,
    until: untilMs === null ? null : new Date(untilMs).toISOString(),
  }));
  return { exitCode, json: { supported: true, relays: listed }, text };
}

function lineOf({ label, outcome, faults, untilMs, ...relay }: ResetRelay, timezone: string): string | undefined {
  const subject = `The relay of ${label} (${nameOf(relay)})`;
  const state = faults.map(codeText).join(", ");
  const until = untilMs === null ? "" : ` until ${localTime(untilMs, timezone)}`;
  return {
    "not-tripped": undefined,
    cleared: `✓ ${subject} is no longer tripped.`,
    waiting: `! ${subject} is no longer paused, but its device still says ${state}. It is tried once, when it is next needed.`,
    "tripped-again": `✗ ${subject} was tried, and ${state} again. It pauses${until}. Check its load and its wiring.`,
    unconfirmed: `? ${subject} still pauses${until}: the controller has not obeyed. It is safe to repeat the command.`,
  }[outcome];
}
