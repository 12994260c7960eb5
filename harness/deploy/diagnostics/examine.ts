import type { Login } from "../../../sim-devices/index.ts";
import { EnvironmentFault } from "../../errors.ts";
import { type HouseFile, loadHouse } from "../../house-config/house-file.ts";
import { type HouseSettings, loginOf } from "../../house-config/settings.ts";
import type { Say } from "../../sandbox/engine/engine.ts";
import { ensureToolchain } from "../../sandbox/image/toolchain.ts";
import { type BrokerConnection, BrokerFault, withBroker } from "../machine/broker.ts";
import { connectHouse, findMachine, type Machine } from "../machine/machine.ts";
import { REPLY_MS } from "./calls.ts";
import type { HouseProbe } from "./house-probe.ts";
import { probesOf } from "./probes.ts";
import { relaysInUse, type Survey, survey } from "./survey.ts";

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /certificate/i,
    "The broker's certificate must be current, name the host of broker.url, and lead to broker.ca_file.",
  ],
  [/authori[sz]ed|password/i, "Set the login in the variables that house.usernameEnv and house.passwordEnv name."],
];

interface Diagnosis {
  readonly probes: HouseProbe[];
  /** Why no controller could work here. Any other failed probe is a warning. */
  readonly obstacle?: string;
  readonly availability?: string | undefined;
}

interface ExamineOptions {
  /** The longest wait for devices that are silent. */
  readonly listenMs?: number;
  readonly signal?: AbortSignal;
  /** May mend what the probes found. If it returns true, the devices are asked again. */
  readonly mend?: (broker: BrokerConnection, probes: readonly HouseProbe[], brokerUrl: string) => Promise<boolean>;
}

/**
 * Probes the house machine, the broker and the devices for `doctor --house`, and switches nothing. It builds the
 * toolchain image on a machine that lacks it.
 */
export async function examineHouse(
  settings: HouseSettings,
  env: NodeJS.ProcessEnv,
  say: Say,
  options: ExamineOptions = {},
): Promise<HouseProbe[]> {
  const [house, login] = [loadHouse(settings), loginOf(settings, env)];
  const probe = "house machine";
  try {
    const engine = await connectHouse(settings, say);
    try {
      const { docker } = engine;
      const machine = (await findMachine(engine)) ?? { docker, tools: (await ensureToolchain(engine, say)).id };
      const { probes } = await probeBrokerAndDevices(machine, house, login, options);
      return [{ probe, ok: true, detail: `Its engine answers at ${engine.host}.` }, ...probes];
    } finally {
      engine.close();
    }
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    return [{ probe, ok: false, detail: error.message }];
  }
}

export async function probeBrokerAndDevices(
  machine: Machine,
  house: HouseFile,
  login: Login | undefined,
  { listenMs = REPLY_MS, signal, mend }: ExamineOptions = {},
): Promise<Diagnosis> {
  const { config } = house;
  const probe = "house broker";
  try {
    const said = await withBroker(machine, house, login, async (broker) => {
      const ask = (): Promise<Survey> => survey(broker, config, listenMs, signal);
      const first = await ask();
      return (await mend?.(broker, probesOf(config, first), config.broker.url)) ? ask() : first;
    });
    const anyRelay = relaysInUse(config).some(({ relay }) => said.replyTo("Switch.GetStatus", relay)?.result);
    return {
      probes: [
        { probe, ok: true, detail: `The house machine reaches ${config.broker.url}.` },
        ...probesOf(config, said),
      ],
      obstacle: anyRelay ? undefined : "None of the house's relays answers.",
      availability: said.heard.last(`${config.baseTopic}/availability`),
    };
  } catch (error) {
    if (!(error instanceof BrokerFault)) throw error;
    const advice = brokerAdvice(error) ?? "Check broker.url, as the house machine sees it.";
    return {
      probes: [{ probe, ok: false, detail: `${error.message}. ${advice}` }],
      obstacle: "The broker cannot be used.",
    };
  }
}

/** Names the fix for a refused certificate or login. */
export function brokerAdvice({ message }: BrokerFault): string | undefined {
  return ADVICE.find(([symptom]) => symptom.test(message))?.[1];
}
