import type { Feature } from "../features/folders.ts";
import type { HouseSettings } from "../house-config/settings.ts";
import type { RunningBuild } from "../loop/options.ts";

/** What a change needs to know of the person's folder. */
export interface Project {
  readonly dir: string;
  /** The folders of the core's spec and checks. */
  readonly spec: string;
  readonly checks: string;
  /** The bundled features, and the project's own. */
  readonly features: readonly Feature[];
  readonly house: HouseSettings;
}

/** A change whose author or checker may be called. Its `ledger` is the change's record, and its `budget` the whole cap. */
export interface RunningChange extends RunningBuild {
  readonly project: Project;
}
