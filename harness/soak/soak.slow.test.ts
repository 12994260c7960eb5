import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { dockerForTests, noDocker } from "../../test/support/docker.ts";
import {
  buildThatRefuses,
  harness,
  mutantOf,
  projectWith,
  REFERENCE,
  shellBuild,
} from "../../test/support/house-trial.ts";
import { SMALL_HOUSE, scratchFolder } from "../../test/support/scripted-traffic.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { Builds } from "../ledger/builds.ts";
import { writeFolder } from "../ledger/folder.ts";
import { eventsOf } from "../ledger/history.ts";
import { Secrets } from "../ledger/secrets.ts";
import { treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { LABELS } from "../sandbox/labels.ts";
import { withBrokerUrl } from "../simulator/simulation.ts";
import { simulate } from "./simulate.ts";
import { verdictOf } from "./verdict.ts";

async function soak(dir, build) {
  const { exitCode, stdout } = await harness(dir, "soak", build, "--days", "0.05", "--seed", "1", "--json");
  return { exitCode, ...JSON.parse(stdout) };
}

describe.skipIf(noDocker)("harness soak", { timeout: 300_000 }, () => {
  test("passes the reference through every fault, records it, and never calls the house's own broker", async () => {
    let calls = 0;
    const realBroker = createServer((socket) => socket.destroy(void calls++));
    await once(realBroker.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void realBroker.close());
    const dir = projectWith(withBrokerUrl(FIVE_ROOM_HOUSE, `mqtt://127.0.0.1:${realBroker.address().port}`));
    const result = await soak(dir, REFERENCE);

    expect(result, result.reason).toMatchObject({ exitCode: 0, outcome: "passed", hours: 1.2, sandbox: "docker" });
    expect(result.rooms.filter(({ hoursHeating }) => hoursHeating > 0.2)).toHaveLength(5);
    expect(calls).toBe(0);
    const ledger = new Builds(join(dir, "builds"), new Secrets()).open(result.build);
    const [event] = eventsOf(await ledger.entries(), "soak.finished");
    const series = await ledger.blobs.json(event.series);
    expect([series.faults.length, series.build[0].celsius.length, series.reference.length]).toEqual([5, 72, 5]);
  });

  test("passes the reference in a house with every feature, and heats each of its rooms", async () => {
    const result = await soak(
      projectWith(readFileSync(bundled("builds/examples/every-feature.yaml"), "utf8")),
      REFERENCE,
    );
    expect(result, result.reason).toMatchObject({ exitCode: 0 });
    expect(result.features).toHaveLength(7);
    expect(result.rooms.filter(({ hoursHeating }) => hoursHeating > 0.2)).toHaveLength(4);
  });

  test("does not hold a feature with no reference against a build, and plays its input", async () => {
    const dir = projectWith(`${SMALL_HOUSE}price: energy/price`);
    const feature =
      "{ version: 1, title: A price, keys: { house: { price: { type: input, samples: [high], every: 1m } } } }";
    writeFolder(join(dir, "features"), treeOf({ "price/feature.yaml": feature }));
    const result = await soak(dir, shellBuild("while sleep 0.5; do say heating/availability online; done"));
    expect(result, result.reason).toMatchObject({
      features: ["price"],
      reference: [{ hoursHeating: expect.closeTo(1, 0) }],
    });
    expect(result.reason).not.toMatch(/was heated for/);
    const ledger = new Builds(join(dir, "builds"), new Secrets()).open(result.build);
    expect((await ledger.blobs.json(result.series)).inputs).toMatchObject([{ topic: "energy/price", payload: "high" }]);
  });

  test("fails a controller that never heats, in the shortest soak", async () => {
    const idler = shellBuild("while sleep 0.5; do say heating/availability online; done");
    const result = await soak(projectWith(SMALL_HOUSE), idler);
    expect(result).toMatchObject({
      exitCode: 1,
      outcome: "failed",
      reason: expect.stringMatching(/study was heated for 0 h/),
    });
  });

  test("fails at the first broken invariant", async () => {
    const result = await soak(projectWith(SMALL_HOUSE), shellBuild("say relays/command/switch:0 on\nsleep 600"));
    expect(result).toMatchObject({ exitCode: 1, breaches: ["relays switch:0 was switched on with no timer."] });
  });

  test("fails a controller that leaves a day-long timer when it is killed", async () => {
    const result = await soak(
      projectWith(SMALL_HOUSE),
      shellBuild("while sleep 0.2; do say heating/availability online; say relays/command/switch:0 on,86400; done"),
    );
    expect(result).toMatchObject({ exitCode: 1, breaches: [expect.stringContaining("longer than relay_timer")] });
  });

  test("fails a controller that goes on heating a warm room, by the clause", async () => {
    const build = mutantOf("src/core/decide.ts", "wasCalling ? !warm : cold", "wasCalling || cold");
    // A soak begins at 07:00. The target drops well before the first fault, which could end the call.
    const house = `${SMALL_HOUSE}    schedule: [{ from: "07:15", to: "22:00", target: 12 }]\n`;
    const { exitCode, stdout } = await harness(projectWith(house), "soak", build, "--days", "0.25", "--seed", "1");
    expect(exitCode, stdout).toBe(1);
    expect(stdout).toMatch(/The controller broke (\w+, )*C1\b.* study.* Allowed: .* Seen: /);
  });

  test("fails a controller that ends", async () => {
    const result = await soak(projectWith(SMALL_HOUSE), shellBuild("echo out of coal; exit 7"));
    expect(result).toMatchObject({ exitCode: 1, reason: expect.stringMatching(/exit code 7: out of coal/) });
  });

  test("blames the config, and records no soak, when Validate refuses it", async () => {
    const dir = projectWith(SMALL_HOUSE);
    const build = buildThatRefuses("study");
    const { exitCode, stderr } = await harness(dir, "soak", build, "--days", "0.05");

    expect(exitCode, stderr).toBe(2);
    expect(stderr).toMatch(/cannot run with \S*house\.yaml.*no study, please/s);
    const ledger = await new Builds(join(dir, "builds"), new Secrets()).find("latest");
    expect(eventsOf(await ledger.entries(), "soak.finished")).toEqual([]);
  });

  test("is undecided, and claims no simulated time, when the start-up is starved", async () => {
    const { engine, provider } = await dockerForTests();
    onTestFinished(() => provider.close());
    const openAtTwoPercent = async (options) => {
      const sandbox = await provider.open(options);
      const [{ Id }] = await engine.docker.listContainers({ filters: { label: [`${LABELS.run}=${provider.runId}`] } });
      await engine.docker.getContainer(Id).update({ CpuPeriod: 100_000, CpuQuota: 2000 });
      return sandbox;
    };
    const buildThatLoadsFor = (cpuSeconds) => {
      const start = `perl -e '1 while (times)[0] < ${cpuSeconds}'
        mosquitto_pub -p "$(grep -oP '127.0.0.1:\\K\\d+' {config})" -t heating/availability -m online; sleep 600`;
      return { image: provider.toolchain, recipe: { install: "true", start, validate: "true", status: "true" } };
    };
    const result = await simulate(buildThatLoadsFor(4), buildThatLoadsFor(0), {
      provider: { open: openAtTwoPercent },
      house: houseFileOf(SMALL_HOUSE, "house.yaml"),
      isModelled: true,
      rate: 300,
      durationMs: 72 * 60_000,
      seed: 1,
      signal: new AbortController().signal,
      onProgress() {},
      onFault() {},
    });
    expect({ ...verdictOf(result), hours: result.hours }).toMatchObject({ outcome: "undecided", hours: 0 });
  });
});

test.each([
  ["0", "0.05 or more"],
  ["three", "must be a number"],
])("--days %s is refused", async (days, why) => {
  const result = await harness(scratchFolder(), "soak", REFERENCE, "--days", days);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(why) });
});
