import { type HouseJournal, houseOf, type Release } from "../../deploy/machine/journal.ts";
import type { ServiceRole } from "../../deploy/machine/layout.ts";
import { nameOf, type Service } from "../../deploy/machine/services.ts";
import type { StatusAnswer } from "../../deploy/machine/status.ts";
import { labelOf } from "../../house-config/zone-names.ts";
import { localTime } from "../../judge/format.ts";
import { shortDigest } from "../../ledger/digest.ts";
import { oneLine, plural } from "../../text.ts";
import type { PresentState } from "../../watch/present.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import { roomsText } from "./house-rooms.ts";
import { paragraphs, table } from "./layout.ts";

const WITH_ZONE = "ccc yyyy-MM-dd HH:mm ZZZZ";
const DAY_MS = 24 * 3_600_000;

export interface HouseReport {
  readonly journal: HouseJournal;
  readonly release: Release;
  readonly services: Readonly<Record<ServiceRole, Service | undefined>>;
  readonly answer: StatusAnswer;
  readonly probation: { readonly state: string; readonly reason: string };
  readonly present: PresentState;
  /** The house config in this folder, as compared with the one that runs. */
  readonly houseFile: { readonly name: string; readonly differs: boolean; readonly isInvalid?: boolean } | undefined;
  /** By the house machine's clock. */
  readonly nowMs: number;
}

/** The answer for a house with no current release, or one that is being switched. */
export function noReleaseResult(journal: HouseJournal | undefined): CliResult {
  const { pending, failed } = journal ?? {};
  if (pending) {
    const json = { state: "switching", running: null, build: pending.build };
    return { exitCode: EXIT.noAnswer, json, text: `? The house is being switched to ${pending.build}.` };
  }
  const text = paragraphs("No controller has been deployed to this house.", failed && failureText(failed));
  return { exitCode: EXIT.no, json: { state: "empty", running: false, build: null }, text };
}

export function houseResult(report: HouseReport): CliResult {
  const { journal, release, services, answer, probation, present, houseFile, nowMs } = report;
  const { timezone, zones } = houseOf(release).config;
  const { controller } = services;
  const running = controller?.running === true && controller.release === release.id;
  const status = "status" in answer ? answer.status : undefined;
  const rooms = status?.zones.map((zone) => ({ ...zone, label: labelOf(zones, zone.name) }));
  const isWorking = running && status !== undefined && services.companion?.running === true;
  const { exitCode, health, heading } = verdictOf(report, isWorking);
  const when = (atMs: number): string => nearOrDated(atMs, nowMs, timezone);
  const facts = [
    ["since", localTime(release.sinceMs, timezone, WITH_ZONE)],
    ["state", `${probation.state}. ${probation.reason}`],
    ["image", shortDigest(release.image.replace("sha256:", ""))],
    ["approval", shortDigest(release.approval)],
    ["previous", journal.previous?.build ?? "none"],
  ];
  const warnings = [
    ...(["controller", "companion", "watcher"] as const).flatMap((role) => serviceWarning(role, services[role]) ?? []),
    ...(running && "problem" in answer ? [`! ${answer.problem}`] : []),
    ...(journal.failed ? [failureText(journal.failed)] : []),
    ...(services.watcher?.running ? watcherWarnings(present) : []),
    ...(houseFile?.differs ? [houseFileWarning(houseFile)] : []),
  ];
  const incidents = present.open.map(({ id, kind, subject, text, atMs, sinceMs = atMs }) => ({
    ...{ id, kind, subject, text },
    ...{ at: new Date(atMs).toISOString(), since: new Date(sinceMs).toISOString() },
  }));
  const json = {
    ...{ state: probation.state, running, build: release.build, release: release.id, image: release.image },
    ...{ approval: release.approval, since: new Date(release.sinceMs).toISOString(), probation },
    ...{ previous: journal.previous?.build ?? null, zones: rooms ?? null, boiler: status?.boiler ?? null },
    ...{ services, warnings: warnings.map((warning) => warning.slice(2)) },
    ...{ health, incidents, configDiffers: houseFile?.differs ?? null },
  };
  const text = paragraphs(
    `${heading}\n${table(facts, "  ")}`,
    present.open.map(({ text, atMs, sinceMs = atMs }) => `✗ Since ${when(sinceMs)}: ${oneLine(text, 1000)}`).join("\n"),
    rooms && roomsText(rooms, status?.boiler, when),
    warnings.join("\n"),
  );
  return { exitCode, json, text };
}

/** Something known to be wrong comes before something unknown. */
function verdictOf(
  { release: { build }, services, answer, present }: HouseReport,
  isWorking: boolean,
): { exitCode: ExitCode; health: "well" | "trouble" | "unknown"; heading: string } {
  const trouble = (heading: string) => ({ exitCode: EXIT.no, health: "trouble", heading }) as const;
  const zones = "status" in answer ? answer.status.zones : [];
  if (!isWorking) return trouble(`✗ ${build} is deployed, but is not working.`);
  if (zones.some(({ faults }) => faults.includes("broker_disconnected")))
    return trouble(`✗ ${build} is deployed, but cannot reach the broker.`);
  if (present.open.length > 0)
    return trouble(`✗ ${build} is running, but the house has ${plural(present.open.length, "open incident")}.`);
  if (!services.watcher?.running || present.blindness !== undefined) {
    const heading = `? ${build} is running, but nobody is watching, so it is unknown whether all is well.`;
    return { exitCode: EXIT.noAnswer, health: "unknown", heading };
  }
  const heading =
    present.troubles.length > 0 ? `! ${build} runs the house, but see below.` : `✓ ${build} runs the house.`;
  return { exitCode: EXIT.yes, health: "well", heading };
}

function watcherWarnings({ open, troubles, blindness, unreached }: PresentState): string[] {
  const early = open.length === 0 && blindness === undefined ? troubles : [];
  return [
    ...(blindness === undefined ? [] : [`! ${oneLine(blindness, 300)}`]),
    ...early.map((text) => `! ${oneLine(text, 1000)} If this lasts, it becomes an incident.`),
    ...unreached.map((name) => `! The last alert has not reached ${name}. \`harness house test-alert\` tries it.`),
  ];
}

function houseFileWarning({ name, isInvalid }: NonNullable<HouseReport["houseFile"]>): string {
  const advice = isInvalid
    ? "It cannot be used as it is; `harness house check` says why."
    : "`harness house apply` applies new targets or schedules. Any other change has to be approved and deployed.";
  return `! ${name} differs from the house config that runs. ${advice}`;
}

/** A weekday alone would be taken for the nearest one, so a time more than a day off has its date. */
function nearOrDated(atMs: number, nowMs: number, timezone: string): string {
  return localTime(atMs, timezone, Math.abs(atMs - nowMs) > DAY_MS ? undefined : "ccc HH:mm");
}

function serviceWarning(role: ServiceRole, service: Service | undefined): string | undefined {
  const log = `\`docker logs ${nameOf(role)}\` on the house machine`;
  if (!service?.running) return `! The ${role} is not running. See ${log}; deploying again starts it.`;
  return service.restarts > 0 ? `! The ${role} has had ${plural(service.restarts, "restart")}. See ${log}.` : undefined;
}

function failureText({ release, reason }: NonNullable<HouseJournal["failed"]>): string {
  return `! The last switch, to ${release.build}, was undone. ${reason}`;
}
