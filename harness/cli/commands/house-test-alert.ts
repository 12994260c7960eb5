import { UsageError } from "../../errors.ts";
import { testNotice } from "../../watch/alerts/notice.ts";
import { callFor } from "../../watch/alerts/services.ts";
import { call } from "../../watch/http.ts";
import { alertSettingsOf } from "../../watch/settings.ts";
import { alertSecrets } from "../../watch/watcher.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { lines } from "../views/layout.ts";

const WEBHOOK_NOTE = "house.webhook gets no test, since each post to it stands for a new incident.";

export async function run(context: Context): Promise<CliResult> {
  const settings = alertSettingsOf((await context.config()).house, process.env);
  context.secrets.add(...alertSecrets(settings));
  const { destinations = [], webhook } = settings;
  if (destinations.length === 0) {
    const advice = "harness.yaml names no destination. Add one to house.alerts; see docs/alerts.md.";
    throw new UsageError(lines(advice, webhook !== undefined && WEBHOOK_NOTE));
  }
  const notice = testNotice(Date.now());
  const results = await Promise.all(
    destinations.map(async (each) => ({ ...each, failure: await call(callFor(each, notice), context.signal) })),
  );
  context.signal.throwIfAborted();
  const failures = results.flatMap(({ failure }) => failure ?? []);
  const isRefused = failures.some(({ isRefusal }) => isRefusal);
  return {
    exitCode: isRefused ? EXIT.no : failures.length > 0 ? EXIT.noAnswer : EXIT.yes,
    json: {
      destinations: results.map(({ name, type, failure }) => ({
        ...{ name, type },
        ...{ delivered: !failure, problem: failure?.problem ?? null },
      })),
    },
    text: lines(
      ...results.map(({ name, failure }) => {
        if (!failure) return `✓ ${name} took the test alert.`;
        if (!failure.isRefusal) return `? ${name} could not be reached (${failure.problem}).`;
        return `✗ ${name} refused it (${failure.problem}). Check its address and its secrets.`;
      }),
      webhook !== undefined && WEBHOOK_NOTE,
      failures.length === 0 &&
        "It was sent from this computer. The house machine gets these settings at the next deploy.",
    ),
  };
}
