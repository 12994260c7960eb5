import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parse } from "yaml";
import { z } from "zod";
import { Broker, Clock, MAX_RATE, ThermalModel } from "../../../sim-devices/index.ts";
import { codeOf, messageOf, UsageError } from "../../errors.ts";
import type { FeatureDeclaration } from "../../features/declaration.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { type HouseFile, houseFileOf, readHouseFile } from "../../house-config/house-file.ts";
import type { HouseConfig } from "../../house-config/resolve.ts";
import { readsAs } from "../../house-config/write.ts";
import { localTime } from "../../judge/format.ts";
import { installedHouse } from "../../simulator/installed-house.ts";
import { narrate } from "../../simulator/narrator.ts";
import { BadLine, Prompt } from "../../simulator/prompt.ts";
import { type Simulation, withBrokerUrl } from "../../simulator/simulation.ts";
import { oneLine } from "../../text.ts";
import { readUserFile } from "../../yaml-file.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { simHelp, simJson, simText } from "../views/sim.ts";

interface Input {
  readonly config?: string;
  readonly port?: string;
  readonly save?: string;
  readonly rate?: string;
  readonly seed?: string;
  readonly factory?: boolean;
  readonly traffic?: boolean;
}

const MQTT_PORT = 1883;
const CLIENT = "client";
/** Long enough for a controller to make all its subscriptions. */
const SUBSCRIBED_MS = 300;

export async function run(context: Context, input: Input): Promise<CliResult> {
  return simulate(context, input, (await context.config()).house.ownFeatures);
}

/** Serves the house until `quit` or an interruption. It needs no project, so the agents' kit can run it too. */
export async function simulate(
  context: Pick<Context, "say" | "signal" | "onClose">,
  input: Input,
  ownFeatures: readonly FeatureDeclaration[] | undefined,
): Promise<CliResult> {
  const { say, signal } = context;
  const file =
    input.config === undefined
      ? houseFileOf(FIVE_ROOM_HOUSE, "the bundled house")
      : readHouseFile(input.config, ownFeatures);
  const { config } = file;
  const clock = clockFor(numberFlag("--rate", input.rate, within(z.number(), 1, MAX_RATE)));
  const seed = numberFlag("--seed", input.seed, within(z.int(), 0, 2 ** 31)) ?? 1;
  const wantedPort = numberFlag("--port", input.port, within(z.int(), 0, 65_535)) ?? localPort(config) ?? MQTT_PORT;

  const broker = await Broker.start();
  context.onClose(() => broker.close());
  const { url, port } = await broker.listen({ owner: CLIENT, port: wantedPort }).catch((error: unknown) => {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    throw new UsageError(`Port ${wantedPort} is in use. Pick another with --port, or any free one with --port 0.`);
  });
  if (input.save !== undefined) save(input.save, withBrokerUrl(file, url));

  const house = installedHouse(config, { endpoint: broker, clock }, { factory: input.factory });
  const thermal = new ThermalModel(house, { seed });
  const simulation = { broker, house, thermal };
  context.onClose(() => house.close());
  context.onClose(() => thermal.stop());
  await house.start();
  await thermal.start();
  await Promise.all(house.inputs.map((input) => input.play()));

  let serving = true;
  const tell = (line: string): void => {
    if (serving) say(`${localTime(clock.now(), config.timezone, "ccc HH:mm:ss")}  ${oneLine(line, 600)}`);
  };
  narrate(simulation, tell, { traffic: input.traffic === true });
  reportOnSubscribe(simulation, tell);

  say(`A simulated house is at ${url}\n${simText(simJson(simulation, url))}`);
  say(configAdvice(input, url, localPort(config) === port, file));
  if (!clock.isReal) say(`Give it this clock: HEATING_CLOCK=${clock.format()}`);
  say("Type help, status or quit.");

  const interrupted: Promise<unknown> = signal.aborted ? Promise.resolve() : once(signal, "abort");
  // The end of the input does not end the simulation, because a process in the background has no input.
  await Promise.race([
    interrupted,
    readCommands(simulation, url, say).then((quit) => (quit ? undefined : interrupted)),
  ]);
  serving = false;
  const json = simJson(simulation, url);
  return { exitCode: signal.aborted ? EXIT.interrupted : EXIT.yes, json, text: simText(json) };
}

/** Carries out typed lines. Returns true after `quit`, and false when the input ends. */
async function readCommands(simulation: Simulation, url: string, say: (text: string) => void): Promise<boolean> {
  const prompt = new Prompt(simulation);
  for await (const typed of createInterface({ input: process.stdin, terminal: false })) {
    const line = typed.trim();
    if (line === "quit") return true;
    if (line === "help") say(simHelp(prompt));
    else if (line === "status") say(simText(simJson(simulation, url)));
    else if (line !== "") {
      await prompt.run(line).catch((error: unknown) => {
        if (!(error instanceof BadLine)) throw error;
        say(`✗ ${error.message}`);
      });
    }
  }
  return false;
}

/** Makes every sensor, window and input report after a client subscribes. A new controller could otherwise wait two hours for an H&T. */
function reportOnSubscribe({ broker, house, thermal }: Simulation, tell: (line: string) => void): void {
  let timeout: NodeJS.Timeout | undefined;
  broker.tap(({ kind, owner }) => {
    if (kind !== "subscribe" || owner !== CLIENT) return;
    clearTimeout(timeout);
    timeout = setTimeout(() => {
      tell("a client has subscribed, so every sensor reports");
      void thermal.reportAll();
      for (const each of new Set([...house.rooms.flatMap(({ windows }) => windows), ...house.inputs]))
        void each.repeats();
    }, SUBSCRIBED_MS).unref();
  });
}

function clockFor(rate: number | undefined): Clock {
  if (rate !== undefined) return Clock.startingAt(Date.now(), rate);
  try {
    return Clock.parse(process.env.HEATING_CLOCK);
  } catch (error) {
    throw new UsageError(`${messageOf(error)} Correct or unset HEATING_CLOCK.`);
  }
}

/** The port of the config's broker, if the simulation could take that broker's place. */
function localPort({ broker }: HouseConfig): number | undefined {
  const { protocol, hostname, port } = new URL(broker.url);
  return protocol === "mqtt:" && ["127.0.0.1", "localhost"].includes(hostname) ? Number(port || MQTT_PORT) : undefined;
}

function configAdvice(input: Input, url: string, pointsHere: boolean, { text, specConfig }: HouseFile): string {
  if (input.save !== undefined) return `Start your controller with ${input.save}`;
  if (input.config === undefined) {
    return `For a config, run \`harness house discover --broker ${url}\`, or run this with --save config.yaml`;
  }
  if (!pointsHere) {
    return `! A controller started with ${input.config} would use ${specConfig.broker.url}, and switch what is there. For a copy that points here, run this with --save FILE`;
  }
  if (readsAs(text, specConfig)) return `Start your controller with ${input.config}`;
  return `! A controller may refuse or misread ${input.config} as it is typed. For a copy in the spec's form, run this with --save FILE`;
}

/** Writes a new file. One that exists is left as it is, and is accepted if it has the same values. */
function save(path: string, yaml: string): void {
  try {
    writeFileSync(path, yaml, { flag: "wx" });
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw new UsageError(`--save: cannot write ${path}: ${messageOf(error)}.`);
    if (readsAs(readUserFile(path).toString(), parse(yaml))) return;
    throw new UsageError(`--save: ${path} exists and differs. Remove it, or name another file.`);
  }
}

function within(schema: z.ZodNumber, min: number, max: number): z.ZodNumber {
  return schema.min(min, `must be at least ${min}`).max(max, `must be at most ${max}`);
}
