/** The situations that the reference passes through in a run, by which a scenario's worth to the corpus is measured. */
import { REASON_CLAUSES } from "../../harness/judge/model/call.ts";
import { houseOf } from "../../harness/scenario/format.ts";
import { sensorKey } from "../../sim-devices/index.ts";

/** A state that lasts this long is the only one that the spec model allows at its end. */
const SETTLED_MS = 2000;
const FAULT_CLAUSES = {
  sensor_stale: "B5",
  sensor_implausible: "B2",
  over_temperature: "E6",
  frost: "E7",
  relay_offline: "A4",
  relay_unresponsive: "A5",
};
const SETTING_OF_REASON = {
  min_on: "min_on",
  min_off: "min_off",
  max_on: "max_on",
  fallback: "fallback_duty",
  frost: "frost_temperature",
  over_temperature: "max_temperature",
};
/** Faults that look alike to the controller. */
const FAULT_KINDS = {
  "loses-power": "will",
  "loses-network": "will",
  reboots: "reboot",
  "reboots-unnoticed": "reboot",
  "loses-switching": "lost orders",
  "loses-power-unnoticed": "silence",
  "goes-silent": "silence",
  "loses-replies": "lost replies",
  "answers-with-errors": "errors",
  "refuses-switching": "errors",
};

/**
 * Each rule in force, each pair of them, each two or three in a row, and each rule with each kind of event. A rule's
 * name begins with its clause. There is one set for each zone, and then one for the boiler.
 */
export function situationsIn(scenario, trace) {
  const house = houseOf(scenario);
  const zeroMs = trace.find(({ payload, from }) => from === "controller" && payload === "online").atMs;
  const events = [...scenario.events, { at: scenario.seconds, do: "restart", signal: "SIGTERM" }].map((event) => ({
    ...event,
    atMs: zeroMs + event.at * 1000,
  }));
  const reportsOf = house.zones.map(({ name }) =>
    trace
      .filter(({ topic }) => topic === `${house.baseTopic}/${name}/state`)
      .map(({ atMs, payload }) => ({ atMs, ...JSON.parse(payload) })),
  );
  const follow = (rulesAt, moments, kindOf) => {
    const situations = new Set();
    let [before, sinceMs] = [[], 0];
    const settled = [];
    for (const atMs of [...moments, trace.at(-1).atMs].sort((a, b) => a - b)) {
      const rules = rulesAt(atMs);
      if (String(rules) === String(before)) continue;
      const during = events.filter((event) => event.atMs > sinceMs + SETTLED_MS / 2 && event.atMs <= atMs + 50);
      for (const rule of atMs - sinceMs < SETTLED_MS ? [] : before) {
        situations.add(rule);
        for (const other of before) if (rule < other) situations.add(`${rule} + ${other}`);
        for (const kind of during.flatMap(kindOf)) situations.add(`${rule} + ${kind}`);
        if (rule !== before[0] || rule === settled.at(-1)) continue;
        settled.push(rule);
        for (const length of [2, 3]) situations.add(settled.slice(-length).join(" > "));
      }
      [before, sinceMs] = [rules, atMs];
    }
    return situations;
  };

  const ofZones = house.zones.map((zone, index) => {
    const reports = reportsOf[index];
    const moments = reports.map(({ atMs }) => atMs);
    const followed = follow(
      (atMs) => rulesOf(lastAt(reports, atMs)),
      moments,
      (event) => zoneEventKind(event, zone, house),
    );
    return new Set([
      ...followed,
      ...settingsAtWork(reports, scenario, index),
      ...readingsInARow(zone, reports, events),
      ...troubles(zone, reports, events, house),
    ]);
  });
  if (!house.boiler) return ofZones;
  const { shelly, channel } = house.boiler.relay;
  const orders = trace.filter(
    ({ topic, payload }) => topic === `${shelly}/rpc` && payload.includes(`"id":${channel},"on"`),
  );
  const rulesAt = (atMs) =>
    boilerRules(
      lastAt(orders, atMs),
      reportsOf.flatMap((reports) => lastAt(reports, atMs) ?? []),
    );
  const moments = [...orders, ...reportsOf.flat()].map(({ atMs }) => atMs);
  const connections = trace.filter(({ kind }) => kind === "connected");
  const found = connections.map(({ atMs }, index) => {
    const isRestart =
      index === 0 ||
      trace.some((event) => event.kind === "started" && event.atMs > connections[index - 1].atMs && event.atMs <= atMs);
    const before = isRestart ? "a start" : rulesAt(atMs - 300)[0];
    const wasOn = lastAt(orders, atMs - 300)?.payload.includes('"on":true') === true;
    return [
      `H7 ${before}, then ${rulesAt(atMs + SETTLED_MS)[0]}`,
      `H7 ${isRestart} ${wasOn}, then ${rulesAt(atMs + SETTLED_MS)[0]}`,
    ];
  });
  const ofBoiler = follow(rulesAt, moments, (event) => boilerEventKind(event, house));
  return [...ofZones, new Set([...ofBoiler, ...found.flat()])];
}

function lastAt(items, atMs) {
  return items.findLast((item) => item.atMs <= atMs + 1);
}

/** The one that decides comes first. */
function rulesOf(report) {
  if (!report) return [];
  const { reason, heating, faults, mode, override } = report;
  return [
    `${REASON_CLAUSES[reason]} ${reason} ${heating}`,
    ...faults.filter((fault) => FAULT_CLAUSES[fault]).map((fault) => `${FAULT_CLAUSES[fault]} fault`),
    ...(override ? ["D4 override"] : []),
    ...(mode === "auto" ? [] : [`D6 ${mode}`]),
  ];
}

function boilerRules(order, reports) {
  const isOn = order?.payload.includes('"on":true') === true;
  const calling = reports.filter(({ heating }) => heating);
  const held = reports.filter(({ heating, relay }) => !heating && relay === "on");
  const whileOn = calling.length > 0 ? `H2 serving ${Math.min(2, calling.length)}` : "H5 kept on";
  const whileOff = calling.length > 0 ? "H1 waiting" : "H1 idle";
  return [
    held.length > 0 && !isOn ? `H3 holding, ${whileOff.slice(3)}` : isOn ? whileOn : whileOff,
    ...new Set(held.map(({ reason }) => `H3 held under ${reason}`)),
    ...(calling.some(({ relay }) => relay !== "on") ? ["H4 valve lost"] : []),
    ...(held.length > 1 ? ["H3 several held"] : []),
  ];
}

/** Where the setting behind a rule comes from, and which changes of the clock move a target. */
function settingsAtWork(reports, { house, clock }, index) {
  const sources = reports.flatMap(({ reason }) => {
    const key = SETTING_OF_REASON[reason];
    const places = [key in house.zones[index] && "the zone", key in (house.defaults ?? {}) && "defaults"];
    return key ? [`F7 ${key} from ${places.filter(Boolean).join(" over ")}`] : [];
  });
  const isScheduled = (report) => report && !report.override && report.mode === "auto";
  const changes = reports.flatMap((report, at) => {
    const previous = reports[at - 1];
    if (!isScheduled(report) || !isScheduled(previous) || report.target === previous.target) return [];
    return [`D2 change on ${clock.slice(0, 13)}`, `D2 change in ${house.timezone}`, `D2 change + ${previous.reason}`];
  });
  const slots = (reports.some(isScheduled) && house.zones[index].schedule) || [];
  const lastSlot = slots
    .slice(-1)
    .map(({ days = [], from, to }) => `D3 ${clock.slice(0, 13)}, ${days.length} days, overnight ${to <= from}`);
  return [...sources, ...changes, ...lastSlot];
}

/** Each two and three kinds of reading in a row, for a zone with one sensor. */
function readingsInARow({ sensors, maxJump }, reports, events) {
  const readings = events.filter(({ sensor }) => sensors.length === 1 && sensor === sensorKey(sensors[0]));
  const kinds = readings.map(({ value, atMs }) => {
    const [before, after] = [-30, 120].map((offsetMs) => lastAt(reports, atMs + offsetMs)?.temperature ?? null);
    if (typeof value !== "number") return "B1 no number";
    if (value > 50 || value < -30) return "B2 implausible";
    if (before === null) return "B5 first";
    if (Math.abs(value - before) > maxJump + 0.001) return after === before ? "B3 ignored" : "B3 accepted";
    return value === before ? "B5 same" : "B4 other";
  });
  return kinds.flatMap((_, index) => [2, 3].map((length) => kinds.slice(index, index + length).join(" then ")));
}

/** Each fault of a relay's device, with what else decides how it shows. Also how a shared probe is polled. */
function troubles(zone, reports, events, { zones }) {
  const polls = ({ pollIntervalMs }) => (pollIntervalMs < 2000 ? "quick polls" : "slow polls");
  const { shelly, channel } = zone.relay;
  const ofFaults = events.flatMap(({ device, fault, atMs, for: seconds }) => {
    if (device !== shelly || (seconds < 4 && !fault.startsWith("reboots"))) return [];
    const isNear = (event) => event.atMs >= atMs && event.atMs < atMs + 1000;
    const hasWill = events.some(
      (event) => event.topic === `${shelly}/online` && event.payload === "false" && isNear(event),
    );
    const calls = [-50, 2500].map((offsetMs) => lastAt(reports, atMs + offsetMs)?.heating).join(" to ");
    const name = hasWill ? `A4 ${fault} with a will` : `A5 ${fault}`;
    const meetsRenewal = calls === "true to true" && seconds * 1000 > zone.relayTimerMs / 2;
    return [
      name,
      `${name}, ${polls(zone)}`,
      `${name}, ${calls}`,
      `${name}, ${polls(zone)}, ${calls}, ${channel > 0}`,
      ...(meetsRenewal ? [`E2 ${fault} at a renewal, ${polls(zone)}, ${zone.relayTimerMs > 12_500}`] : []),
    ];
  });
  const keys = zone.sensors.filter(({ poll }) => poll).map(sensorKey);
  const sharing = zones.filter(({ sensors }) =>
    sensors.some((sensor) => sensor.poll && keys.includes(sensorKey(sensor))),
  );
  return [...ofFaults, ...(sharing.length > 1 ? [`B7 shared, ${sharing.map(polls).join(" before ")}`] : [])];
}

function zoneEventKind(event, zone, house) {
  if (event.do === "fault") return event.device === zone.relay.shelly ? (FAULT_KINDS[event.fault] ?? []) : [];
  if (event.do === "switch") return event.zone === zone.name ? `switch ${event.on}` : [];
  if (event.do === "read") {
    if (!zone.sensors.some((sensor) => sensorKey(sensor) === event.sensor)) return [];
    if (typeof event.value !== "number") return "no reading";
    if (event.value > 50 || event.value < -30) return "implausible reading";
    return event.value < zone.target ? "cold reading" : "warm reading";
  }
  if (event.do !== "publish") return event.signal ?? event.do;
  const [, command] = event.topic.split(`${house.baseTopic}/${zone.name}/set/`);
  if (command === "mode") return /^(off|away|auto)$/.test(event.payload) ? `mode ${event.payload}` : "bad mode";
  if (command) return event.payload === "clear" ? "clear" : "override";
  if (event.topic === `${zone.relay.shelly}/online`) return "will";
  return zone.windows.some(({ topic }) => topic === event.topic) ? "window" : [];
}

function boilerEventKind(event, { boiler, zones }) {
  if (event.do === "switch") return `${event.zone ? "valve" : "boiler"} switched ${event.on}`;
  if (event.do === "read" || event.do === "publish") return [];
  if (event.do !== "fault") return event.signal ?? event.do;
  const kind = FAULT_KINDS[event.fault];
  const isValve = zones.some(({ relay }) => relay.shelly === event.device);
  const hit = [event.device === boiler.relay.shelly && "boiler", isValve && "valve"].filter(Boolean);
  return kind && hit.length > 0 ? `${kind} of the ${hit.join(" and the ")}` : [];
}
