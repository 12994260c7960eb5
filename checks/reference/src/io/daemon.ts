import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../config/config.ts";
import { House, type Outlets } from "../core/house.ts";
import { connectBroker } from "./broker.ts";
import { createClock } from "./clock.ts";
import { lockStateDir } from "./socket.ts";
import { Store } from "./store.ts";

/** Messages are acted on at once, so the tick only serves deadlines. It is shorter on a clock that runs fast. */
const TICK_MS = { usual: 250, fast: 100 };
const REACTION_MS = 1000;
/** How long a stop waits for relays to confirm, on top of the overrun. */
const STOP_PATIENCE_MS = 2500;
const GOODBYE_PATIENCE_MS = 1000;

/** Joins the house to the clock, the broker and the disk, and runs until a signal has stopped it. */
export async function runDaemon(config: Config, env: NodeJS.ProcessEnv): Promise<void> {
  const { now, rate } = createClock(env.HEATING_CLOCK);
  const tickMs = rate > 1 ? TICK_MS.fast : TICK_MS.usual;
  const log = (line: string): void => console.log(`${new Date().toISOString()} ${line}`);
  // Whoever reads the log may be stopped by the same signal, and the overrun must still be seen through.
  process.stdout.on("error", () => undefined);
  const signalled = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));

  const lock = await lockStateDir(config.stateDir);
  const store = new Store(config.stateDir, log);
  const outlets: Outlets = {
    publish: (topic, payload, retain) => broker.publish(topic, payload, retain),
    log,
    firstRequestId: 1e6 + Math.floor(Math.random() * 1e9),
  };
  const house = new House(config, { state: store.load(), toleranceMs: REACTION_MS * rate }, outlets, now());
  const broker = connectBroker(config, env, {
    subscriptions: house.subscriptions,
    onSubscribed: () => house.connected(now()),
    onLost: () => house.disconnected(),
    onMessage: (topic, payload, retained) => house.receive(topic, payload, retained, now()),
    log,
  });
  lock.serve(() => {
    const moment = now();
    house.step(moment);
    return JSON.stringify(house.status(moment), null, 2);
  });
  const ticker = setInterval(() => {
    const moment = now();
    house.step(moment);
    store.offer(house.stateFile(moment));
  }, tickMs);

  log(`stopping on ${await signalled}`);
  house.stop(now());
  const giveUpAtRealMs = now().realMs + (config.boiler?.overrunMs ?? 0) / rate + STOP_PATIENCE_MS;
  while (!house.isReleased && now().realMs < giveUpAtRealMs) await sleep(TICK_MS.fast);
  if (!house.isReleased) log("not every relay has confirmed off; their timers will end the heating");
  clearInterval(ticker);
  house.disconnected();
  await Promise.race([Promise.all([store.flush(house.stateFile(now())), broker.close()]), sleep(GOODBYE_PATIENCE_MS)]);
  lock.release();
}
