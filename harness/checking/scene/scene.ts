import type { Json } from "../../judge/wire.ts";
import type { Tree } from "../../ledger/tree.ts";
import type { Random } from "../../testbed/random.ts";
import type { CheckConfig } from "../config.ts";
import type { Commands } from "./commands.ts";
import type { Controller } from "./controller.ts";
import type { Moment, Span, When } from "./expectations.ts";
import type { Network } from "./network.ts";
import type { Output } from "./output.ts";
import type { Relay } from "./relay.ts";
import type { StateFile } from "./state-file.ts";
import type { Traffic } from "./traffic.ts";
import type { Zone } from "./zone.ts";

/** All that a check can act on and look at. Asking for a room or a boiler that its config lacks is an error. */
export interface Scene {
  readonly bathroom: Zone;
  readonly kitchen: Zone;
  readonly bedroom: Zone;
  /** In the config's order, under whatever names. */
  readonly zones: readonly Zone[];
  readonly boiler: Relay;
  readonly broker: Network;
  readonly controller: Controller;
  readonly commands: Commands;
  readonly stateFile: StateFile;
  readonly output: Output;
  readonly traffic: Pick<Traffic, "published" | "requests" | "subscriptions" | "refusedLogins" | "retained">;
  readonly config: CheckConfig;
  /** The features that the build is held to. */
  readonly features: readonly string[];
  /** The build's source. */
  readonly source: Tree;
  /** Makes the same choices in every run of a grade. */
  readonly random: Random;

  /** Replaces the config file before a start. The devices stay as they are. */
  reconfigure(config: Json): Promise<void>;
  /** Writes a file beside the config, and returns its path. */
  writeFile(name: string, content: string): Promise<string>;
  /** Takes a step for which the scene has no method. */
  step(text: string, action?: () => unknown): Promise<Moment>;
  /** Judges something that no lateness could change. */
  expect(expected: string, met: boolean, seen: string): void;
  /** What is added to every deadline, for a check that works out a bound of its own. */
  readonly graceMs: number;
  /** Waits for something for which the scene has no method. It is tested after every event. */
  eventually(expected: string, test: () => boolean, when?: When): Promise<Moment>;
  throughout(expected: string, test: () => boolean, seen: () => string, span?: Span): Promise<void>;
  now(): Moment;
  /** Waits until a moment. Use it for a step that the specification ties to a time, and never to wait for an effect. */
  at(moment: Moment): Promise<void>;
  /** Pauses long enough for a controller to act on the last step. Use it where the right reaction is none. */
  beat(): Promise<void>;
}
