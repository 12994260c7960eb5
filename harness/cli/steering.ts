/** What `house set`, `house away`, `house home` and `house reset` share. */
import { type BrokerConnection, BrokerFault, withBroker } from "../deploy/machine/broker.ts";
import { houseOf, type Release } from "../deploy/machine/journal.ts";
import { type Machine, machineInfo } from "../deploy/machine/machine.ts";
import type { RoomPlan } from "../deploy/override.ts";
import { brokerTrouble, type SteeredRoom, steerRooms } from "../deploy/steer.ts";
import { loginFor } from "../deploy/switch.ts";
import { EnvironmentFault } from "../errors.ts";
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import type { Context } from "./context.ts";
import { deployed, requireController } from "./deployed-house.ts";

interface SteerableHouse {
  readonly machine: Machine;
  readonly release: Release;
  /** The config that runs, which the file on this computer may no longer be. */
  readonly config: HouseConfig;
  /** The time on the house machine, whose clock ends an override. */
  now(): number;
  steer(zones: readonly ZoneConfig[], plan: RoomPlan): Promise<SteeredRoom[]>;
  /** Connects with the deployed login, if the controller runs. */
  connect<T>(work: (broker: BrokerConnection) => Promise<T>): Promise<T>;
}

export async function steerableHouse(context: Context): Promise<SteerableHouse> {
  const { machine, release } = await deployed(context);
  const house = houseOf(release);
  const { config } = house;
  const aheadMs = (await machineInfo(machine.docker)).nowMs - Date.now();
  const now = (): number => Date.now() + aheadMs;

  async function connect<T>(work: (broker: BrokerConnection) => Promise<T>): Promise<T> {
    await requireController(machine);
    const login = await loginFor({ machine, secrets: context.secrets }, release);
    let wasConnected = false;
    try {
      return await withBroker(machine, house, login, (broker) => {
        wasConnected = true;
        return work(broker);
      });
    } catch (error) {
      if (!(error instanceof BrokerFault)) throw error;
      throw new EnvironmentFault(brokerTrouble(error, wasConnected), { cause: error });
    }
  }
  const steer: SteerableHouse["steer"] = (zones, plan) =>
    connect((broker) => steerRooms(broker, { config, zones, plan, now }));
  return { machine, release, config, now, steer, connect };
}
