import type { Usage } from "../command.ts";

export const SIM: Usage = {
  name: "sim",
  summary: "serve a broker and a simulated house on loopback, to try any controller by hand",
  arguments: { "[config]": "a controller's config, whose devices are simulated (default: a five-room house)" },
  flags: {
    "--port <n>": "0 for any free one (default: the config's if its broker is on loopback, else 1883)",
    "--save <file>": "write the config, pointed at the simulation, for your controller",
    "--rate <n>": "run the clock up to 300 times as fast (default: HEATING_CLOCK, else real time)",
    "--seed <n>": "pick the weather, and how the rooms differ (default: 1)",
    "--factory": "leave the devices as they come out of the box: unnamed, and with unsafe settings",
    "--traffic": "print every MQTT message too",
  },
  examples: ["harness sim --save config.yaml", "harness sim my-house.yaml --rate 60 --traffic"],
  load: () => import("../commands/sim.ts"),
};
