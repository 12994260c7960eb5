/** How long work tells the user what it is doing. */
export interface Progress {
  /** Something that has happened. It stays on the screen. */
  line(text: string): void;
  /** What `topic` is at now, replacing what it was at before; `undefined` when it is over. */
  status(topic: string, text: string | undefined): void;
}

export const SILENT: Progress = { line() {}, status() {} };
