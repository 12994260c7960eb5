/**
 * A controller knows only its own config, so nothing but a deploy can clear what an earlier one left retained. Home
 * Assistant would otherwise show a room that is gone as a live thermostat.
 */
import { EnvironmentFault } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { plural } from "../text.ts";
import { withBroker } from "./machine/broker.ts";
import { type HouseJournal, houseOf, type Leftover, writeJournal } from "./machine/journal.ts";
import { requireHeld } from "./machine/lock.ts";
import { storedLogin } from "./machine/release-files.ts";
import type { LockedHouse } from "./switch.ts";

/** Returns all that a controller with this config leaves retained (I4, I5 and I7). */
function retainedBy({ broker, baseTopic, homeAssistant, zones }: HouseConfig): Leftover[] {
  const discovered = homeAssistant.discovery ? zones : [];
  const idOf = (name: string): string => `${baseTopic}_${name}`.replace(/[^\w-]/gu, "_");
  return [
    ...discovered.map(({ name }) => `${homeAssistant.prefix}/climate/${idOf(name)}/config`),
    ...zones.map(({ name }) => `${baseTopic}/${name}/state`),
    `${baseTopic}/availability`,
  ].map((topic) => ({ broker: broker.url, topic }));
}

/** Returns what is to be cleared once the controller with the config `gone` has given way to the one with `staying`. */
export function leftoversAfter(
  earlier: readonly Leftover[] | undefined,
  gone: HouseConfig | undefined,
  staying: HouseConfig | undefined,
): Leftover[] {
  const keyOf = ({ broker, topic }: Leftover): string => `${broker} ${topic}`;
  const all = [...(earlier ?? []), ...(gone ? retainedBy(gone) : [])];
  const leftovers = new Map(all.map((each) => [keyOf(each), each]));
  for (const each of staying ? retainedBy(staying) : []) leftovers.delete(keyOf(each));
  return [...leftovers.values()];
}

/**
 * Clears the leftovers on the running release's broker, and returns the journal without them. A failure is only a
 * warning: they stay in the journal for the next deploy.
 */
export async function clearLeftovers(
  { machine, lock, progress, secrets }: LockedHouse,
  journal: HouseJournal,
): Promise<HouseJournal> {
  const { current, leftovers = [] } = journal;
  if (current === undefined) return journal;
  const house = houseOf(current);
  const here = leftovers.filter(({ broker }) => broker === house.config.broker.url);
  if (here.length === 0) return journal;
  const topics = plural(here.length, "retained topic");
  try {
    const login = await storedLogin(machine, current);
    secrets.add(login?.password);
    await withBroker(machine, house, login, async (broker) => {
      for (const { topic } of here) await broker.publish(topic, "", { retain: true });
    });
    const after = { ...journal, leftovers: leftovers.filter((each) => !here.includes(each)) };
    await requireHeld(machine, lock);
    await writeJournal(lock, after);
    progress.line(`✓ Cleared ${topics} that this house config no longer uses.`);
    return after;
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    progress.line(`! ${topics} of an earlier house config may remain until the next deploy. ${error.message}`);
    return journal;
  }
}
