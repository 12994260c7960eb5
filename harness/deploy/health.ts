import { setTimeout as sleep } from "node:timers/promises";
import type { Login } from "../../sim-devices/index.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { BrokerFault, withBroker } from "./machine/broker.ts";
import { houseOf, type Release } from "./machine/journal.ts";
import type { Machine } from "./machine/machine.ts";
import { findService, type Service } from "./machine/services.ts";
import { askStatus, type StatusAnswer } from "./machine/status.ts";

const POLL_MS = 1000;
/** A controller has to stay healthy for this share of its time-out, so that one good moment does not count. */
const STEADY_SHARE = 1 / 6;

export const INTERRUPTED = "The deploy was interrupted.";

export interface HealthSignals {
  readonly controller: Service | undefined;
  readonly answer: StatusAnswer;
  readonly availability: string | undefined;
}

function hasCrashed(controller: Service | undefined): boolean {
  return !controller?.running || controller.restarts > 0;
}

/** Returns what is wrong with a newly started controller, if anything. One dead device, a trip or a hot floor does not count. */
export function healthProblem(
  { controller, answer, availability }: HealthSignals,
  config: HouseConfig,
): string | undefined {
  if (hasCrashed(controller)) return controller?.outOfMemory ? "It ran out of memory." : "It crashed.";
  if ("problem" in answer) return answer.problem;
  const { zones } = answer.status;
  const names = (rooms: readonly { name: string }[]): string => rooms.map(({ name }) => name).join();
  if (names(zones) !== names(config.zones)) return "Its status does not list the rooms of the house config.";
  if (zones.some(({ faults }) => faults.includes("broker_disconnected"))) return "It is not connected to the broker.";
  if (availability !== "online") return `${config.baseTopic}/availability does not say online.`;
  const relays = zones.flatMap((zone) => [zone, ...(zone.relays ?? [])]);
  if (!relays.some(({ relay }) => relay === "on" || relay === "off")) return "It knows the state of no relay.";
  return undefined;
}

/** Waits until the release has been steadily healthy. Returns the reason if it does not get there. */
export async function awaitHealth(
  machine: Machine,
  release: Release,
  login: Login | undefined,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const house = houseOf(release);
  const deadlineMs = performance.now() + release.healthSeconds * 1000;
  const isLate = (): boolean => performance.now() > deadlineMs;

  const watch = (): Promise<string | undefined> =>
    withBroker(machine, house, login, async (broker) => {
      let availability: string | undefined;
      await broker.subscribe([`${house.config.baseTopic}/availability`], (_, payload) => {
        availability = payload;
      });
      for (let wellSinceMs: number | undefined; !signal?.aborted; await sleep(POLL_MS)) {
        const answer = await askStatus(machine.docker, release, [login?.password]);
        const controller = await findService(machine.docker, "controller");
        if (!broker.connected()) throw new BrokerFault("the connection was closed");
        const problem = healthProblem({ controller, answer, availability }, house.config);
        if (hasCrashed(controller)) return problem;
        if (problem && isLate()) return `It was not healthy within ${release.healthSeconds} s. ${problem}`;
        wellSinceMs = problem ? undefined : (wellSinceMs ?? performance.now());
        if (wellSinceMs && performance.now() - wellSinceMs >= release.healthSeconds * 1000 * STEADY_SHARE)
          return undefined;
      }
      return INTERRUPTED;
    });

  for (; ; await sleep(POLL_MS)) {
    try {
      return await watch();
    } catch (error) {
      if (!(error instanceof BrokerFault)) throw error;
      if (isLate() || signal?.aborted) return `Its health could not be seen without the broker: ${error.message}`;
    }
  }
}
