/** A release's volumes. The login and the alerts' secrets are sent as a command's input, and are stored only in these files. */
import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import type { Login } from "../../../sim-devices/index.ts";
import { houseFileOf, knownFeatures } from "../../house-config/house-file.ts";
import { type HouseSettings, LOGIN_VARIABLES } from "../../house-config/settings.ts";
import { controllerConfigText } from "../../house-config/write.ts";
import { parseObject } from "../../judge/wire.ts";
import { askEngine, tagsIn } from "../../sandbox/engine/engine.ts";
import { alertVariables } from "../../watch/alerts/destinations.ts";
import { alertSettingsOf, type WatcherSettings } from "../../watch/settings.ts";
import { HELPER_LABEL, withHelperContainer } from "./helper-container.ts";
import type { HouseJournal, Release } from "./journal.ts";
import { CONTROLLER_PLACE, RECORDING_VOLUME, RELEASE_IMAGES, RELEASE_LABEL, UIDS, volumesOf } from "./layout.ts";
import { type Machine, PREFIX } from "./machine.ts";
import { bundleProgram } from "./programs.ts";

const ALERT_SECRETS = "alert-secrets.json";
const MAX_STATE_BYTES = 2 ** 20;
/** A helper container that has not started by then has lost its harness, and would keep its volumes in use. */
const STALE_HELPER_MS = 10_000;

export interface StagingDeps {
  readonly settings: HouseSettings;
  /** Whether the watcher may use the spec model. */
  readonly isModelled: boolean;
}

/** Puts all that the release needs on the machine. Nothing that runs there is touched. */
export async function stage(
  machine: Machine,
  release: Omit<Release, "sinceMs">,
  deps: StagingDeps,
  login: Login | undefined,
): Promise<void> {
  const { docker } = machine;
  const { files, state } = volumesOf(release.id);
  const secrets = await alertSecretsFor(machine, release, deps.settings);
  const archive = await archiveOf(release.house, deps, login, secrets);
  await askEngine("keep the release", async () => {
    await docker.getImage(release.image).tag({ repo: RELEASE_IMAGES, tag: release.id });
    await docker.getImage(release.tools).tag({ repo: `${PREFIX}-tools`, tag: "latest" });
    for (const Name of [files, state]) await docker.createVolume({ Name, Labels: { [RELEASE_LABEL]: release.id } });
  });
  const volumes = [`${files}:/release`, `${state}:/state`, `${RECORDING_VOLUME}:/recording`];
  const script = `tar -x --ignore-zeros --numeric-owner -C /release
    chown ${UIDS.controller} /state; chown ${UIDS.watcher} /recording; sync -f /release`;
  await withHelperContainer(machine, { volumes }, (helper) => helper.run(script, archive));
}

/**
 * Returns the variables that `house.alerts` names. One that is not set here is taken from the running release, so that
 * a rollback needs no secret at hand.
 */
async function alertSecretsFor(
  machine: Machine,
  { replaces }: Pick<Release, "replaces">,
  { alerts }: HouseSettings,
): Promise<Record<string, string>> {
  const given = alertVariables(alerts, process.env);
  if (!replaces || alerts.length === 0) return given;
  const volumes = [`${volumesOf(replaces.id).files}:/release:ro`];
  const script = `if [ -e /release/${ALERT_SECRETS} ]; then cat /release/${ALERT_SECRETS}; fi`;
  const stored = parseObject(await withHelperContainer(machine, { volumes }, (helper) => helper.run(script)));
  return { ...alertVariables(alerts, (stored ?? {}) as Record<string, string>), ...given };
}

async function archiveOf(
  house: Release["house"],
  { settings, isModelled }: StagingDeps,
  login: Login | undefined,
  secrets: Record<string, string>,
): Promise<Buffer> {
  const variables = login && { [LOGIN_VARIABLES.username]: login.username, [LOGIN_VARIABLES.password]: login.password };
  // The login is loaded with `node -r`, because `docker inspect` shows a container's own environment.
  const preload = `Object.assign(process.env, ${JSON.stringify(variables ?? {})});\n`;
  const watcher: WatcherSettings = {
    version: 1,
    houseText: house.text,
    features: knownFeatures(house.ownFeatures),
    isModelled,
    ca: house.ca,
    recordingDir: "/recording",
    maxRecordingBytes: settings.recordingMiB * 2 ** 20,
    journalFile: "/journal/journal.json",
    ...alertSettingsOf(settings, secrets),
  };
  const folders = {
    controller: {
      "login.cjs": preload,
      "main.cjs": await bundleProgram("supervisor"),
      "house.yaml": controllerConfigText(houseFileOf(house, "the house config"), CONTROLLER_PLACE),
    },
    companion: { "main.cjs": await bundleProgram("companion") },
    watcher: {
      "login.cjs": preload,
      "main.cjs": await bundleProgram("watcher"),
      "settings.json": JSON.stringify(watcher),
    },
  };
  const archive = pack();
  archive.entry({ name: "login.json", mode: 0o400 }, JSON.stringify(login ?? null));
  archive.entry({ name: ALERT_SECRETS, mode: 0o400 }, JSON.stringify(secrets));
  archive.entry({ name: "link", type: "directory", mode: 0o755, uid: UIDS.companion });
  for (const role of ["controller", "companion", "watcher"] as const) {
    const uid = UIDS[role];
    archive.entry({ name: role, type: "directory", mode: 0o500, uid });
    for (const [name, text] of Object.entries(folders[role]))
      archive.entry({ name: `${role}/${name}`, mode: 0o400, uid }, text);
  }
  archive.finalize();
  return buffer(archive);
}

export async function storedLogin(machine: Machine, { id }: Release): Promise<Login | undefined> {
  const volumes = [`${volumesOf(id).files}:/release:ro`];
  const text = await withHelperContainer(machine, { volumes }, (helper) => helper.run("cat /release/login.json"));
  return (JSON.parse(text) as Login | null) ?? undefined;
}

/** Copies `state.json` if it is a regular file. The rest of that folder belongs to the old controller. */
export async function copyState(machine: Machine, from: Release, to: Release): Promise<void> {
  const volumes = [`${volumesOf(from.id).state}:/old:ro`, `${volumesOf(to.id).state}:/new`];
  const script = `if [ -f /old/state.json ] && [ ! -L /old/state.json ]; then
      head -c ${MAX_STATE_BYTES} /old/state.json > /new/state.json
      chown ${UIDS.controller} /new/state.json; sync /new/state.json
    fi`;
  await withHelperContainer(machine, { volumes }, (helper) => helper.run(script));
}

/** Removes what belongs to no release that could run again. What is still in use stays, until a later deploy. */
export async function removeOldReleases(
  { docker }: Machine,
  { current, previous, pending }: HouseJournal,
  nowMs: number,
): Promise<void> {
  const [helpers, { Volumes }] = await askEngine("list old releases", () =>
    Promise.all([
      docker.listContainers({ all: true, filters: { label: [HELPER_LABEL], status: ["created"] } }),
      docker.listVolumes({ filters: { label: [RELEASE_LABEL] } }),
    ]),
  );
  const neverStarted = helpers.filter(({ Created }) => Created * 1000 < nowMs - STALE_HELPER_MS);
  await Promise.allSettled(neverStarted.map(({ Id }) => docker.getContainer(Id).remove()));
  // A rollback stages its files anew, so of the previous release only the image is kept, and no old password.
  const volumes = (Volumes ?? []).filter(({ Labels }) => ![current?.id, pending?.id].includes(Labels[RELEASE_LABEL]));
  const kept = [current, previous, pending].map((release) => `${RELEASE_IMAGES}:${release?.id}`);
  const tags = (await tagsIn(docker, RELEASE_IMAGES)).filter((tag) => !kept.includes(tag));
  await Promise.allSettled([
    ...volumes.map(({ Name }) => docker.getVolume(Name).remove()),
    ...tags.map((tag) => docker.getImage(tag).remove()),
  ]);
}
