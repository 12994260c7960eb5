/** Plays a scenario's events, and holds the controller to each `expect`. The spec model reads the trace afterwards. */
import { BluSensor, type Broker, type House, type HouseRelay, PlainSensor } from "../../sim-devices/index.ts";
import { START_MS } from "../testbed/bounds.ts";
import { DEFAULT_ANSWER, type EventOf, occurrencesOf, payloadOf, type ScenarioEvent } from "./events.ts";
import { expectedBy, type Miss, Onlooker } from "./expectations.ts";
import { FAULTS } from "./faults.ts";
import { houseOf, type Scenario } from "./format.ts";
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
  /** Settles when the controller is online, with the moment at which its clock read `clock`. */
  startFirst(clock: string): Promise<number>;
  /** Settles when the controller has tried to connect, since the broker may be away. */
  startAgain(): Promise<void>;
  /** Settles when the controller has ended. */
  stop(signal: "SIGTERM" | "SIGKILL"): Promise<void>;
  /** These two put what they find into the trace. */
  runStatus(): Promise<void>;
  readStateFile(): Promise<void>;
  /** Takes an `expect` that was not met. The play goes on unless the host stops it. */
  missed(miss: Miss): void;
}

const LONGEST_SENDING_MS = 1000;
const PASSING_ON_MS = 5;
/** The state file is read when the last event has had this many seconds to reach it, and at least this often. */
const STATE_FILE = { settlesIn: 1.8, every: 5 };
/** A run goes on for this long after its last restart, so that the new process is judged too. */
const AFTER_RESTART_MS = 4000;

export async function playScenario(scenario: Scenario, host: ScenarioHost): Promise<void> {
  const { events, seconds } = scenario;
  const player = new Player(scenario, host);
  for (const event of events.filter(({ at }) => at < 0).sort((a, b) => a.at - b.at)) await player.begin(event);
  const zeroMs = await player.start();
  const timed = events
    .flatMap((event) => (event.at < 0 ? [] : occurrencesOf(event, seconds)))
    .sort((a, b) => a.at - b.at);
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
  await Promise.race([Promise.all([host.readStateFile(), ...player.looks]), player.failed]);
  // Each scenario ends with a stop, since that meets every zone in whatever situation it is in.
  await Promise.race([host.stop("SIGTERM"), player.failed]);
  await host.readStateFile();
}

/** How far the controller's clock is behind `clock` at its start. An exact one allows for all that a start may take. */
export function clockLeadMs({ ownFeatures = [], exactClock = ownFeatures.length > 0 }: Scenario): number {
  return exactClock ? START_MS : 0;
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
  /** The runs of Status and the expectations, which the last stop waits for. */
  readonly looks: Promise<void>[] = [];
  /** Rejects when anything that goes on in the background fails. */
  readonly failed: Promise<never>;
  readonly #scenario: Scenario;
  readonly #host: ScenarioHost;
  readonly #baseTopic: string;
  readonly #onlooker: Onlooker;
  /** The moment at which the controller's clock reads the scenario's `clock`, once it has been started. */
  #clockAtMs: number | undefined;
  #zeroMs = Number.NaN;
  #brokerChanges: Promise<unknown> = Promise.resolve();
  #fail: (error: unknown) => void = () => {};

  constructor(scenario: Scenario, host: ScenarioHost) {
    this.#scenario = scenario;
    this.#baseTopic = houseOf(scenario).baseTopic;
    this.#onlooker = new Onlooker(host, this.#baseTopic);
    this.#host = host;
    this.failed = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.failed.catch(() => {});
  }

  /** Settles at second 0, with that moment. */
  async start(): Promise<number> {
    const { clock } = this.#scenario;
    const leadMs = clockLeadMs(this.#scenario);
    this.#clockAtMs = leadMs + (await this.#host.startFirst(new Date(Date.parse(clock) - leadMs).toISOString()));
    if (leadMs > 0) await this.#host.sleepUntil(this.#clockAtMs);
    this.#zeroMs = performance.now();
    return this.#zeroMs;
  }

  /** Settles once the event has begun. What lasts goes on in the background. */
  async begin(event: ScenarioEvent): Promise<void> {
    const host = this.#host;
    const { house } = host;
    if (!["restart", "broker-outage", "status"].includes(event.do)) host.note(describeEvent(event));
    if (event.do === "read") {
      await this.#inOrder(this.#read(event));
    } else if (event.do === "broadcast") {
      await this.#inOrder(this.#broadcast(event));
    } else if (event.do === "publish" || event.do === "input") {
      await this.#publish(event.topic, payloadOf(event), event.retain);
    } else if (event.do === "reset") {
      await this.#publish(`${this.#baseTopic}${event.zone === undefined ? "" : `/${event.zone}`}/set/reset`, "trip");
    } else if (event.do === "switch") {
      for (const { channel } of this.#relays(event)) this.#inBackground(channel.set(event.on));
    } else if (event.do === "trip") {
      const { error, answers = DEFAULT_ANSWER } = event;
      for (const { channel } of this.#relays(event)) await this.#inOrder(channel.trip(error, { answers }));
    } else if (event.do === "relieve") {
      const { clearsErrors = false } = event;
      for (const { channel } of this.#relays(event)) await this.#inOrder(channel.relieve({ clearsErrors }));
    } else if (event.do === "expect") {
      this.looks.push(this.#expect(event).catch(this.#fail));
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
      this.looks.push(host.runStatus().catch(this.#fail));
    }
  }

  #read({ sensor, value, quietly, seenAgo = 0, seenAs, broadcast }: EventOf<"read">): Promise<unknown> | undefined {
    const { house } = this.#host;
    const thermometer = house.sensors.find(({ key }) => key === sensor)?.thermometer;
    if (thermometer instanceof PlainSensor && thermometer.seenField !== undefined) {
      // The devices have a clock of their own, and a last-seen time has to be on the controller's.
      const sinceMs = performance.now() - (this.#clockAtMs ?? performance.now());
      const seenMs = Date.parse(this.#scenario.clock) + sinceMs - seenAgo * 1000;
      return thermometer.reports(value, { seenAgoMs: house.clock.now() - seenMs, seenAs });
    }
    if (thermometer instanceof BluSensor && broadcast) return thermometer.reports(value, { broadcast });
    return quietly && typeof value === "number" ? thermometer?.measures(value) : thermometer?.reports(value);
  }

  #broadcast({ sensor, neighbour, stamp }: EventOf<"broadcast">): Promise<unknown> | undefined {
    const { sensors, relays } = this.#host.house;
    const { device, thermometer } = sensors.find(({ key }) => key === sensor) ?? {};
    const heard = neighbour ? relays.find((gateway) => gateway === device)?.neighbourBlu : thermometer;
    return heard instanceof BluSensor ? heard.broadcasts(stamp) : undefined;
  }

  async #publish(topic: string, payload: string, retain?: boolean): Promise<void> {
    const { broker } = this.#host;
    if (broker.running) await this.#inOrder(broker.publish(topic, payload, { retain }));
  }

  #relays({ zone, relay }: Pick<EventOf<"switch">, "zone" | "relay">): HouseRelay[] {
    const { house } = this.#host;
    if (zone === undefined) return house.boiler ? [house.boiler] : [];
    return house.room(zone).relays.filter((_, index) => index === (relay ?? index));
  }

  async #expect(event: EventOf<"expect">): Promise<void> {
    const { events, seconds, clauses = [] } = this.#scenario;
    const happenings = events.flatMap((other) => (other.do === "expect" ? [] : occurrencesOf(other, seconds)));
    const nextAt = Math.min(...happenings.map(({ at }) => at).filter((at) => at > event.at));
    const seen = await this.#onlooker.missOf(event, this.#zeroMs, nextAt);
    if (seen === undefined) return;
    this.#host.missed({ clauses: event.clause ? [event.clause] : clauses, expected: expectedBy(event), seen });
  }

  async #restart(event: EventOf<"restart">): Promise<void> {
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
