import { Clock } from "../../sim-devices/index.ts";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { houseConfigSchemaWith } from "../house-config/house-file.ts";
import type { TraceEvent } from "../judge/trace.ts";
import type { Json } from "../judge/wire.ts";
import { CONTROLLER } from "../testbed/impersonation.ts";
import type { Testbed, TestbedEvent } from "../testbed/testbed.ts";
import { TraceRecorder, type UntimedEvent } from "../testbed/trace-recorder.ts";
import { CheckFailure } from "./scene/expectations.ts";

/** A1 lets a controller skip states and delay requests in a flood. More messages than this in a second are one. */
const FLOOD_MESSAGES = 150;

interface HeldTo {
  readonly features: readonly string[];
  /** The own features whose keys the config may have. */
  readonly own: readonly FeatureDeclaration[];
}

/** Records the trace of a check's run, and fails the run if the spec model objects to it. */
export class SpecJudge {
  /** The config that the next start will read. */
  config: Json;
  readonly #testbed: Testbed;
  readonly #heldTo: HeldTo;
  readonly #trace = new TraceRecorder();
  readonly #messageMoments: number[] = [];
  #setup: { readonly config: Json; readonly clock: string | undefined } | undefined;
  #isRecording = true;

  constructor(testbed: Testbed, config: Json, heldTo: HeldTo) {
    this.#heldTo = heldTo;
    this.#testbed = testbed;
    this.config = config;
    testbed.observe((event) => this.#take(event));
  }

  note(event: UntimedEvent): void {
    if (this.#isRecording) this.#trace.add(event);
  }

  /** Only processes with the same config and clock as the last one are judged. */
  noteStart(stateFile: string | undefined, clock: string | undefined): void {
    const isSame = this.#setup?.config === this.config && this.#setup.clock === clock;
    const isOfProcess = ({ kind }: TraceEvent): boolean => ["started", "status", "state-file"].includes(kind);
    if (!isSame && this.#isRecording) {
      this.#trace.drop(isOfProcess);
      this.#setup = { config: this.config, clock };
    }
    this.note({ kind: "started", stateFile });
  }

  /** Ends the trace here, because what follows cannot be seen from the broker, or is over. */
  end(): void {
    this.note({ kind: "ended" });
    this.#isRecording = false;
  }

  /** Throws a `CheckFailure` for the first violation. A config that the harness cannot read is not judged. */
  async judge(): Promise<void> {
    this.end();
    const { features, own } = this.#heldTo;
    const house = houseConfigSchemaWith(own).safeParse(this.#setup?.config).data;
    if (!house) return;
    const { rate, realMs, virtualMs } = Clock.parse(this.#setup?.clock).setting;
    const originMs = virtualMs + ((await this.#testbed.sandboxClock()).unixMsAt(0) - realMs) * rate;
    const violation = await this.#trace.judge(
      { house, features, clock: { originMs, rate } },
      this.#testbed.load.graceMs,
    );
    if (!violation) return;
    const { clauses, subject, allowed, seen, atMs } = violation;
    const expected = `by ${clauses.join(", ")}, for ${subject}: ${allowed}`;
    throw new CheckFailure({ expected, seen }, { timing: true, atMs, clauses });
  }

  #isReply(topic: string): boolean {
    return topic.startsWith(`${this.#testbed.baseTopic}/`) && topic.endsWith("/rpc");
  }

  #take(event: TestbedEvent): void {
    if (event.kind === "exit") this.note({ kind: "exited" });
    if (!("owner" in event) || !this.#isRecording) return;
    this.#trace.takeTraffic(event);
    // Only what the house sends unasked makes a flood, so that a controller cannot end its own judging.
    if (event.kind !== "publish" || event.owner === CONTROLLER || this.#isReply(event.topic)) return;
    this.#messageMoments.push(event.atMs);
    if (event.atMs - (this.#messageMoments.at(-FLOOD_MESSAGES) ?? Number.NaN) < 1000) this.end();
  }
}
