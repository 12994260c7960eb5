/** Plays a scenario's events. It judges nothing: the spec model reads the trace afterwards. */
import type { Broker, Cancel, House, Message, ShellyRelay } from "../../sim-devices/index.ts";
import type { DeviceFault, Scenario, ScenarioEvent } from "./format.ts";
import { describeEvent } from "./story.ts";

/** Where a scenario is played. Moments are values of `performance.now()`. */
export interface ScenarioHost {
  readonly house: House;
  readonly broker: Broker;
  /** Writes a step into the run's timeline. */
  note(text: string): void;
  sleepUntil(atMs: number): Promise<void>;
  stopBroker(): Promise<unknown>;
  startBroker(): Promise<unknown>;
  /** Without it, the controller's connection is cut and new ones are refused. */
  setNetwork(isUp: boolean): void;
  /** Settles when the controller is online. */
  startFirst(): Promise<void>;
  /** Settles when the controller has tried to connect, since the broker may be away. */
  startAgain(): Promise<void>;
  /** Settles when the controller has ended. */
  stop(signal: "SIGTERM" | "SIGKILL"): Promise<void>;
  /** These two put what they find into the trace. */
  runStatus(): Promise<void>;
  readStateFile(): Promise<void>;
}

const LONGEST_SENDING_MS = 1000;
const PASSING_ON_MS = 5;
/** The state file is read when the last event has had this many seconds to reach it, and at least this often. */
const STATE_FILE = { settlesIn: 1.8, every: 5 };
/** A run goes on for this long after its last restart, so that the new process is judged too. */
const AFTER_RESTART_MS = 4000;

export async function playScenario({ events, seconds }: Scenario, host: ScenarioHost): Promise<void> {
  const player = new Player(host);
  for (const event of events.filter(({ at }) => at < 0)) await player.begin(event);
  await host.startFirst();
  const zeroMs = performance.now();
  const timed = events.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at);
  const play = async (): Promise<void> => {
    for (const event of timed) {
      await host.sleepUntil(zeroMs + event.at * 1000);
      await player.begin(event);
    }
    await Promise.all([player.restarts, host.sleepUntil(zeroMs + seconds * 1000)]);
  };
  const sample = async (): Promise<void> => {
    for (const at of stateFileMoments(timed, seconds)) {
      await host.sleepUntil(zeroMs + at * 1000);
      await host.readStateFile();
    }
  };
  await Promise.race([Promise.all([play(), sample()]), player.failed]);
  await Promise.race([Promise.all([host.readStateFile(), ...player.statuses]), player.failed]);
  // Each scenario ends with a stop, since that meets every zone in whatever situation it is in.
  await Promise.race([host.stop("SIGTERM"), player.failed]);
  await host.readStateFile();
}

/** A change that was not saved shows only until the next one that is, so the file is read in each pause. */
function stateFileMoments(events: readonly ScenarioEvent[], seconds: number): number[] {
  const moments: number[] = [];
  for (const [index, { at }] of events.entries()) {
    const isPause = (events[index + 1]?.at ?? seconds) > at + STATE_FILE.settlesIn;
    if (isPause) moments.push(at + STATE_FILE.settlesIn);
    else if (at > (moments.at(-1) ?? 0) + STATE_FILE.every) moments.push(at);
  }
  return moments;
}

class Player {
  /** Restarts wait for each other, since one process must have ended before the next begins. */
  restarts: Promise<void> = Promise.resolve();
  readonly statuses: Promise<void>[] = [];
  /** Rejects when anything that goes on in the background fails. */
  readonly failed: Promise<never>;
  readonly #host: ScenarioHost;
  #brokerChanges: Promise<unknown> = Promise.resolve();
  #fail: (error: unknown) => void = () => {};

  constructor(host: ScenarioHost) {
    this.#host = host;
    this.failed = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.failed.catch(() => {});
  }

  /** Settles once the event has begun. What lasts goes on in the background. */
  async begin(event: ScenarioEvent): Promise<void> {
    const host = this.#host;
    const { house, broker } = host;
    if (!["restart", "broker-outage", "status"].includes(event.do)) host.note(describeEvent(event));
    if (event.do === "read") {
      const thermometer = house.sensors.find(({ key }) => key === event.sensor)?.thermometer;
      const { value, quietly } = event;
      await this.#inOrder(
        quietly && typeof value === "number" ? thermometer?.measures(value) : thermometer?.reports(value),
      );
    } else if (event.do === "publish") {
      if (broker.running) await this.#inOrder(broker.publish(event.topic, event.payload, { retain: event.retain }));
    } else if (event.do === "switch") {
      const relay = event.zone === undefined ? house.boiler : house.room(event.zone).relay;
      this.#inBackground(relay?.channel.set(event.on));
    } else if (event.do === "fault") {
      const device = house.relays.find(({ prefix }) => prefix === event.device);
      const end = device && FAULTS[event.fault](device, event.for * 1000);
      this.#after(event.for, () => {
        host.note(`${event.device} recovers`);
        end?.();
      });
    } else if (event.do === "broker-outage") {
      await this.#changeBroker(() => host.stopBroker());
      this.#after(event.for, () => this.#changeBroker(() => host.startBroker()));
    } else if (event.do === "network-outage") {
      host.setNetwork(false);
      this.#after(event.for, () => {
        host.note("the controller has the network again");
        host.setNetwork(true);
      });
    } else if (event.do === "restart") {
      this.restarts = this.restarts.then(() => this.#restart(event));
      this.#inBackground(this.restarts);
    } else {
      this.statuses.push(host.runStatus().catch(this.#fail));
    }
  }

  async #restart(event: ScenarioEvent & { do: "restart" }): Promise<void> {
    const host = this.#host;
    await host.stop(event.signal);
    await host.readStateFile();
    await host.sleepUntil(performance.now() + event.for * 1000);
    await host.startAgain();
    await host.sleepUntil(performance.now() + AFTER_RESTART_MS);
  }

  /** One outage may begin as another ends, and a broker that is still starting cannot be stopped. */
  #changeBroker(change: () => Promise<unknown>): Promise<unknown> {
    this.#brokerChanges = this.#brokerChanges.then(change);
    return this.#brokerChanges;
  }

  /** The broker keeps the order of only one client's messages, so each message is let through before the next is sent. */
  async #inOrder(sending: Promise<unknown> | undefined): Promise<void> {
    this.#inBackground(sending);
    await Promise.race([sending, this.#host.sleepUntil(performance.now() + LONGEST_SENDING_MS)]);
    await this.#host.sleepUntil(performance.now() + PASSING_ON_MS);
  }

  #after(seconds: number, action: () => unknown): void {
    this.#inBackground(this.#host.sleepUntil(performance.now() + seconds * 1000).then(action));
  }

  #inBackground(work: Promise<unknown> | undefined): void {
    work?.catch(this.#fail);
  }
}

const isNotification = ({ topic }: Message): boolean => topic.endsWith("/events/rpc");
const isSwitching = ({ payload }: Message): boolean => /"switch\.set"/i.test(String(payload));
const isReply = (message: Message): boolean => message.topic.endsWith("/rpc") && !isNotification(message);

/** Each begins a fault, and returns what ends it. */
const FAULTS: Record<DeviceFault, (device: ShellyRelay, forMs: number) => Cancel> = {
  "loses-power": (device) => {
    void device.losePower();
    return () => device.restorePower();
  },
  "loses-power-unnoticed": (device) => {
    void device.losePower({ willAfterMs: Number.POSITIVE_INFINITY });
    return () => device.restorePower();
  },
  "loses-network": (device) => {
    void device.disconnect();
    return () => device.reconnect();
  },
  reboots: (device, downMs) => {
    void device.reboot({ downMs });
    return () => {};
  },
  "reboots-unnoticed": (device, downMs) => {
    void device.reboot({ downMs, willAfterMs: Number.POSITIVE_INFINITY });
    return () => {};
  },
  "goes-silent": (device) => device.goSilent(),
  "answers-with-errors": (device) => refuse(device, /./),
  "refuses-switching": (device) => refuse(device, /^switch\.set$/i),
  "loses-switching": (device) => device.disturb({ effect: "drop", direction: "in", only: isSwitching }),
  "loses-replies": (device) => device.disturb({ effect: "drop", direction: "out", only: isReply }),
  "loses-notifications": (device) => device.disturb({ effect: "drop", only: isNotification }),
  "repeats-messages": (device) => device.disturb({ effect: "duplicate", direction: "out" }),
  "contradicts-itself": (device) => device.contradictStatus(),
};

function refuse(device: ShellyRelay, methods: RegExp): Cancel {
  device.refuses = (method) => methods.test(method);
  return () => {
    device.refuses = () => false;
  };
}
