import type { FeatureDeclaration } from "../features/declaration.ts";
import { parseDuration } from "../house-config/duration.ts";
import type { HouseSettings } from "../house-config/settings.ts";
import { type Destination, destinationsOf } from "./alerts/destinations.ts";

/** When a watcher alerts, and whom. It holds secrets. */
export interface AlertSettings {
  readonly alertAfterMs?: number;
  readonly destinations?: readonly Destination[];
  readonly heartbeat?: string | undefined;
  readonly webhook?: string | undefined;
}

/** Throws a `UsageError` if `env` lacks a secret that `house.alerts` names. */
export function alertSettingsOf(settings: HouseSettings, env: NodeJS.ProcessEnv): AlertSettings {
  const { alertAfter, alerts, heartbeat, webhook } = settings;
  return { alertAfterMs: parseDuration(alertAfter), destinations: destinationsOf(alerts, env), heartbeat, webhook };
}

/** The JSON file that a deployed watcher is started with: `node watcher.cjs FILE`. Its login is in `LOGIN_VARIABLES`. */
export interface WatcherSettings extends AlertSettings {
  readonly version: 1;
  /** The house config as its user wrote it. The watcher shares the machine's network, so the broker's URL holds. */
  readonly houseText: string;
  /** The features whose keys the config may use. The watcher is one file, and has no folders to read them from. */
  readonly features: readonly FeatureDeclaration[];
  /** Whether the project's spec is the bundled one, so that the spec model applies. */
  readonly isModelled: boolean;
  /** PEM certificates to trust, in place of the config's `broker.ca_file`. */
  readonly ca?: string;
  /** The recording's folder. It outlives deploys, and each watcher continues what it finds there. */
  readonly recordingDir: string;
  readonly maxRecordingBytes: number;
  /** The house machine's journal, which tells a deploy from a controller that has died. */
  readonly journalFile?: string;
}
