import { applyChanges, changesDigest, changesIn, type TriedChange } from "../deploy/diagnostics/fix.ts";
import { type HouseProbe, RESTART, shown } from "../deploy/diagnostics/house-probe.ts";
import type { BrokerConnection } from "../deploy/machine/broker.ts";
import { nameOf } from "../judge/wire.ts";
import { saysYes } from "./consent.ts";
import type { Context } from "./context.ts";
import { lines } from "./views/layout.ts";

/** The dialogue of `doctor --house --fix`: it shows each change, gets a yes or its digest, and keeps what came of it. */
export class DeviceFixer {
  readonly #context: Pick<Context, "say" | "signal">;
  readonly #givenDigest: string | undefined;
  #changes: readonly TriedChange[] = [];
  #digest: string | null = null;
  #refusal: string | undefined;

  constructor(context: Pick<Context, "say" | "signal">, digest: string | undefined) {
    this.#context = context;
    this.#givenDigest = digest;
  }

  /** Returns whether the changes were tried. */
  readonly mend = async (
    broker: BrokerConnection,
    probes: readonly HouseProbe[],
    brokerUrl: string,
  ): Promise<boolean> => {
    this.#changes = changesIn(probes);
    if (this.#changes.length === 0) return false;
    this.#digest = changesDigest(brokerUrl, this.#changes);
    this.#refusal = await this.#whyNot();
    if (this.#refusal) return false;
    this.#changes = await applyChanges(broker, this.#changes, this.#context.signal);
    return true;
  };

  json(): { changes: readonly TriedChange[]; digest: string | null; applied: boolean } {
    return { changes: this.#changes, digest: this.#digest, applied: this.#changes.length > 0 && !this.#refusal };
  }

  text(): string {
    if (this.#changes.length === 0) return "No setting was found that --fix can change.";
    if (this.#refusal) return lines(this.#planText(), this.#refusal);
    const outcomeOf = (change: TriedChange): string =>
      change.problem ? `  ✗ ${changeText(change)}. ${change.problem}` : `  ✓ ${changeText(change)}`;
    return lines("Changes", ...this.#changes.map(outcomeOf));
  }

  async #whyNot(): Promise<string | undefined> {
    const { say, signal } = this.#context;
    const advice = `To make the changes that are shown:\n  harness doctor --house --fix --digest ${this.#digest}`;
    if (this.#givenDigest === undefined && !process.stdin.isTTY)
      return `! Nothing is changed, as there is no terminal to ask at. ${advice}`;
    if (this.#givenDigest !== undefined && this.#givenDigest !== this.#digest)
      return `✗ Nothing is changed, as --digest is not that of these changes. ${advice}`;
    say(this.#planText());
    if (this.#givenDigest !== undefined || (await saysYes("Change these settings?", signal))) return undefined;
    return "✗ The answer was not yes. Nothing is changed.";
  }

  #planText(): string {
    return lines("Changes to make", ...this.#changes.map((change) => `  ${changeText(change)}`));
  }
}

function changeText({ shelly, channel, setting, from, to }: TriedChange): string {
  if (setting === RESTART) return `${shelly}: restart it, if all its relays are off`;
  return `${channel === undefined ? shelly : nameOf({ shelly, channel })}: ${setting} ${shown(from)} → ${to}`;
}
