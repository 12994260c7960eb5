// Copies conda-forge's Node 24 out of the sandbox image, to FOLDER/toolchain, so that CI needs no second installer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dockerForTests } from "../test/support/docker.ts";

const [, , folder = "."] = process.argv;
const { engine, image } = await dockerForTests();
const container = await engine.docker.createContainer({ Image: image, Cmd: ["true"] });
try {
  const tar = spawn("tar", ["-x", "-C", folder, "--exclude=toolchain/go"], { stdio: ["pipe", "inherit", "inherit"] });
  (await container.getArchive({ path: "/opt/toolchain" })).pipe(tar.stdin);
  [process.exitCode] = await once(tar, "exit");
} finally {
  await container.remove();
}
