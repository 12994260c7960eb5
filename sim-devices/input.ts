import type { Cancel } from "./clock.ts";
import type { InputDescription } from "./description.ts";
import type { DeviceOptions } from "./device.ts";
import { PlainDevice } from "./plain.ts";

/** Something that publishes on a topic, such as a price. It says nothing until it is told to send, or to play. */
export class InputSource extends PlainDevice {
  readonly #description: InputDescription;
  #samples: readonly string[];
  #next = 0;
  #last: string | Buffer | undefined;
  #stop: Cancel | undefined;

  constructor(options: DeviceOptions & InputDescription) {
    super({ ...options, clientId: `input:${options.topic}` });
    this.#description = options;
    this.#samples = options.samples;
  }

  /** What it sent last. */
  get payload(): string | undefined {
    return this.#last?.toString();
  }

  override sends(payload: string | Buffer, options?: { retain?: boolean }): Promise<boolean> {
    this.#last = payload;
    return super.sends(payload, options);
  }

  /** Sends its next sample. The first follows the last. */
  sendsNext(): Promise<boolean> {
    return this.sends(this.#samples[this.#next++ % this.#samples.length] ?? "");
  }

  /** Sends its last payload again, if it has sent one. */
  async repeats(): Promise<boolean> {
    return this.#last !== undefined && this.sends(this.#last);
  }

  /**
   * Sends a sample now, and the next at each whole multiple of `everyMs`, until `stopPlaying`. The time picks the
   * sample, so two houses on one clock hear the same, however busy the machine is. `samples` take the place of its own.
   */
  play(samples: readonly string[] = this.#description.samples): Promise<boolean> {
    this.#samples = samples;
    const { everyMs } = this.#description;
    const sendDue = (): Promise<boolean> => {
      // The clock counts whole real milliseconds, so a tick can read one of them early.
      this.#next = Math.floor((this.clock.now() + this.clock.rate) / everyMs);
      return this.sendsNext();
    };
    this.stopPlaying();
    this.#stop = this.clock.every(everyMs, () => void sendDue());
    return sendDue();
  }

  stopPlaying(): void {
    this.#stop?.();
  }

  override close(): Promise<void> {
    this.stopPlaying();
    return super.close();
  }
}
