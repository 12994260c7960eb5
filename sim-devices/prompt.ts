import type { Broker } from "./broker.ts";
import type { Cancel } from "./clock.ts";
import { parseDuration } from "./config-values.ts";
import type { Device } from "./device.ts";
import type { House, HouseRelay, HouseSensor, Room } from "./house.ts";
import { ShellyRelay } from "./relay.ts";
import { Shelly } from "./shelly.ts";
import type { ThermalModel } from "./thermal.ts";

export type Simulation = { broker: Broker; house: House; thermal: ThermalModel };

/** A typed line that cannot be carried out. Nothing has changed. */
export class BadLine extends Error {
  override readonly name = "BadLine";
}

type Part = { device: Device; relay?: HouseRelay; sensor?: HouseSensor };
type Verb = { usage: string; does: string; run(...words: string[]): unknown };

/** Carries out the lines that someone types at a running simulation. */
export class Prompt {
  readonly #simulation: Simulation;
  readonly #parts: Map<string, Part>;
  readonly #lies = new Map<Device, Cancel>();
  readonly #verbs: Verb[];

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#parts = partsOf(simulation.house);
    this.#verbs = [...this.#everydayVerbs(), ...this.#faultVerbs()];
  }

  /** Each line's form, and what it does. */
  help(): [usage: string, does: string][] {
    return this.#verbs.map(({ usage, does }) => [usage, does]);
  }

  /** Throws a `BadLine` if the line makes no sense. */
  async run(line: string): Promise<void> {
    const name = line.trim().split(/\s/, 1)[0];
    const verb = this.#verbs.find(({ usage }) => usage.split(" ")[0] === name);
    if (!verb) throw new BadLine(`There is no command "${name}". Type help.`);
    const slots = verb.usage.split(" ").slice(1).map(patternOf);
    const match = new RegExp(`^${[name, ...slots].join("\\s+")}$`).exec(line.trim());
    if (!match) throw new BadLine(`Usage: ${verb.usage}`);
    await verb.run(...match.slice(1));
  }

  #everydayVerbs(): Verb[] {
    const { broker, thermal } = this.#simulation;
    return [
      verb("set ROOM CELSIUS", "put a room at a temperature; its sensors report it", (room, text) => {
        const tC = json(text);
        if (typeof tC !== "number" || !Number.isFinite(tC)) throw new BadLine(`"${text}" is not a temperature.`);
        return thermal.setTemperature(this.#room(room).name, tC);
      }),
      verb("window ROOM open|close", "move a room's windows", (room, action) => {
        const { windows } = this.#room(room);
        if (windows.length === 0) throw new BadLine(`The config gives ${room} no window.`);
        return Promise.all(windows.map((window) => (action === "open" ? window.opens() : window.closes())));
      }),
      verb("wall RELAY on|off", "use the wall switch", (name, state) =>
        this.#part(name, "relay").relay.channel.wallSwitch(state === "on"),
      ),
      verb("publish TOPIC PAYLOAD…", "send a message, such as a command for the controller", (topic, payload) => {
        if (/[+#]/.test(topic) || topic.split("/").length > 100) {
          throw new BadLine("A topic to publish to has no + or #, and at most 100 levels.");
        }
        if (!broker.running) throw new BadLine("The broker is stopped. Type: broker start");
        return broker.publish(topic, payload);
      }),
    ];
  }

  #faultVerbs(): Verb[] {
    const { broker, thermal } = this.#simulation;
    return [
      verb(
        "reading SENSOR VALUE…",
        "report any value, such as 85 or null, and stop following the room",
        (name, text) => {
          const { sensor } = this.#part(name, "sensor");
          thermal.detach(sensor);
          return sensor.thermometer.reports(json(text));
        },
      ),
      verb("power DEVICE off|on", "cut or restore its power", (name, state) => {
        const { device } = this.#part(name);
        return state === "on" ? device.restorePower() : device.losePower();
      }),
      verb(
        "reboot RELAY",
        "restart it; back after 7 s",
        (name) => void this.#part(name, "relay").relay.device.reboot(),
      ),
      verb("silence DEVICE", "lose all its messages while it stays online", (name) =>
        this.#part(name).device.goSilent(),
      ),
      verb("hang RELAY", "make it ignore requests", (name) => this.#part(name, "relay").relay.device.stopAnswering()),
      verb("lie RELAY", "publish the wrong output on its status topic", (name) => {
        const { device } = this.#part(name, "relay").relay;
        this.#lies.set(device, device.contradictStatus());
      }),
      verb("drop DEVICE COUNT", "lose its next messages, in or out", (name, count) => {
        if (!/^[1-9]\d*$/.test(count)) throw new BadLine(`"${count}" is not a number of messages.`);
        return this.#part(name).device.disturb({ effect: "drop", count: Number(count) });
      }),
      verb("duplicate DEVICE", "double its messages", (name) =>
        this.#part(name).device.disturb({ effect: "duplicate" }),
      ),
      verb("delay DEVICE DURATION", "make its messages late, such as by 2s", (name, text) =>
        this.#part(name).device.disturb({ effect: "delay", delayMs: durationMs(text) }),
      ),
      verb("skew DEVICE DURATION", "put its timestamps out, such as by -2h", (name, text) => {
        const { device } = this.#part(name);
        if (!(device instanceof Shelly)) throw new BadLine(`${name} is no Gen2 Shelly, and sends no timestamps.`);
        device.skewClock(text.startsWith("-") ? -durationMs(text.slice(1)) : durationMs(text));
      }),
      verb("mend DEVICE", "end all its faults", (name) => this.#mend(this.#part(name).device)),
      verb("broker stop|start", "take the broker away; it returns empty", (action) =>
        action === "stop" ? broker.stop() : broker.start(),
      ),
    ];
  }

  async #mend(device: Device): Promise<void> {
    const { house, thermal } = this.#simulation;
    device.clearDisturbances();
    if (device instanceof Shelly) device.skewClock(0);
    if (device instanceof ShellyRelay) device.resumeAnswering();
    this.#lies.get(device)?.();
    await device.restorePower();
    await Promise.all(house.sensors.filter((each) => each.device === device).map((each) => thermal.attach(each)));
  }

  #room(name: string): Room {
    const { rooms } = this.#simulation.house;
    const room = rooms.find((each) => each.name === name);
    if (!room) throw new BadLine(`There is no room "${name}". Rooms: ${rooms.map((each) => each.name).join(", ")}.`);
    return room;
  }

  #part<Kind extends keyof Part = "device">(name: string, wanted?: Kind): Part & Required<Pick<Part, Kind>> {
    const kind = wanted ?? "device";
    const part = this.#parts.get(name);
    if (part?.[kind]) return part as Part & Required<Pick<Part, Kind>>;
    const names = [...this.#parts].filter(([, each]) => each[kind]).map(([each]) => each);
    throw new BadLine(`There is no ${kind} "${name}". Choose from: ${names.join(", ")}.`);
  }
}

/** A room's name stands for its relay, and `ROOM.1` for its first sensor. */
export function partsOf(house: House): Map<string, Part> {
  const parts = new Map<string, Part>();
  for (const { name, relay, sensors } of house.rooms) {
    parts.set(name, { device: relay.device, relay });
    for (const [index, sensor] of sensors.entries())
      parts.set(`${name}.${index + 1}`, { device: sensor.device, sensor });
  }
  if (house.boiler) {
    parts.set(parts.has("boiler") ? "the.boiler" : "boiler", { device: house.boiler.device, relay: house.boiler });
  }
  return parts;
}

function verb(usage: string, does: string, run: Verb["run"]): Verb {
  return { usage, does, run };
}

function patternOf(slot: string): string {
  if (slot.includes("|")) return `(${slot})`;
  return slot.endsWith("…") ? "(.+)" : "(\\S+)";
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function durationMs(text: string): number {
  const ms = parseDuration(text);
  if (!(ms <= parseDuration("500h"))) throw new BadLine(`"${text}" is not a duration up to 500h, such as 500ms or 2m.`);
  return ms;
}
