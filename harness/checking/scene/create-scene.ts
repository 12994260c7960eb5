import { posix } from "node:path";
import { configText } from "../../house-config/write.ts";
import { BEAT_MS } from "../../testbed/bounds.ts";
import { Commands } from "./commands.ts";
import { Controller } from "./controller.ts";
import type { SceneDeps } from "./deps.ts";
import { Network } from "./network.ts";
import { Relay } from "./relay.ts";
import type { Scene } from "./scene.ts";
import { StateFile } from "./state-file.ts";
import { missing, Zone } from "./zone.ts";

/** Gives a check its view of a testbed. */
export function createScene(deps: SceneDeps, given: Pick<Scene, "config" | "source" | "random" | "features">): Scene {
  const { testbed, expectations, traffic, output } = deps;
  const { sandbox, house, configPath } = testbed;
  const folder = posix.dirname(configPath);
  const zones = house.rooms.map((room) => new Zone(room, deps));
  const boiler = house.boiler && new Relay(null, house.boiler, deps);
  const stateFile = new StateFile(posix.resolve(folder, given.config.state_dir), deps);
  const zoneNamed = (name: string): Zone => zones.find((zone) => zone.name === name) ?? missing(`There is no ${name}`);
  return {
    ...given,
    get bathroom() {
      return zoneNamed("bathroom");
    },
    get kitchen() {
      return zoneNamed("kitchen");
    },
    get bedroom() {
      return zoneNamed("bedroom");
    },
    get boiler() {
      return boiler ?? missing("There is no boiler");
    },
    zones,
    broker: new Network(deps),
    controller: new Controller(zones, stateFile, deps),
    commands: new Commands(deps),
    stateFile,
    output,
    traffic,
    async reconfigure(changed) {
      const text = `the config becomes ${JSON.stringify(changed)}`;
      deps.specJudge.config = changed;
      await expectations.step(text, () => sandbox.writeFile(configPath, configText(changed)));
    },
    async writeFile(name, content) {
      await expectations.step(`${name} is written`, () => sandbox.writeFile(`${folder}/${name}`, content));
      return `${folder}/${name}`;
    },
    step: (text, action) => expectations.step(text, action),
    expect: (expected, met, seen) => expectations.expect(expected, met, seen),
    get graceMs() {
      return testbed.load.graceMs;
    },
    eventually: (text, test, when) =>
      expectations.becomes({ text, since: () => (test() ? performance.now() : undefined), seen: () => "not so" }, when),
    throughout: (text, intact, seen, span) => expectations.holds({ text, intact, seen }, span),
    now: () => performance.now(),
    at: (moment) => testbed.sleepUntil(moment),
    beat: () => testbed.sleepUntil(performance.now() + BEAT_MS),
  };
}
