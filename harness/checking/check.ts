import type { Login } from "../../sim-devices/index.ts";
import type { Scenario } from "../scenario/format.ts";
import type { ConfigChanges } from "./config.ts";
import type { ClockPlan } from "./scene/controller.ts";
import type { Scene } from "./scene/scene.ts";

/** A part of a build that a check exercises. A build that lacks the part must fail the check. */
export type Need = "start" | "validate" | "status" | "test" | "source";

export interface CheckOptions {
  /** The expectation in words. Puts the check in the verification set, which every report shows. */
  readonly verification?: string;
  /** Default: `start`. With `start` among them, the controller is online when the check begins, unless `startsItself`. */
  readonly needs?: readonly Need[];
  /** About how long a passing run takes, so that long checks can be scheduled first. */
  readonly expectedSeconds?: number;
  /** The corpus catches its mutants too, so a whole grade leaves it out where the spec model applies. */
  readonly coveredByCorpus?: boolean;
  /** It is played only against a build that is held to all of these, and its result counts only for houses that use them. */
  readonly features?: readonly string[];
  readonly config?: ConfigChanges;
  /** The check prepares the devices first, and then starts the controller. */
  readonly startsItself?: boolean;
  /** Puts the controller and the devices on a simulated clock. */
  readonly clock?: ClockPlan;
  /** The broker lets the controller in only with this. */
  readonly login?: Login;
}

export type CheckBody = (scene: Scene) => Promise<void>;

export interface Check extends CheckOptions {
  readonly id: string;
  /** Clauses such as `B1`, or criteria such as `F1.AC2`. */
  readonly clauses: readonly string[];
  readonly needs: readonly Need[];
  readonly play: CheckBody;
  /** If it is set, its house and its events take the place of `config` and `play`. */
  readonly scenario?: Scenario;
}

/** Declares a check. `loadChecks` gathers every one that a check file declares. */
export function check(id: string, clauses: readonly string[], play: CheckBody): Check;
export function check(id: string, clauses: readonly string[], options: CheckOptions, play: CheckBody): Check;
export function check(id: string, clauses: readonly string[], ...rest: [CheckBody] | [CheckOptions, CheckBody]): Check {
  const [options, play] = rest.length === 1 ? [{}, rest[0]] : rest;
  return { needs: ["start"], ...options, id, clauses, play };
}

/** `F1` for both `F1` and `F1.AC2`. */
export function clauseOf(reference: string): string {
  return reference.split(".")[0] ?? reference;
}
