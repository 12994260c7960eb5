/** Everything that happened in one run, whole and in order. The spec model judges a run from this alone. */
export type Trace = readonly TraceEvent[];

/** `atMs` is real time on one monotonic clock. Messages are stamped at the broker. */
export type TraceEvent = { readonly atMs: number } & (
  | TracedMessage
  /** The controller's connection to the broker began or ended. */
  | { readonly kind: "connected" | "disconnected" }
  /** A broker that stops loses its retained messages. */
  | { readonly kind: "broker-stopped" | "broker-started" }
  /** The controller's own way to the broker. */
  | { readonly kind: "network-lost" | "network-back" }
  /** The Start command was run. `stateFile` is what the controller found, if there was a file. */
  | { readonly kind: "started"; readonly stateFile: string | undefined }
  | { readonly kind: "signalled"; readonly signal: "SIGTERM" | "SIGKILL" }
  | { readonly kind: "exited" }
  | Sample
  | { readonly kind: "ended" }
);

export interface TracedMessage {
  readonly kind: "message";
  /** `house` is any device or person. */
  readonly from: "controller" | "house";
  readonly topic: string;
  readonly payload: string;
  readonly retain: boolean;
}

/** What Status printed or the state file held at some moment between `sinceMs` and the event's own time. */
export interface Sample {
  readonly kind: "status" | "state-file";
  readonly sinceMs: number;
  /** Undefined if Status failed, or there was no file. */
  readonly text: string | undefined;
}
