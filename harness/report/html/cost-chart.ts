import { barX, gridX, text } from "@observablehq/plot";
import { ROLES } from "../../ledger/events.ts";
import { dollars, oneLine } from "../../text.ts";
import type { Episode } from "../episode.ts";
import { html, type Markup } from "../markup.ts";
import { groupBy, type Money, sum } from "../tally.ts";
import { flat } from "../text.ts";
import { draw, legend } from "./plot.ts";

interface Part {
  /** Bars are told apart by this, since two names can be cut to the same label. */
  readonly bar: number;
  readonly label: string;
  readonly role: string;
  readonly usd: number;
}

/** Spend and the scripted illustration never share an axis. */
export function costCharts(episodes: readonly Episode[]): Markup[] {
  return [
    ...chartsOf("Spend", episodes, ({ costUsd }) => costUsd),
    ...chartsOf("Scripted cost (not spent)", episodes, ({ scriptedUsd }) => scriptedUsd),
  ];
}

function chartsOf(name: string, episodes: readonly Episode[], usdOf: (money: Money) => number): Markup[] {
  const parts = episodes
    .flatMap((episode, bar) =>
      episode.byRole.map((of) => ({ bar, label: episode.name, role: of.role, usd: usdOf(of) })),
    )
    .filter(({ usd }) => usd > 0);
  if (parts.length === 0) return [];
  const byRole = ROLES.map((role, bar) => {
    const ofRole = parts.filter((part) => part.role === role);
    return { bar, label: role, role, usd: sum(ofRole, ({ usd }) => usd) };
  }).filter(({ usd }) => usd > 0);
  const key = legend(Object.fromEntries(byRole.map(({ role }) => [role, role])));
  return [
    html`<figure><figcaption>${name} by episode</figcaption>${bars(`${name} by episode`, parts)}${key}</figure>`,
    html`<figure><figcaption>${name} by role</figcaption>${bars(`${name} by role`, byRole)}</figure>`,
  ];
}

function bars(description: string, parts: readonly Part[]): Markup {
  const totals = groupBy(parts, ({ bar }) => bar).map(([bar, some]) => ({
    bar,
    label: oneLine(flat(some[0].label), 22),
    usd: sum(some, ({ usd }) => usd),
  }));
  return draw(description, {
    height: 30 + 30 * totals.length,
    marginTop: 4,
    marginBottom: 26,
    marginLeft: 20 + 8.5 * Math.max(...totals.map(({ label }) => label.length)),
    marginRight: 72,
    x: { label: null, ticks: 4, tickSize: 0, tickFormat: "$.2f" },
    y: { axis: null, type: "band", padding: 0.3 },
    marks: [
      gridX({ ticks: 4 }),
      barX(parts, { y: "bar", x: "usd", fill: ({ role }: Part) => `var(--${role})` }),
      text(totals, { y: "bar", text: "label", frameAnchor: "left", textAnchor: "end", dx: -8 }),
      text(totals, { y: "bar", x: "usd", text: ({ usd }: Part) => dollars(usd), textAnchor: "start", dx: 6 }),
    ],
  });
}
