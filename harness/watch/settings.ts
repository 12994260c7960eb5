/** The JSON file that a deployed watcher is started with: `node watcher.cjs FILE`. Its login is in `LOGIN_VARIABLES`. */
export interface WatcherSettings {
  readonly version: 1;
  /** The house config as its user wrote it. The watcher shares the machine's network, so the broker's URL holds. */
  readonly houseText: string;
  /** Whether the project's spec is the bundled one, so that the spec model applies. */
  readonly isModelled: boolean;
  /** PEM certificates to trust, in place of the config's `broker.ca_file`. */
  readonly ca?: string;
  /** The recording's folder. It outlives deploys, and each watcher continues what it finds there. */
  readonly recordingDir: string;
  readonly maxRecordingBytes: number;
  readonly webhook?: string;
}
