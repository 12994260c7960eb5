import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { harness } from "../../../test/support/cli.ts";
import { FEATURE_HOUSE } from "../../../test/support/feature-house.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { SMALL_HOUSE } from "../../../test/support/scripted-traffic.ts";

const TYPED = SMALL_HOUSE.replace("name: study", "name: Stüdy").replace("target: 20", "target: 20,0");

it("gives the normalised config of the house that harness.yaml names, with no engine", async () => {
  const dir = folderWith({ "house.yaml": TYPED });
  const settings = { house: { config: join(dir, "house.yaml"), engine: `unix://${dir}/no-engine.sock` } };
  const project = folderWith({ "harness.yaml": JSON.stringify(settings) });
  const { exitCode, stdout } = await harness(["house", "check", "--dir", project, "--json"]);
  expect(exitCode).toBe(0);
  const { config, rooms } = JSON.parse(stdout);
  expect(config).toEqual(parse(SMALL_HOUSE));
  expect(rooms).toEqual([{ name: "study", label: "Stüdy" }]);
});

it("says in plain words what each feature's keys mean, also those of the project's own", async () => {
  const dir = folderWith({
    "house.yaml": `${FEATURE_HOUSE}    setback_from: 17.30\n`,
    "features/peak/feature.yaml":
      "{ version: 1, title: Peak hours, keys: { zone: { setback_from: { type: time, about: It begins then. } } } }",
  });
  const { exitCode, stdout } = await harness(["house", "check", join(dir, "house.yaml"), "--dir", dir]);
  expect(exitCode).toBe(0);
  for (const words of [
    /^ +manifold switch:1$/m,
    /floor \(screed temperature:100\) is above 27 °C.*silent for 15 min/,
    /0.4 °C is taken off each reading of air\/living/,
    /door stops the heating once it has been open for 1 min.\n.*nothing for 6 h/,
    /bath\n.*never calls the boiler.\n +rail bthomesensor:202 is a Bluetooth sensor/,
    /valve of manifold switch:2 is open while that relay is off.\n.*as old as its last_seen/,
    /at DS18B20 → Temperature.*\n +setback_from is "17:30" \(peak\). It begins then./,
    /trips stays off for 20 min/,
    /window-timing +A delay.*\n +peak +Peak hours \(your own\)/,
  ])
    expect(stdout).toMatch(words);
});

it.each([
  ["a typed file, and how it is read", TYPED, 0, /Stüdy +study +20 °C.*It is read as:.*name: study/s],
  ["a clean file", SMALL_HOUSE, 0, /the time zone UTC\.\n$/],
  [
    "a sensor listed twice",
    SMALL_HOUSE.replace("[{ topic: sensors/study }]", "[{ topic: a }, { topic: a }]"),
    2,
    /line 6/,
  ],
  [
    "a sensor that sleeps for longer than its stale_after",
    SMALL_HOUSE.replace("sensors/study", "shellies/shellyht-0001/sensor/temperature"),
    0,
    /^! study: sensor .* may be silent for 12h.* stale_after: 13h\.$/m,
  ],
  ["missing certificates", SMALL_HOUSE.replace("broker: {", "broker: { ca_file: ca.pem,"), 2, /ca\.pem does not exist/],
])("reports %s", async (_, text, code, output) => {
  const { exitCode, stdout, stderr } = await harness(["house", "check", join(folderWith({ "a b": text }), "a b")]);
  expect(exitCode).toBe(code);
  expect(stdout + stderr).toMatch(output);
});
