import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { dockerForTests, noDocker } from "../../test/support/docker.ts";
import { noPodman, startPodman } from "../../test/support/podman.ts";
import { suspendingHarness } from "../../test/support/suspend.ts";
import { EnvironmentFault } from "../errors.ts";
import { treeDigest, treeOf } from "../ledger/tree.ts";
import { dockerProvider } from "./docker.ts";
import { findToolchain } from "./image/toolchain.ts";
import { LABELS } from "./labels.ts";
import { localProvider } from "./local.ts";

const lifetimeMs = 600_000;
let podman;
let engine;
const providers = {
  local: localProvider,
  async docker() {
    const docker = await dockerForTests();
    engine = docker.engine;
    return docker.provider;
  },
  async podman() {
    podman = await startPodman();
    engine = podman.engine;
    return dockerProvider(engine, await findToolchain(engine));
  },
};
const kinds = ["local", ...(noDocker ? [] : ["docker"]), ...(noPodman ? [] : ["podman"])];
const eventually = (assertion) => vi.waitFor(assertion, { timeout: 30_000, interval: 20 });

afterAll(() => podman?.stop());

describe.each(kinds)("a %s sandbox", (kind) => {
  let provider;
  let sandbox;
  beforeAll(async () => {
    provider = await providers[kind]();
    sandbox = await provider.open({ mode: "runtime", lifetimeMs });
  }, 400_000);
  beforeEach(() => sandbox.reset());
  afterAll(() => provider.close());

  const heartbeat = 'while :; do echo . >> "$TMPDIR/beat"; sleep 0.02; done';
  const beats = async () => (await sandbox.readFile(`${sandbox.scratchDir}/beat`))?.length ?? 0;
  async function expectNoHeartbeat() {
    const before = await beats();
    await sandbox.exec("sleep 0.3");
    expect(await beats()).toBe(before);
  }

  it("gives a command's streams and exit code", async () => {
    const result = await sandbox.exec('cat; echo "$A" > /dev/stderr; exit 7', { stdin: "in", env: { A: "b c" } });
    expect(result).toEqual({ exitCode: 7, stdout: "in", stderr: "b c\n", timedOut: false, truncated: false });
  });

  it("passes none of the harness's variables in", async () => {
    process.env.HARNESS_TEST_SECRET = "hunter2";
    const fresh = await provider.open({ mode: "writable", lifetimeMs });
    expect((await fresh.exec("env")).stdout).toMatch(/^(?![\s\S]*hunter2)[\s\S]*PATH=/);
    await fresh.close();
  });

  it("runs a command too long for an argument", async () => {
    const text = `"$HOME" 'é' \\n`.repeat(12_000);
    const { stdout } = await sandbox.exec(`wc -c <<'END'\n${text}\nEND`);
    expect(Number(stdout)).toBe(Buffer.byteLength(text) + 1);
  });

  it("returns with the last line while a daemon holds its output, and lets the daemon live", async () => {
    const result = await sandbox.exec(`(while :; do echo >&2; echo . >> "$TMPDIR/beat"; sleep 0.02; done) & echo last`);
    expect(result).toMatchObject({ exitCode: 0, stdout: "last\n" });
    await eventually(async () => expect(await beats()).toBeGreaterThan(10));
  });

  it("kills the command itself at the timeout", async () => {
    const result = await sandbox.exec(`bash -c '${heartbeat}'; true`, { timeoutMs: 1500 });
    expect(result).toMatchObject({ timedOut: true, exitCode: 137 });
    expect(await beats()).toBeGreaterThan(0);
    await expectNoHeartbeat();
  });

  it.runIf(kind === "local")("does not count the time for which the harness is suspended", async () => {
    const result = await sandbox.exec(suspendingHarness("sleep 6"), { timeoutMs: 5000 });
    expect(result).toMatchObject({ timedOut: false, exitCode: 0 });
  });

  it("kills the command when the caller gives up", async () => {
    const stop = new AbortController();
    const running = sandbox.exec(heartbeat, { signal: stop.signal });
    await eventually(async () => expect(await beats()).toBeGreaterThan(0));
    stop.abort(new Error("enough"));
    await expect(running).rejects.toThrow("enough");
    await expectNoHeartbeat();
  });

  it("delivers a signal that is sent before the command has arrived", async () => {
    const running = sandbox.spawn(`sleep 5 # ${"x".repeat(200_000)}`);
    await running.signal("SIGKILL");
    expect((await running.exited).exitCode).toBe(137);
  });

  it("keeps the start and the end of endless output", async () => {
    const result = await sandbox.exec("echo first; yes | head -c 2000000; echo last", { maxOutputBytes: 100 });
    expect(result.truncated).toBe(true);
    expect(result.stdout).toMatch(/^first\n[y\n]+\[… 1999911 bytes left out …\][y\n]+last\n$/);
  });

  it("lets a program finish on SIGTERM, and reports its own exit code", async () => {
    let output = "";
    const program = `process.on("SIGTERM", () => setTimeout(() => { console.log("bye"); process.exit(3) }, 100)); console.log("up"); setInterval(() => {}, 1e3)`;
    const running = sandbox.spawn(`node -e '${program}'`, { onOutput: (_, chunk) => (output += chunk) });
    await eventually(() => expect(output).toBe("up\n"));
    await running.signal("SIGTERM");
    expect(await running.exited).toEqual({ exitCode: 3, timedOut: false });
    expect(output).toBe("up\nbye\n");
  });

  it("carries connections out, and refuses them once the listener has closed", async () => {
    const listener = await sandbox.listen((socket) => socket.pipe(socket));
    const client = `const s = net.connect(${listener.port}, "127.0.0.1").on("error", (e) => console.log(e.code)); let n = 0;
      s.on("data", (d) => (n += d.length)).on("end", () => console.log(n)).end(Buffer.alloc(3e6))`;
    expect((await sandbox.exec(`node -e '${client}'`)).stdout).toBe("3000000\n");
    await listener.close();
    expect((await sandbox.exec(`node -e '${client}'`)).stdout).toBe("ECONNREFUSED\n");
    await sandbox.listen((socket) => socket.pipe(socket), listener.port);
    expect((await sandbox.exec(`node -e '${client}'`)).stdout).toBe("3000000\n");
  });

  it("drops a connection that the harness turns away at once", async () => {
    const { port } = await sandbox.listen((socket) => socket.destroy());
    const client = `net.connect(${port}, "127.0.0.1").on("error", () => {}).on("close", () => console.log("closed")).resume()`;
    expect(await sandbox.exec(`node -e '${client}'`, { timeoutMs: 30_000 })).toMatchObject({ stdout: "closed\n" });
  });

  it("keeps no file or process past a reset", async () => {
    const escaping = `child_process.spawn("bash", ["-c", process.env.BEAT], { detached: true, stdio: "ignore" }).unref()`;
    await sandbox.exec(`node -e '${escaping}'`, { env: { BEAT: heartbeat } });
    await eventually(async () => expect(await beats()).toBeGreaterThan(0));
    await sandbox.reset();
    expect((await sandbox.exec('sleep 0.3; ls -A "$TMPDIR"')).stdout).toBe("");
  });

  it.runIf(kind !== "local")("lets a build write only where a reset empties", async () => {
    const { stdout } = await sandbox.exec("find / /dev /tmp /var/tmp /run -xdev -type d -writable | sort -u");
    expect(stdout).toBe("/dev/mqueue\n/dev/shm\n/tmp\n");
  });

  it("refuses to read a pipe or a huge file", async () => {
    await sandbox.exec('cd "$TMPDIR"; mkfifo pipe; head -c 2000000 /dev/zero > huge');
    await expect(sandbox.readFile(`${sandbox.scratchDir}/pipe`)).rejects.toThrow("not a regular file");
    await expect(sandbox.readFile(`${sandbox.scratchDir}/huge`)).rejects.toThrow("over 1 MiB");
  });

  it("reports how long it was kept waiting", async () => {
    const fresh = await provider.open({ mode: "writable", lifetimeMs });
    await fresh.exec("kill -STOP $PPID; sleep 0.6; kill -CONT $PPID");
    expect((await fresh.lateness()).timerMs).toBeGreaterThan(400);
    await fresh.close();
  });

  it.runIf(kind !== "local" || process.platform === "linux")(
    "reports the processor time of its own commands",
    async () => {
      expect(await sandbox.cpuMs()).toBe(0);
      sandbox.spawn("while :; do :; done");
      await eventually(async () => expect(await sandbox.cpuMs()).toBeGreaterThan(100));
    },
  );

  it("reads the same clock as its commands", async () => {
    const commandsMs = async () => Number((await sandbox.exec("date +%s%3N")).stdout);
    const readings = [await commandsMs(), await sandbox.unixMs(), await commandsMs()];
    expect(readings).toEqual(readings.toSorted((a, b) => a - b));
  });

  it("reports how its machine's cores are used", async () => {
    const busyMs = ({ totalMs, idleMs }) => totalMs - idleMs;
    const before = await sandbox.coreTimes();
    expect(before.idleMs).toBeGreaterThan(0);
    sandbox.spawn("while :; do :; done");
    await eventually(async () => expect(busyMs(await sandbox.coreTimes())).toBeGreaterThan(busyMs(before) + 100));
  });

  it("moves a tree in and out, without what is ignored", async () => {
    const writable = await provider.open({ mode: "writable", lifetimeMs });
    const tree = new Map(treeOf({ ".gitignore": "*.log\n", "a b/é.bin": Buffer.alloc(1e6, 255), empty: "" }));
    tree.set("run", { kind: "file", content: Buffer.from("#!/bin/sh\n"), executable: true });
    tree.set("link", { kind: "link", target: "run" });
    await writable.put(tree);
    expect((await writable.exec("./link && touch x.log && mkdir .git && touch .git/HEAD")).exitCode).toBe(0);
    await writable.exec("ln -s /etc/passwd out");
    const taken = await writable.take();
    expect(treeDigest(taken.tree)).toBe(treeDigest(tree));
    expect(taken.leftOut).toMatchObject([{ paths: ["out"] }, { paths: ["x.log"] }]);
    await writable.close();
  });

  it("keeps an image, finds it by its key and starts from it", async () => {
    const key = randomUUID();
    expect(await provider.find(key)).toBeUndefined();
    const writable = await provider.open({ mode: "writable", lifetimeMs });
    await writable.exec("echo installed > note");
    const image = await provider.commit(writable, key);
    await writable.close();
    expect(await provider.find(key)).toEqual(image);
    if (kind !== "local") {
      const { Config } = await engine.docker.getImage(image.id).inspect();
      expect(Object.values(LABELS).map((label) => Config.Labels[label])).toEqual(["", "", ""]);
    }
    const runtime = await provider.open({ mode: "runtime", image, lifetimeMs });
    expect((await runtime.exec("cat note")).stdout).toBe("installed\n");
    await runtime.close();
    await provider.remove(image);
    expect(await provider.find(key)).toBeUndefined();
  });

  it("ends itself when its lifetime is over", async () => {
    const work = provider.open({ mode: "runtime", lifetimeMs: 2000 }).then((brief) => brief.exec("sleep 100"));
    await expect(work).rejects.toThrow(EnvironmentFault);
  });
});
