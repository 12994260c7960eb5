import type { ChangeSummary } from "../../change/summary.ts";
import type { Admitted } from "../../deploy/approval/gate.ts";
import { relayRolesOf } from "../../deploy/approval/relay-roles.ts";
import { REFERENCE_FILE } from "../../features/reference.ts";
import { isSplit } from "../../grade/vote.ts";
import type { HouseFile, StoredHouse } from "../../house-config/house-file.ts";
import type { HouseSettings } from "../../house-config/settings.ts";
import { shortDigest } from "../../ledger/digest.ts";
import { projected } from "../../ledger/features.ts";
import type { GradeRecord } from "../../ledger/grade-record.ts";
import { creationOf } from "../../ledger/history.ts";
import { spendText, spendUsd } from "../../ledger/sessions.ts";
import { openFindings } from "../../ledger/state.ts";
import type { Recipe } from "../../recipe/recipe.ts";
import { passedText } from "../../report/rounds.ts";
import type { PresentChecks } from "../../standing/approval.ts";
import { areSameChecks } from "../../standing/features.ts";
import { oneLine, plural } from "../../text.ts";
import { changeSheetText } from "./change.ts";
import { configDiff } from "./config-diff.ts";
import { checkHeading } from "./grade.ts";
import { lines, paragraphs, table } from "./layout.ts";
import { relayRolesText } from "./relay-roles.ts";
import { setAsideText } from "./standing.ts";

/** What a person is asked to approve. */
export interface ApprovalRequest {
  readonly admitted: Admitted;
  readonly houseFile: HouseFile;
  /** Set when the build is approved already, and only the house config is new. */
  readonly formerHouse: StoredHouse | undefined;
  readonly checks: PresentChecks;
  readonly warnings: readonly string[];
  /** The house has a boiler, and nobody has yet confirmed what its relays are taken for. */
  readonly asksOfRelays: boolean;
  /** The project's own features that have no `reference.yaml`. */
  readonly unreferenced: readonly string[];
  /** The wish that led here, unless the build has been approved since. */
  readonly change?: ChangeSummary | undefined;
}

export function alertWarnings({ alerts, webhook }: HouseSettings): string[] {
  if (alerts.length > 0 || webhook !== undefined) return [];
  return [
    "! This house has no destination for alerts, so nobody will be told if the heating stops. Add one to house.alerts in harness.yaml, and try it with `harness house test-alert`.",
  ];
}

export function approvalJson(request: ApprovalRequest, approved: boolean): object {
  const { ledger, digest, binding, recipe, soak, entries } = request.admitted;
  const grade = approvedGrade(request.admitted);
  return {
    build: ledger.id,
    approved,
    digest,
    binding,
    scope: request.formerHouse ? "config" : "build",
    recipe,
    grade: { verdict: grade.verdict, splitVotes: grade.checks.filter(isSplit).map(({ id }) => id) },
    features: featuresOf(request),
    relays: relayRolesOf(request.houseFile.config),
    asksOfRelays: request.asksOfRelays,
    findings: openFindings(entries),
    soak: { outcome: soak.outcome, days: soak.days, rooms: soak.rooms },
    scripted: creationOf(entries).scripted,
    costUsd: spendUsd(entries),
    diff: diffOf(request) ?? null,
    change: request.change ?? null,
    warnings: request.warnings.map((warning) => warning.slice(2)),
  };
}

export function approvalText(request: ApprovalRequest): string {
  const { admitted, houseFile } = request;
  const { ledger, digest, binding, recipe, entries } = admitted;
  const { zones, boiler, broker } = houseFile.config;
  const house = `${shortDigest(binding.house)}: ${plural(zones.length, "room")}${boiler ? " and a boiler" : ""}, on ${broker.url}`;
  const diff = diffOf(request);
  if (diff !== undefined) {
    const heading = `Build ${ledger.id} is approved already. Only the house config has changed, and it is valid.`;
    return paragraphs(
      heading,
      request.change && changeSheetText(request.change),
      diff,
      request.asksOfRelays && relayRolesText(houseFile.config, true),
      featuresSummary(request),
      soakSummary(admitted),
      setAsideText(admitted.standing),
      lines(...request.warnings),
      `House   ${house}\nDigest  ${digest}`,
    );
  }
  const cost = creationOf(entries).scripted ? "scripted, nothing spent" : spendText(entries);
  const facts = [
    ["source", shortDigest(binding.tree)],
    ["house", house],
    ["cost", cost],
  ];
  const findings = openFindings(entries).map(
    ({ severity, title }) => `  ${severity.padEnd(6)}  ${oneLine(title, 200)}`,
  );
  return paragraphs(
    `Build ${ledger.id}\n${table(facts, "  ")}`,
    request.change && changeSheetText(request.change),
    `These commands will run on the house machine:\n${commandsText(recipe)}`,
    gradeSummary(request),
    featuresSummary(request),
    [`Open findings: ${findings.length || "none"}`, ...findings].join("\n"),
    soakSummary(admitted),
    setAsideText(admitted.standing),
    relayRolesText(houseFile.config, request.asksOfRelays),
    lines(...request.warnings),
    `Digest  ${digest}`,
  );
}

/** Lists the commands with a bar before every line, so that none can pass for the harness's own output. */
function commandsText({ install, validate, start, status }: Recipe): string {
  const commands = Object.entries({ "install, as root": install, validate, start, status });
  const rows = commands.flatMap(([name, command]) =>
    command.split("\n").map((line, index) => [index === 0 ? name : "", `│ ${line}`]),
  );
  return table(rows, "  ");
}

function gradeSummary({ admitted, checks }: ApprovalRequest): string {
  const grade = approvedGrade(admitted);
  const notable = grade.checks.filter((check) => check.outcome !== "pass" || isSplit(check));
  return lines(
    `Grade: accepted. ${passedText(grade)} in ${grade.runsPerCheck} runs each, with ${plural(grade.checks.filter(isSplit).length, "split vote")}.`,
    ...notable.map((check) => `  ${checkHeading(check)}`),
    !areSameChecks(grade, { ...checks, checksDigest: checks.digest }) && "! The checks have changed since this grade.",
  );
}

function approvedGrade({ grade, standing }: Admitted): GradeRecord {
  return projected(grade.grade, standing.features);
}

/** The features that the approval is for. `unproven` says why nothing shows that an own feature's checks are right. */
function featuresOf({
  admitted,
  unreferenced,
}: ApprovalRequest): { name: string; own: boolean; unproven: string | null }[] {
  return (approvedGrade(admitted).features ?? []).map(({ name, digest, calibrated }) => {
    const doubt = calibrated ? null : "they were not calibrated when it was graded";
    const unproven = unreferenced.includes(name) ? `the feature has no ${REFERENCE_FILE}` : doubt;
    return { name, own: digest !== undefined, unproven };
  });
}

function featuresSummary(request: ApprovalRequest): string {
  const features = featuresOf(request);
  const names = features.map(({ name, own }) => (own ? `${name} (your own)` : name));
  return lines(
    `Features: ${names.join(", ") || "none, only the core"}`,
    ...features.map(({ name, unproven }) => unproven !== null && `! The checks of ${name} are unproven: ${unproven}.`),
    !features.some(({ name }) => name === "trips") &&
      "! It is not accepted for trips, so it may switch a relay on again after the relay's protection has switched it off.",
  );
}

function soakSummary({ soak, binding }: Admitted): string {
  const rooms = soak.rooms.map(({ room, label, degreeHoursCold, degreeHoursWarm, switchesPerHour, hoursHeating }) => [
    label ?? room,
    ...[degreeHoursCold, degreeHoursWarm, switchesPerHour, hoursHeating].map((figure) => figure.toFixed(1)),
  ]);
  return lines(
    `Soak: passed, over ${plural(soak.days, "simulated day")}.`,
    rooms.length > 0 && table([["ROOM", "°C·H COLD", "°C·H WARM", "SWITCHES/H", "HOURS ON"], ...rooms], "  "),
    soak.house !== binding.house && "It simulated an earlier config of this house, with the same wiring and settings.",
  );
}

function diffOf({ formerHouse, houseFile }: ApprovalRequest): string | undefined {
  return formerHouse && configDiff(formerHouse, houseFile, ["approved", "now"]);
}
