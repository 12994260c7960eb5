/** Made-up recordings of the five-room house, with the lines and the bulk that the reference controller makes. */
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { FIVE_ROOM_HOUSE } from "../../harness/house-config/five-rooms.ts";
import { parseHouseConfig } from "../../harness/house-config/house-file.ts";
import { NO_COMMANDS, targetOf } from "../../harness/judge/target.ts";
import { type RelayRef, relaysOf } from "../../sim-devices/index.ts";

const MINUTE_MS = 60_000;
const FILE_BYTES = 4 * 2 ** 20;
const HOUSE = parseHouseConfig(FIVE_ROOM_HOUSE);

export function message(atMs: number, topic: string, payload: unknown, retained?: true): object {
  return {
    kind: "message",
    atMs,
    topic,
    payload: typeof payload === "string" ? payload : JSON.stringify(payload),
    retained,
  };
}

export function roomState(atMs: number, name: string, fields: object = {}, retained?: true): object {
  const state = { name, temperature: 19, target: 20, heating: false, relay: "off", reason: "satisfied", faults: [] };
  return message(atMs, `heating/${name}/state`, { ...state, mode: "auto", override: null, ...fields }, retained);
}

export function availability(atMs: number, payload: string, retained?: true): object {
  return message(atMs, "heating/availability", payload, retained);
}

export function header(atMs: number, fields: object = {}): object {
  return { kind: "header", version: 1, atMs, open: [], unsent: [], standing: [], ...fields };
}

export function linesOf(entries: readonly object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/**
 * Writes a recording in which every room's state changes at least every third minute. On each tenth day the watcher is away for six hours,
 * and on each fourth there is an incident of two hours. Returns its size in bytes.
 */
export function writeRecording(folder: string, fromMs: number, days: number): number {
  mkdirSync(folder, { recursive: true });
  const rooms = HOUSE.zones.map((zone) => ({ zone, celsius: 18, isOn: false, target: 18 }));
  let [file, fileBytes, bytes] = [0, FILE_BYTES, 0];
  let open: { id: string }[] = [];
  for (let minute = 0; minute < days * 1440; minute++) {
    const [atMs, day, ofDay] = [fromMs + minute * MINUTE_MS, Math.floor(minute / 1440), minute % 1440];
    if (day % 10 === 3 && ofDay >= 540 && ofDay < 900) continue;
    const entries: object[] = [];
    if (fileBytes >= FILE_BYTES) {
      [file, fileBytes] = [file + 1, 0];
      entries.push(header(atMs, { open }));
    }
    if (minute === 0 || (day % 10 === 3 && ofDay === 900)) {
      entries.push({ kind: "connected", atMs }, availability(atMs, "online", true));
    }
    if (day % 4 === 1 && ofDay === 300) {
      const text = "The sensor shelly:shellyhtg3-0003:0 in study has sent no usable reading for 2 h 30 min.";
      const incident = { id: `dead-sensor:${atMs}`, kind: "dead-sensor", subject: "shellyhtg3-0003", text, atMs };
      open = [incident];
      entries.push({ kind: "incident", atMs, incident, toSend: false });
    }
    if (ofDay === 420) entries.push(...open.splice(0).map(({ id }) => ({ kind: "resolved", atMs, id })));
    for (const [index, room] of rooms.entries()) {
      if (minute % 30 === 0) room.target = targetOf(room.zone, HOUSE.timezone, atMs, NO_COMMANDS);
      const outside = 2 + 4 * Math.sin(minute / 2000) - 3 * Math.cos((2 * Math.PI * ofDay) / 1440);
      room.celsius += (room.isOn ? 0.032 : 0) - (room.celsius - outside) * (0.0005 + index * 0.00005);
      const wasOn = room.isOn;
      room.isOn = room.celsius < room.target + (room.isOn ? 0.3 : -0.3);
      const { zone, celsius, target, isOn } = room;
      const fields = { temperature: Number(celsius.toFixed(2)), target, heating: isOn, relay: isOn ? "on" : "off" };
      entries.push(message(atMs + index, `sensors/${zone.name}`, { temperature: fields.temperature, humidity: 48 }));
      if (minute % 3 === 0 || isOn !== wasOn) entries.push(roomState(atMs + index, zone.name, fields));
    }
    for (const { zone, isOn } of rooms)
      entries.push(...relaysOf(zone).flatMap((relay) => poll(atMs + 10, minute, relay, isOn)));
    entries.push(
      ...poll(
        atMs + 10,
        minute,
        { shelly: "cellar/boiler", channel: 0 },
        rooms.some(({ isOn }) => isOn),
      ),
    );
    entries.push(...[15, 30, 45].map((second) => ({ kind: "beat", atMs: atMs + second * 1000 })));
    const text = linesOf(entries);
    appendFileSync(join(folder, `recording-${String(file).padStart(8, "0")}.jsonl`), text);
    [fileBytes, bytes] = [fileBytes + text.length, bytes + text.length];
  }
  return bytes;
}

function poll(atMs: number, id: number, relay: RelayRef, output: boolean): object[] {
  const src = "heating/reply/5f3a9c1e";
  const meter = { apower: output ? 2.1 : 0, voltage: 231.4, freq: 50, current: output ? 0.011 : 0, pf: 0.82 };
  const energy = { total: 1204.312, by_minute: [35.112, 35.087, 34.991], minute_ts: Math.floor(atMs / 1000) };
  const status = { id: relay.channel, source: "MQTT", output, ...meter, aenergy: energy, ret_aenergy: energy };
  const result = { ...status, temperature: { tC: 41.2, tF: 106.2 } };
  return [
    message(atMs, `${relay.shelly}/rpc`, { id, src, method: "Switch.GetStatus", params: { id: relay.channel } }),
    message(atMs, `${src}/rpc`, { id, src: relay.shelly, dst: src, result }),
  ];
}
