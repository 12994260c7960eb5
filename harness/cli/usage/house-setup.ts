import type { Usage } from "../command.ts";

export const LOCAL_BROKER = "mqtt://127.0.0.1:1883";

const BROKER_FLAGS = {
  "--broker <url>": `as the house machine sees it (default: the house config's, else ${LOCAL_BROKER})`,
  "--ca-file <file>": "the certificates to trust for mqtts",
};

const DISCOVER: Usage = {
  name: "discover",
  summary: "listen to the broker, and draft a house config from the devices there; it switches nothing",
  flags: {
    ...BROKER_FLAGS,
    "--out <file>": "a file that does not exist yet (default: house.yaml)",
    "--listen <duration>": "how long, such as 2m to go round and wake each sensor (default: 10s)",
  },
  examples: ["harness house discover", "harness house discover --broker mqtt://192.168.1.10 --out draft.yaml"],
  load: () => import("../commands/house-discover.ts"),
};

const IDENTIFY: Usage = {
  name: "identify",
  summary: "click one relay for a few seconds, to find out which it is; never a boiler's",
  arguments: { "<device>": "its MQTT prefix, as in `shelly:`", "[channel]": "needed if it has more than one" },
  flags: {
    ...BROKER_FLAGS,
    "--for <duration>": "from 1s to 30s (default: 3s)",
    "--yes": "click without being asked",
  },
  examples: ["harness house identify shellypro4pm-0001 2"],
  load: () => import("../commands/house-identify.ts"),
};

const CHECK: Usage = {
  name: "check",
  summary: "validate a house config, with no broker or engine",
  arguments: { "[file]": "default: house.config in harness.yaml, else house.yaml" },
  examples: ["harness house check", "harness house check draft.yaml"],
  load: () => import("../commands/house-check.ts"),
};

export const HOUSE_SETUP: readonly Usage[] = [DISCOVER, IDENTIFY, CHECK];
