/**
 * Records the calls that a run makes to the core, and repeats them on another core without a broker or devices. A core
 * that answers them all as the original does would have the same run, so that run need not be played.
 */
import { createHash } from "node:crypto";
import type { Core, CoreConfig, CoreHouse, CoreTime } from "../virtual/core.ts";

export type CoreCall =
  | ["parseConfig", file: Parameters<Core["parseConfig"]>[0]]
  | ["savedState", text: string]
  | ["start", toleranceMs: number, firstRequestId: number, now: CoreTime]
  | [member: keyof CoreHouse, ...args: unknown[]];

/** A core that acts as `core` does, and adds each call to `calls`. */
export function recording(core: Core, calls: CoreCall[]): Core {
  const recordedHouse = (house: CoreHouse): CoreHouse =>
    new Proxy(house, {
      get(_house, member: keyof CoreHouse) {
        const call = (...args: unknown[]): unknown => {
          calls.push([member, ...args]);
          return use(house, member, args);
        };
        return typeof house[member] === "function" ? call : call();
      },
    });
  return {
    parseConfig(file) {
      calls.push(["parseConfig", file]);
      return core.parseConfig(file);
    },
    savedState(text) {
      calls.push(["savedState", text]);
      return core.savedState(text);
    },
    House: new Proxy(core.House, {
      construct(House, [config, saved, outlets, now]: ConstructorParameters<Core["House"]>) {
        calls.push(["start", saved.toleranceMs, outlets.firstRequestId, now]);
        return recordedHouse(new House(config, saved, outlets, now));
      },
    }),
  };
}

/** A digest of all that the core publishes and returns, but for its log. It throws what the core throws. */
export function answersTo(calls: readonly CoreCall[], core: Core): string {
  const hash = createHash("sha256");
  const note = (...answer: unknown[]): unknown => hash.update(JSON.stringify(answer));
  let config: CoreConfig | undefined;
  let state = {};
  let house: CoreHouse | undefined;
  for (const call of calls) {
    if (call[0] === "parseConfig") {
      config = core.parseConfig(call[1]);
      note(config.baseTopic, config.boiler?.overrunMs);
    } else if (call[0] === "savedState") {
      state = core.savedState(call[1]) ?? {};
    } else if (call[0] === "start") {
      const [, toleranceMs, firstRequestId, now] = call;
      const outlets = { publish: note, log() {}, firstRequestId };
      house = config && new core.House(config, { state, toleranceMs }, outlets, now);
    } else {
      note(house && use(house, call[0], call.slice(1)));
    }
  }
  return hash.digest("hex");
}

/** Calls a method, or reads a property. */
function use(house: CoreHouse, member: keyof CoreHouse, args: readonly unknown[]): unknown {
  const value = house[member];
  return typeof value === "function" ? Reflect.apply(value, house, args) : value;
}
