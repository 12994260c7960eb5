import {
  type Cancel,
  type Device,
  InputSource,
  PlainSensor,
  type Room,
  Shelly,
  ShellyRelay,
  TRIP_ANSWERS,
  type TripAnswer,
} from "../../sim-devices/index.ts";
import { parseDuration } from "../house-config/duration.ts";
import * as normalise from "../house-config/normalise.ts";
import type { ZoneConfig } from "../house-config/resolve.ts";
import { findZone } from "../house-config/zone-names.ts";
import { devicesByName, type NamedDevice, type Simulation } from "./simulation.ts";

/** A typed line that cannot be carried out. Nothing has changed. */
export class BadLine extends Error {
  override readonly name = "BadLine";
}

type WithPart<Kind extends keyof NamedDevice> = NamedDevice & Required<Pick<NamedDevice, Kind>>;
type PromptCommand = { usage: string; does: string; run(...words: string[]): unknown };

/** What may stand for a word of a usage line. The first of each is its default. */
export const CHOICES: Readonly<Record<string, readonly string[]>> = {
  ERROR: ["overpower", "overtemp", "overvoltage", "undervoltage", "overcurrent"],
  ANSWER: TRIP_ANSWERS,
};

/** Carries out the lines that someone types at a running simulation. */
export class Prompt {
  readonly #simulation: Simulation;
  readonly #devices: Map<string, NamedDevice>;
  readonly #wrongStatuses = new Map<Device, Cancel>();
  readonly #commands: PromptCommand[];

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#devices = devicesByName(simulation.house);
    this.#commands = [...this.#everydayCommands(), ...this.#faultCommands(), ...this.#failureCommands()];
  }

  /** Returns each command's form, and what it does. */
  help(): [usage: string, does: string][] {
    return this.#commands.map(({ usage, does }) => [usage, does]);
  }

  /** Carries out one line. Throws a `BadLine` if it is not a valid command. */
  async run(line: string): Promise<void> {
    const name = line.trim().split(/\s/, 1)[0];
    const command = this.#commands.find(({ usage }) => usage.split(" ")[0] === name);
    if (!command) throw new BadLine(`There is no command "${name}". Type help.`);
    const slots = command.usage.split(" ").slice(1).map(slotPattern);
    const match = new RegExp(`^${name}${slots.join("")}$`).exec(line.trim());
    if (!match) throw new BadLine(`Usage: ${command.usage}`);
    await command.run(...match.slice(1));
  }

  #everydayCommands(): PromptCommand[] {
    const { broker, thermal } = this.#simulation;
    return [
      command("set ROOM CELSIUS", "put a room at a temperature; its sensors report it", (room, text) =>
        thermal.setTemperature(this.#room(room).name, celsius(text)),
      ),
      command("floor ROOM CELSIUS", "put its floor at a temperature; its probe reports it", (room, text) => {
        const { name, floor } = this.#room(room);
        if (!floor) throw new BadLine(`The config gives ${room} no floor.`);
        return thermal.setFloorTemperature(name, celsius(text));
      }),
      command("send INPUT PAYLOAD…", "make an input send this from now on, in place of its samples", (name, payload) =>
        this.#find(name, "input").input.play([payload]),
      ),
      command("window ROOM open|close", "move a room's windows", (room, action) => {
        const { windows } = this.#room(room);
        if (windows.length === 0) throw new BadLine(`The config gives ${room} no window.`);
        return Promise.all(windows.map((window) => (action === "open" ? window.opens() : window.closes())));
      }),
      command("wall RELAY on|off", "use the wall switch", (name, state) =>
        this.#find(name, "relay").relay.channel.wallSwitch(state === "on"),
      ),
      command("publish TOPIC PAYLOAD…", "send a message, such as a command for the controller", (topic, payload) => {
        if (/[+#]/.test(topic) || topic.split("/").length > 100) {
          throw new BadLine("A topic to publish to has no + or #, and at most 100 levels.");
        }
        if (!broker.running) throw new BadLine("The broker is stopped. Type: broker start");
        return broker.publish(topic, payload);
      }),
    ];
  }

  #faultCommands(): PromptCommand[] {
    const { broker, thermal } = this.#simulation;
    return [
      command(
        "reading SENSOR VALUE…",
        "report any value, such as 85 or null, and stop following the room",
        (name, text) => {
          const { sensor } = this.#find(name, "sensor");
          thermal.detach(sensor);
          return sensor.thermometer.reports(json(text));
        },
      ),
      command("power DEVICE off|on", "unplug it, or plug it in again", (name, state) => {
        const { device } = this.#find(name);
        return state === "on" ? device.restorePower() : device.losePower();
      }),
      command("stick RELAY", "weld its contact: it heats, even while it says that it is off", (name) =>
        this.#find(name, "relay").relay.channel.weld(),
      ),
      command(
        "reboot RELAY [quietly]",
        "restart it; back after 7 s, quietly without its full status",
        (name, quietly) => void this.#find(name, "relay").relay.device.reboot({ fullStatus: !quietly }),
      ),
      command("silence DEVICE", "lose all its messages while it stays online", (name) =>
        this.#find(name).device.goSilent(),
      ),
      command("hang RELAY", "make it ignore requests", (name) =>
        this.#find(name, "relay").relay.device.stopAnswering(),
      ),
      command("lie RELAY", "publish the wrong output on its status topic", (name) => {
        const { device } = this.#find(name, "relay").relay;
        this.#wrongStatuses.set(device, device.contradictStatus());
      }),
      command("drop DEVICE COUNT", "lose its next messages, in or out", (name, count) => {
        if (!/^[1-9]\d*$/.test(count)) throw new BadLine(`"${count}" is not a number of messages.`);
        return this.#find(name).device.disturb({ effect: "drop", count: Number(count) });
      }),
      command("duplicate DEVICE", "double its messages", (name) =>
        this.#find(name).device.disturb({ effect: "duplicate" }),
      ),
      command("delay DEVICE DURATION", "make its messages late, such as by 2s", (name, text) =>
        this.#find(name).device.disturb({ effect: "delay", delayMs: durationMs(text) }),
      ),
      command("skew DEVICE DURATION", "shift its timestamps, such as by -2h", (name, text) => {
        const { device } = this.#find(name);
        if (!(device instanceof Shelly)) throw new BadLine(`${name} is no Gen2 Shelly, and sends no timestamps.`);
        device.skewClock(text.startsWith("-") ? -durationMs(text.slice(1)) : durationMs(text));
      }),
      command("broker stop|start", "stop the broker, or start it with no retained messages", (action) =>
        action === "stop" ? broker.stop() : broker.start(),
      ),
    ];
  }

  #failureCommands(): PromptCommand[] {
    const { thermal } = this.#simulation;
    return [
      command(
        "trip RELAY [ERROR] [ANSWER]",
        "make its protection switch it off, until it is relieved",
        (name, error, answers) =>
          this.#find(name, "relay").relay.channel.trip(error, { answers: answers as TripAnswer | undefined }),
      ),
      command("relieve RELAY", "end the cause of its trip", (name) =>
        this.#find(name, "relay").relay.channel.relieve(),
      ),
      command("kill SENSOR", "let it die; a gateway still gives a Bluetooth sensor's last value", (name) =>
        thermal.kill(this.#find(name, "sensor").sensor),
      ),
      command("resend SENSOR", "let it die, while its bridge sends its last message each minute", async (name) => {
        const { sensor } = this.#find(name, "sensor");
        const { thermometer } = sensor;
        if (!(thermometer instanceof PlainSensor))
          throw new BadLine(`${name} is a Shelly's sensor, and has no bridge.`);
        await thermal.kill(sensor, { bridgeResends: true });
        await thermometer.resends();
      }),
      command("mend DEVICE", "end all its faults", (name) => this.#endFaults(this.#find(name).device)),
    ];
  }

  async #endFaults(device: Device): Promise<void> {
    const { house, thermal } = this.#simulation;
    device.clearDisturbances();
    if (device instanceof Shelly) device.skewClock(0);
    if (device instanceof ShellyRelay) {
      device.resumeAnswering();
      await Promise.all([...device.channels.values()].flatMap((channel) => [channel.weld(false), channel.relieve()]));
    }
    this.#wrongStatuses.get(device)?.();
    await device.restorePower();
    if (device instanceof InputSource) await device.play();
    await Promise.all(house.sensors.filter((each) => each.device === device).map((each) => thermal.attach(each)));
  }

  #room(typed: string): Room<ZoneConfig> {
    const { house } = this.#simulation;
    const zone = findZone(house.config.zones, typed);
    if (zone) return house.room(zone.name);
    throw new BadLine(
      `There is no room "${typed}". Rooms: ${house.config.zones.map(({ label }) => label).join(", ")}.`,
    );
  }

  /** Finds a device by its name, with the room in it typed in any way that `findZone` accepts. */
  #find<Kind extends keyof NamedDevice = "device">(typed: string, wanted?: Kind): WithPart<Kind> {
    const kind = wanted ?? "device";
    const [, room = "", part = ""] = /^(.*?)(\.(?:\d+|floor|relay\d+))?$/.exec(typed) ?? [];
    const label = findZone(this.#simulation.house.config.zones, room)?.label ?? room.toLowerCase();
    const found = this.#devices.get(typed) ?? this.#devices.get(label + part.replace(/^\.relay1$/, ""));
    if (found?.[kind]) return found as WithPart<Kind>;
    const names = [...this.#devices].filter(([, each]) => each[kind]).map(([name]) => name);
    throw new BadLine(
      `There is no ${kind} "${typed}". ${names.length > 0 ? `Choose from: ${names.join(", ")}.` : "The house has none."}`,
    );
  }
}

function command(usage: string, does: string, run: PromptCommand["run"]): PromptCommand {
  return { usage, does, run };
}

/** Returns the pattern for one word of a usage line, with the space before it. A word in brackets may be left out. */
function slotPattern(slot: string): string {
  const optional = /^\[(.+)]$/.exec(slot)?.[1];
  if (optional === undefined) return `\\s+${patternOf(slot)}`;
  return `(?:\\s+(${(CHOICES[optional] ?? [optional]).join("|")}))?`;
}

/** A room's name may hold spaces, and may stand in quotes. */
function patternOf(slot: string): string {
  if (slot.includes("|")) return `(${slot})`;
  if (["ROOM", "RELAY", "DEVICE"].includes(slot)) return '"?(.+?)"?';
  if (slot === "SENSOR") return '"?(.+?\\.(?:\\d+|floor)|\\S+)"?';
  return slot.endsWith("…") ? "(.+)" : "(\\S+)";
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function celsius(text: string): number {
  const tC = json(String(normalise.celsius(text)));
  if (typeof tC !== "number" || !Number.isFinite(tC)) throw new BadLine(`"${text}" is not a temperature.`);
  return tC;
}

function durationMs(text: string): number {
  const ms = parseDuration(normalise.duration(text));
  if (!(ms <= parseDuration("500h"))) throw new BadLine(`"${text}" is not a duration up to 500h, such as 500ms or 2m.`);
  return ms;
}
