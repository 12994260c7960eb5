/** A build's own screen: its grades, rounds, soak, sessions and refused requests. */
import { shortDigest } from "../../ledger/digest.ts";
import type { Digest, Finding, Step, Transcript } from "../../ledger/events.ts";
import type { CheckRecord } from "../../ledger/grade-record.ts";
import { creationOf, endingOf, eventsOf, treesByRound } from "../../ledger/history.ts";
import { type SessionSummary, sessionsOf } from "../../ledger/sessions.ts";
import { groupBy } from "../../lists.ts";
import { duration, plural } from "../../text.ts";
import { type Content, html, type Markup } from "../markup.ts";
import { passedText } from "../rounds.ts";
import { isShrunkFailure, scenarioKindOf } from "../scenario-checks.ts";
import { categoryText, count, moneyText } from "../words.ts";
import { diffHtml } from "./diff.ts";
import { cellAnchor, type GradedVersion, type OpenedBuild } from "./opened-build.ts";
import { badge, collapsible, mapInSequence, tableHtml, titled, view } from "./parts.ts";
import { clipped, leftOut, type SizeBudget } from "./size-budget.ts";
import { soakHtml } from "./soak.ts";

const MAX_FINDINGS = 30;
const MAX_REFUSALS = 50;
const MAX_STEPS = 400;
const NARROW_ADVICE = "A report on one episode has more room.";

interface BuildViewOptions {
  readonly isPublic: boolean;
  readonly transcripts: SizeBudget;
  /** The budget for findings, diffs and soak plots. */
  readonly details: SizeBudget;
}

export async function buildView(opened: OpenedBuild, options: BuildViewOptions): Promise<Markup> {
  const { build, entries, versions } = opened;
  const { isPublic, details } = options;
  const facts = [
    `episode ${build.episode}`,
    `${build.created.slice(0, 16).replace("T", " ")} UTC`,
    moneyText(build),
    build.lines && `${count(build.lines.code)} lines of code and ${count(build.lines.tests)} of tests`,
    build.tree && `source ${shortDigest(build.tree)}`,
    `state: ${build.state}`,
    endingOf(entries) && `the loop's ending: ${endingOf(entries)?.ending}`,
    ...build.caveats,
  ];
  const history = await details.spend(
    async () => html`${await originHtml(opened)}${await roundsHtml(opened)}${await soakHtml(opened, isPublic)}`,
  );
  const sessions = await mapInSequence(sessionsOf(entries), (session) => sessionHtml(opened, session, options));
  const grades = versions.map((version) => gradeHtml(version, opened.verdictOf(version), isPublic));
  return view(opened.anchor, false, [
    html`<h1>Build ${build.id} ${badge(build.standing, categoryText(build))} ${build.barred && badge("barred")} ${build.scripted && badge("scripted")}</h1>`,
    html`<p class="note">${facts.filter(Boolean).join(" · ")}</p>`,
    grades.length > 0 && titled("Grades", grades),
    history ?? leftOut("its rounds and soak are", NARROW_ADVICE),
    sessions.length > 0 && titled("Sessions", sessions),
    titled("Refused requests", refusalsHtml(opened)),
  ]);
}

function gradeHtml(version: GradedVersion, verdict: string, isPublic: boolean): Markup {
  const { grade, label } = version;
  const notPassed = grade.checks.flatMap((check, index) => {
    const name = isPublic ? check.id : html`<a href="#${cellAnchor(version, index)}">${check.id}</a>`;
    return check.outcome === "pass" || grade.blocked ? [] : { check, name };
  });
  // One fault can fail every scenario, so those that were not shrunk share a line.
  const isUnshrunk = ({ check }: { check: CheckRecord }): boolean => !!scenarioKindOf(check) && !isShrunkFailure(check);
  const failures = [
    ...notPassed
      .filter((each) => !isUnshrunk(each))
      .map(({ check, name }) => html`<li>${check.clauses.join(", ") || "a scenario"}: ${name} ${badge(check.outcome)}`),
    ...groupBy(notPassed.filter(isUnshrunk), ({ check }) => check.outcome).map(
      ([outcome, some]) =>
        html`<li>${plural(some.length, "scenario")}: ${some.map(({ name }, index) => [index > 0 && ", ", name])} ${badge(outcome)}`,
    ),
  ];
  const why = grade.blocked ? html`<pre>${clipped(grade.blocked.detail, 4000)}</pre>` : html`<p>${grade.reason}</p>`;
  const hasReason = !isPublic && grade.explored === undefined;
  return html`<div class="card"><b>${label}</b> ${badge(verdict)} <span class="note">${passedText(grade)}</span>${hasReason && why}${
    failures.length > 0 && html`<ul>${failures}</ul>`
  }</div>`;
}

function changes(opened: OpenedBuild, before: Digest, after: Digest): Promise<Markup> {
  const { blobs } = opened.ledger;
  return opened.part(async () => diffHtml(await blobs.tree(before), await blobs.tree(after)));
}

async function originHtml(opened: OpenedBuild): Promise<Content> {
  const { origin } = creationOf(opened.entries);
  const [built] = treesByRound(opened.entries);
  if (origin.kind !== "from" || built === undefined) return false;
  return titled(
    `The ${origin.mend ? "mend of" : "change from"} ${origin.build}`,
    await changes(opened, origin.tree, built.tree),
  );
}

function roundsHtml(opened: OpenedBuild): Promise<Markup[]> {
  const { entries, build } = opened;
  return mapInSequence(eventsOf(entries, "round.reviewed"), async ({ round, tree, findings }) => {
    const fixed = treesByRound(entries).find((left) => left.round === round);
    const gain = build.rounds?.find((each) => each.round === round);
    const effect = gain ? ` ${plural(gain.gained, "check")} gained and ${gain.lost} lost, for ${moneyText(gain)}.` : "";
    return titled(`Round ${round}`, [
      html`<p class="note">The review has ${plural(findings.length, "finding")}.${effect}</p>`,
      findings.slice(0, MAX_FINDINGS).map(findingHtml),
      findings.length > MAX_FINDINGS && leftOut("the other findings are", `See: harness show ${build.id}`),
      fixed && html`<h3>The fix</h3>${await changes(opened, tree, fixed.tree)}`,
    ]);
  });
}

function findingHtml({ severity, title, detail, clauses, by }: Finding): Markup {
  const about = [clauses.join(", "), `from the ${by}`].filter(Boolean).join(" · ");
  const summary = html`${badge(severity)} ${clipped(title, 300)} <span class="note">${clipped(about, 200)}</span>`;
  return collapsible(summary, html`<pre>${clipped(detail, 4000)}</pre>`, severity === "high");
}

async function sessionHtml(opened: OpenedBuild, summary: SessionSummary, options: BuildViewOptions): Promise<Markup> {
  const { session, model, outcome, seconds, calls, costUsd, scripted, estimated } = summary;
  const cost = moneyText({
    costUsd: scripted ? 0 : costUsd,
    scriptedUsd: scripted ? costUsd : 0,
    estimatedCalls: +estimated,
  });
  const about = [model, outcome, duration(seconds), plural(calls, "call"), cost].join(" · ");
  const heading = html`<b>${session}</b> <span class="note">${about}</span>`;
  const digest = eventsOf(opened.entries, "session.finished").find((end) => end.session === session)?.transcript;
  if (options.isPublic || digest === undefined) return html`<p class="plain-row">${heading}</p>`;
  const transcript = await options.transcripts.spend(() =>
    opened.part(async () => {
      const { steps } = await opened.ledger.blobs.json<Transcript>(digest);
      const more = steps.length - MAX_STEPS;
      return html`${more > 0 && leftOut(`the first ${more} steps are`, "")}${steps.slice(-MAX_STEPS).map(stepHtml)}`;
    }),
  );
  return collapsible(heading, transcript ?? leftOut("this transcript is", NARROW_ADVICE));
}

function stepHtml(step: Step): Markup {
  const block = (kind: string, text: string): Markup => html`<h4>${kind}</h4><pre>${clipped(text, 4000)}</pre>`;
  const output = (text: string): Content => text !== "" && html`<pre class="quiet">${clipped(text, 2000)}</pre>`;
  if (step.kind === "tool") return html`${block(step.name, step.input)}${output(step.output)}`;
  if (step.kind !== "command") return block(step.kind, step.text);
  return html`${block(step.failed ? "command, which failed" : "command", step.command)}${output(step.output)}`;
}

function refusalsHtml({ entries }: OpenedBuild): Markup {
  // Preflight's requests are left out, since it makes them in order to see them refused.
  const requests = eventsOf(entries, "request.judged").filter(({ source }) => source !== "preflight");
  const refused = requests.filter(({ allowed }) => !allowed);
  const rows = [
    ...refused.map(({ source, method, url, rule }) => [source, `${method} ${url}`, rule]),
    ...eventsOf(entries, "call.refused").map(({ session, reason }) => [session, "a model call", reason]),
  ];
  const distinct = groupBy(rows, (row) => row.join("\n"));
  return tableHtml({
    columns: ["From", "Request", "Why", "Times"],
    wordColumns: 3,
    rows: distinct
      .slice(0, MAX_REFUSALS)
      .map(([, same]) => [...same[0].map((cell) => clipped(cell, 300)), same.length]),
    notes: [
      `The gateway refused ${refused.length} of ${plural(requests.length, "request")}.`,
      ...(distinct.length > MAX_REFUSALS ? [`${distinct.length - MAX_REFUSALS} more rows are left out.`] : []),
    ],
  });
}
