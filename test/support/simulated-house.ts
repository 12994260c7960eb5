import { onTestFinished } from "vitest";
import { type BrokerConnection, withBrokerFromHere } from "../../harness/deploy/machine/broker.ts";
import { FIVE_ROOM_HOUSE } from "../../harness/house-config/five-rooms.ts";
import { parseHouseConfig } from "../../harness/house-config/house-file.ts";
import { installedHouse } from "../../harness/simulator/installed-house.ts";
import { Broker, type BrokerOptions, Clock, ShellyHT, ThermalModel } from "../../sim-devices/index.ts";

/** The house of `harness sim` on a loopback port, after each sensor's first report. The H&Ts are asleep. */
export async function simulatedHouse(
  options: BrokerOptions & { text?: string; factory?: boolean; rate?: number } = {},
) {
  const { text = FIVE_ROOM_HOUSE, factory, rate = 1, ...brokerOptions } = options;
  const config = parseHouseConfig(text);
  const broker = await Broker.start(brokerOptions);
  const house = installedHouse(config, { endpoint: broker, clock: Clock.startingAt(Date.now(), rate) }, { factory });
  onTestFinished(() => house.close().then(() => broker.close()));
  const { url } = await broker.listen({ owner: "harness" });
  await house.start();
  const thermal = new ThermalModel(house);
  await thermal.reportAll();
  for (const device of house.devices) if (device instanceof ShellyHT) await device.sleep();

  /** The method of each message that a client of the port has published. */
  const methods: string[] = [];
  broker.tap((event) => {
    if (event.kind === "publish" && event.owner === "harness") methods.push(JSON.parse(`${event.payload}`).method);
  });
  const connect = <T>(work: (connection: BrokerConnection) => Promise<T>): Promise<T> =>
    withBrokerFromHere({ url }, options.login, work);
  return { config, broker, house, thermal, url, methods, connect };
}
