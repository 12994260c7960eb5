/** An episode leads a zone into a situation, lets something else happen there, and waits for the situation's end. */
import type { ZoneConfig } from "../house-config/resolve.ts";
import { DEVICE_FAULTS, type ScenarioEvent } from "./events.ts";
import type { Focus } from "./generate-house.ts";
import { command, reading, scheduledTarget, someRelay, windowSays, type ZoneContext } from "./generate-messages.ts";
import {
  cold,
  type HappeningName,
  recover,
  temperatureBecomes,
  warm,
  ZONE_HAPPENINGS,
} from "./generate-zone-events.ts";

/** After this many seconds, only one reaction to an event is left that the spec allows. */
export const SETTLED = 2.2;
/** A duration that is longer does not run out within a scenario. */
const LONGEST_SECONDS = 15;

/** Writes a zone's events one after another. */
class Script {
  readonly events: ScenarioEvent[] = [];
  readonly #context: ZoneContext;
  #at = 0;

  constructor(context: ZoneContext) {
    this.#context = context;
  }

  get context(): ZoneContext {
    return { ...this.#context, earlier: this.events, at: this.#at };
  }

  add(happening: (context: ZoneContext) => ScenarioEvent[]): this {
    this.events.push(...happening(this.context));
    return this;
  }

  reads(celsius: number): this {
    return this.add((context) => temperatureBecomes(context, celsius));
  }

  wait(seconds = SETTLED): this {
    this.#at += seconds;
    return this;
  }

  /** Waits, and late in that time something happens: often one of `related`, and at times a second thing. */
  waitDisturbed(seconds: number, related: readonly HappeningName[]): this {
    const { dice } = this.#context;
    const all = Object.keys(ZONE_HAPPENINGS) as HappeningName[];
    const disturb = (): this => this.add(ZONE_HAPPENINGS[dice.pick(dice.chance(55) ? related : all)]);
    const endsAt = this.#at + seconds;
    const first = dice.seconds(Math.min(SETTLED, seconds / 2), Math.max(seconds / 2, seconds - 1));
    this.wait(first);
    disturb();
    if (dice.chance(35)) {
      this.wait(dice.pick([0, 0.3, SETTLED, SETTLED]));
      disturb();
    }
    return this.wait(Math.max(endsAt - this.#at, SETTLED));
  }
}

interface Situation {
  /** The duration that has to run out within a scenario, if there is one. */
  readonly needsMs?: (zone: ZoneConfig) => number;
  play(script: Script, zone: ZoneConfig): unknown;
}

const OF_RELAY: HappeningName[] = ["handSwitch", "relayFault", "falseWill", "reboot", "notAConfirmation"];
const OF_SENSOR: HappeningName[] = ["badReading", "notAReading", "jump", "nudge", "oneSensor"];
const OF_RULES: HappeningName[] = ["mode", "window", "override", "frost", "overheating"];
const OF_COMMANDS: HappeningName[] = ["mode", "override", "again", "badCommand", "clear"];

const short = (ms: number): number => (ms <= LONGEST_SECONDS * 1000 ? ms / 1000 : 0);

const SITUATIONS: Readonly<Record<string, Situation>> = {
  minimumOnTime: {
    needsMs: ({ minOnMs }) => minOnMs,
    play(script, { minOnMs }) {
      script.add(cold).wait(2).add(warm);
      script.waitDisturbed(short(minOnMs) - 2, [...OF_RELAY, ...OF_RULES, "cold"]).wait(2.5);
    },
  },
  minimumOffTime: {
    needsMs: ({ minOffMs }) => minOffMs,
    play(script, { minOnMs, minOffMs }) {
      script.add(cold).wait(Math.max(SETTLED, short(minOnMs)));
      script.add(warm).wait(2).add(cold);
      script.waitDisturbed(short(minOffMs) - 2, [...OF_RELAY, ...OF_RULES]).wait(2.5);
    },
  },
  longestRun: {
    needsMs: ({ maxOnMs }) => maxOnMs,
    play(script, { maxOnMs, maxOnRestMs }) {
      script.add(script.context.dice.pick([cold, cold, ZONE_HAPPENINGS.frost]));
      script.waitDisturbed(short(maxOnMs), ["override", "frost", "edge", "edge", "handSwitch", "reboot"]);
      script.waitDisturbed(Math.max(3, short(maxOnRestMs)), [...OF_RULES, "cold", "edge"]).wait();
    },
  },
  goingStale: {
    needsMs: ({ sensors }) => Math.max(...sensors.map(({ staleAfterMs }) => staleAfterMs)),
    play(script, zone) {
      script.add(script.context.dice.pick([cold, cold, ZONE_HAPPENINGS.frost, ZONE_HAPPENINGS.overheating]));
      script.waitDisturbed(short(this.needsMs?.(zone) ?? 0), ["badReading", "notAReading", "window", "mode"]);
      withoutTemperature(script, zone);
      // The periods of a fallback count anew from each loss.
      if (zone.fallbackDuty > 0 && script.context.dice.chance(50)) {
        script.wait(script.context.dice.seconds(0, 4)).add(cold);
        withoutTemperature(script.wait(short(this.needsMs?.(zone) ?? 0)), zone);
      }
    },
  },
  insideTheBand: {
    play(script, { hysteresis }) {
      const side = script.context.dice.pick([1, 1, -1]);
      const target = scheduledTarget(script.context);
      script.add(side > 0 ? cold : warm).wait();
      script.reads(target + side * (hysteresis - 0.01)).waitDisturbed(4, [...OF_RULES, ...OF_RELAY]);
      script.reads(target + side * hysteresis).wait();
    },
  },
  freezing: {
    play(script, { frostTemperature, releaseBand }) {
      script.add(ZONE_HAPPENINGS[script.context.dice.pick(["mode", "window", "warm"] as const)]);
      script.reads(frostTemperature - 0.01).wait();
      script.reads(frostTemperature + releaseBand - 0.01).waitDisturbed(4, [...OF_RULES, ...OF_SENSOR]);
      script.reads(frostTemperature + releaseBand).wait();
    },
  },
  overheated: {
    play(script, { maxTemperature, releaseBand }) {
      script.add((context) => [command(context, "override", '{"target":30,"duration":"11s"}')]);
      script.reads(maxTemperature + 0.01).wait();
      script.reads(maxTemperature - releaseBand + 0.01).waitDisturbed(4, [...OF_RULES, ...OF_SENSOR]);
      script.reads(maxTemperature - releaseBand).wait();
    },
  },
  windowsOpen: {
    needsMs: ({ windows }) => (windows.length > 0 ? 1 : 0),
    play(script, { windows }) {
      const retain = script.context.dice.chance(50);
      script.add(cold).add(({ at }) => windows.map((window) => windowSays(window, window.open, at, retain)));
      script.waitDisturbed(4, ["window", "mode", "frost", "override"]);
      for (const window of script.context.dice.chance(50) ? windows : windows.toReversed()) {
        script.add(({ at }) => [windowSays(window, window.closed, at, retain)]).wait();
      }
    },
  },
  overridden: {
    play(script) {
      script.add(script.context.dice.pick([cold, warm, ZONE_HAPPENINGS.mode]));
      script.add(ZONE_HAPPENINGS.override).waitDisturbed(6.5, OF_COMMANDS).wait();
    },
  },
  jumping: {
    needsMs: ({ jumpConfirmMs, maxJump }) => (maxJump > 20 ? 0 : jumpConfirmMs),
    play(script, { sensors, target, maxJump, jumpConfirmMs }) {
      const { dice } = script.context;
      const sensor = dice.pick(sensors);
      const jumps = (context: ZoneContext) => [reading(context, sensor, target - maxJump - dice.pick([0.01, 0.01, 3]))];
      const isBad = (context: ZoneContext) => [
        reading(context, sensor, dice.pick([85, 85, null, target, target + 25])),
      ];
      script.reads(target).wait(0.3);
      script.add(dice.pick([jumps, jumps, isBad])).wait(Math.max(1, short(jumpConfirmMs) - 1.7));
      script.add(dice.pick([jumps, isBad, isBad])).wait(3.3);
      script.add(jumps).wait(dice.pick([0.3, SETTLED]));
      script.add(dice.chance(50) ? jumps : (context) => [reading(context, sensor, target + 1)]).wait();
    },
  },
  badSensor: {
    play(script) {
      script.add(cold).wait(0.3).add(ZONE_HAPPENINGS.badReading).waitDisturbed(4, OF_SENSOR);
    },
  },
  relayInTrouble: { play: relayInTrouble },
  renewalInTrouble: { needsMs: ({ relayTimerMs }) => relayTimerMs / 2, play: renewalInTrouble },
  falselyOffline: { play: falselyOffline },
};

/** The fault outlasts a renewal, whenever in the timer's first half that comes, and the repeats that must follow. */
function renewalInTrouble(script: Script, { relayTimerMs }: ZoneConfig): void {
  const relay = someRelay(script.context);
  const fault = script.context.dice.pick(["refuses-switching", "loses-switching", "loses-replies"] as const);
  const seconds = short(relayTimerMs / 2) + 3;
  script.add(cold).wait(0.5);
  script.add(({ at }) => [{ at, do: "fault", device: relay.shelly, fault, for: seconds }]).wait(seconds + SETTLED);
}

/** The device's return shows only in its next reply or notification. */
function falselyOffline(script: Script): void {
  script.add(script.context.dice.pick([cold, cold, warm])).wait(3);
  script.add(ZONE_HAPPENINGS.falseWill).wait(1.5);
  if (script.context.dice.chance(40)) script.add(ZONE_HAPPENINGS.notAConfirmation);
  script.wait(4.5);
}

function relayInTrouble(script: Script): void {
  const relay = someRelay(script.context);
  const { dice } = script.context;
  const [before, after] = [dice.pick([cold, cold, warm]), dice.pick([cold, cold, warm])];
  const fault = dice.pick(DEVICE_FAULTS);
  const seconds = fault.startsWith("reboots") ? 0.3 : 6.5;
  script.add(before).wait();
  script.add(({ at }) => [{ at, do: "fault", device: relay.shelly, fault, for: seconds }]).wait(0.2);
  if (dice.chance(25)) script.add(ZONE_HAPPENINGS.falseWill);
  script.wait(0.2).add(after);
  if (dice.chance(50)) script.waitDisturbed(seconds, [...OF_RELAY, "cold", "warm"]);
  else script.wait(seconds);
  script.wait(3);
}

function withoutTemperature(script: Script, { fallbackDuty, fallbackPeriodMs }: ZoneConfig): void {
  const seconds = fallbackDuty > 0 ? short(fallbackPeriodMs) + SETTLED : 0;
  script.waitDisturbed(Math.max(5, seconds), ["mode", "mode", "window", "override", "badReading"]);
}

export function zoneEpisodes(context: ZoneContext, seconds: number, focus: Focus): ScenarioEvent[] {
  const { dice, zone } = context;
  const script = new Script(context);
  // A situation that needs a setting is rare, so it is drawn twice as often.
  const possible = Object.values(SITUATIONS).flatMap((situation) => {
    if (!situation.needsMs) return [situation];
    return short(situation.needsMs(zone)) > 0 ? [situation, situation] : [];
  });
  if (dice.chance(zone.fallbackDuty > 0 ? 70 : 20)) withoutTemperature(script, zone);
  else if (zone.sensors.length > 1 && dice.chance(30)) script.add(ZONE_HAPPENINGS.oneSensor).wait(8);
  let situation = dice.pick(possible);
  // Of two zones on one device, the first brings it trouble, and the second has to live with that.
  const bringsTrouble = focus === "devices" && someRelay(context).channel === 0;
  const troubles = [relayInTrouble, relayInTrouble, short(zone.relayTimerMs / 2) ? renewalInTrouble : falselyOffline];
  while (bringsTrouble && script.context.at < seconds) dice.pick(troubles)(script.add(recover), zone);
  while (script.context.at < seconds) {
    situation.play(script.add(recover), zone);
    // Faults hide in the second time that something happens.
    if (dice.chance(80)) situation = dice.pick(possible);
  }
  return script.events;
}
