import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { aptInstall, runTool } from "../../harness/sandbox/engine/host-tools.ts";
import { splice } from "../../harness/sandbox/tunnel/splice.ts";
import { freePort } from "./ports.ts";

const SSHD = "/usr/sbin/sshd";

export interface Sshd {
  /** `ssh://USER@127.0.0.1:PORT`. */
  readonly url: string;
  /** A `PATH` whose `ssh` is the real one, with this server's keys in place of the user's own. */
  readonly path: string;
  /** What the client holds as the server's key. */
  trust(key: "right" | "wrong" | "none"): void;
  /** Drops every connection and takes no new one, until `mend`. */
  cut(): void;
  mend(): void;
  close(): Promise<void>;
}

/** A real OpenSSH server on loopback, with keys that are made for it. */
export async function startSshd(): Promise<Sshd> {
  if (!existsSync(SSHD)) await aptInstall(["openssh-server", "openssh-client"], console.error);
  mkdirSync("/run/sshd", { recursive: true });
  const folder = mkdtempSync(join(tmpdir(), "hh-sshd-"));
  const at = (name: string): string => join(folder, name);
  for (const key of ["host", "user"]) await runTool("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", at(key));

  const sshdPort = await freePort();
  const lines = (name: string, ...text: string[]): void => writeFileSync(at(name), `${text.join("\n")}\n`);
  lines(
    "sshd_config",
    ...[`ListenAddress 127.0.0.1:${sshdPort}`, `HostKey ${at("host")}`, `AuthorizedKeysFile ${at("user.pub")}`],
    ...["PidFile none", "StrictModes no", "UsePAM no", "AuthenticationMethods publickey", "PermitUserRC no"],
    "KexAlgorithms curve25519-sha256",
  );
  const sshd = spawn(SSHD, ["-D", "-e", "-f", at("sshd_config")], { stdio: ["ignore", "ignore", "pipe"] });
  const [greeting] = await once(sshd.stderr, "data");
  if (!`${greeting}`.includes("listening")) throw new Error(`sshd did not start: ${greeting}`);
  sshd.stderr.resume();

  // The line between the client and the server, which a test can cut.
  const sockets = new Set<Socket>();
  let isCut = false;
  const line = createServer({ noDelay: true }, (socket) => {
    if (isCut) return void socket.destroy();
    sockets.add(socket.on("close", () => sockets.delete(socket)));
    splice(socket, connect({ host: "127.0.0.1", port: sshdPort, noDelay: true }));
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  const { port } = line.address() as AddressInfo;

  // A lax setting, as many users have, which the harness must overrule.
  lines(
    "ssh_config",
    ...[`IdentityFile ${at("user")}`, "IdentitiesOnly yes", "IdentityAgent none", "StrictHostKeyChecking no"],
    ...[`UserKnownHostsFile ${at("known_hosts")}`, "GlobalKnownHostsFile /dev/null"],
  );
  mkdirSync(at("bin"));
  writeFileSync(at("bin/ssh"), `#!/bin/sh\nexec /usr/bin/ssh -F '${at("ssh_config")}' "$@"\n`, { mode: 0o755 });
  const trust: Sshd["trust"] = (key) => {
    const known = readFileSync(at(key === "right" ? "host.pub" : "user.pub"), "utf8");
    lines("known_hosts", key === "none" ? "" : `[127.0.0.1]:${port} ${known}`);
  };
  trust("right");
  const cut = (): void => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `ssh://${userInfo().username}@127.0.0.1:${port}`,
    path: [at("bin"), process.env.PATH].join(delimiter),
    trust,
    cut,
    mend() {
      isCut = false;
    },
    async close() {
      cut();
      line.close();
      sshd.kill();
      await once(sshd, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
