/** Which topics the controller listens to, and what each message does. */
import { jsonFields, unixMsOf } from "../values.ts";
import { COMMAND_NAMES, parseCommand } from "./commands.ts";
import type { Gateway } from "./gateway.ts";
import type { Now } from "./now.ts";
import type { Relay } from "./relay.ts";
import type { Asker } from "./requests.ts";
import { plainReading } from "./sensor.ts";
import { celsiusOf, parseNotification, parseReply } from "./shelly.ts";
import type { Zone } from "./zone.ts";

export interface Route {
  readonly topic: string;
  /** A retained message has an unknown age, so most routes take none. */
  readonly takesRetained?: boolean;
  readonly handle: (text: string, now: Now, retained: boolean) => void;
}

export function sensorRoutes(zone: Zone): Route[] {
  return zone.config.sensors.flatMap((sensor, index): Route[] => {
    const route = (topic: string, read: (text: string) => number | undefined): Route => ({
      topic,
      handle: (text, now) => zone.read(index, read(text), now),
    });
    if (sensor.kind === "bthome") return [];
    if (sensor.kind === "plain") {
      const { topic, seenField } = sensor;
      if (seenField === undefined) return [route(topic, (text) => plainReading(text, sensor))];
      const handle: Route["handle"] = (text, now) => {
        const seenAtUnixMs = unixMsOf(jsonFields(text)?.[seenField]);
        if (seenAtUnixMs !== undefined) zone.read(index, plainReading(text, sensor), now, seenAtUnixMs - now.stepMs);
      };
      return [{ topic, handle }];
    }
    const component = `temperature:${sensor.channel}`;
    return [
      route(`${sensor.prefix}/events/rpc`, (text) => celsiusOf(parseNotification(text)?.components[component])),
      route(`${sensor.prefix}/status/${component}`, (text) => celsiusOf(jsonFields(text))),
    ];
  });
}

export function gatewayRoute(gateway: Gateway): Route {
  return {
    topic: `${gateway.address.prefix}/events/rpc`,
    handle: (text, now) => {
      const notification = parseNotification(text);
      if (notification) gateway.notified(notification, now);
    },
  };
}

export function windowRoutes(zone: Zone): Route[] {
  return zone.windows.map((window) => ({
    topic: window.config.topic,
    takesRetained: true,
    handle: (text, now, retained) => window.heard(text, retained, now.ms),
  }));
}

export function commandRoutes(zone: Zone, baseTopic: string, log: (line: string) => void): Route[] {
  return COMMAND_NAMES.map((name): Route => {
    const topic = `${baseTopic}/${zone.config.name}/set/${name}`;
    return {
      topic,
      handle: (text, now) => {
        const command = parseCommand(name, text, zone.config.settings.overrideDurationMs);
        if (command.kind === "refused") log(`${topic}: refused, ${command.why}`);
        zone.obey(command, now);
      },
    };
  });
}

/** `owner` is the topic of a zone, or the base topic for the boiler (TR4). */
export function resetRoute(owner: string, relays: readonly Relay[], log: (line: string) => void): Route {
  const topic = `${owner}/set/reset`;
  const handle: Route["handle"] = (text, now) => {
    if (text === "trip") for (const relay of relays) relay.trip.reset(now.ms);
    else log(`${topic}: refused, only a trip can be reset`);
  };
  return { topic, handle };
}

/** `P/status/switch:N` is left out on purpose: some firmware puts the wrong output there. */
export function relayRoutes(relay: Relay): Route[] {
  return [
    {
      topic: `${relay.address.prefix}/online`,
      takesRetained: true,
      handle: (text, _now, retained) => {
        if (text === "true" || text === "false") relay.heardOnline(text === "true", retained);
      },
    },
    {
      topic: `${relay.address.prefix}/events/rpc`,
      handle: (text, now) => {
        const notification = parseNotification(text);
        if (notification) relay.notified(notification, now);
      },
    },
  ];
}

export function replyRoute(source: string, relays: readonly Relay[], others: readonly Asker[]): Route {
  const askers = [...relays, ...others];
  return {
    topic: `${source}/rpc`,
    handle: (text, now) => {
      const reply = parseReply(text);
      const asker = reply && askers.find((candidate) => candidate.awaits(reply.id));
      if (!reply || !asker) return;
      asker.replied(reply.id, reply.result, now);
      if (!reply.result) return;
      for (const relay of relays) if (relay.address.prefix === asker.address.prefix) relay.heardFromDevice();
    },
  };
}
