// Makes dist/, with types, for `npm pack` and for an install from a git URL.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
execFileSync("tsc", ["--project", "tsconfig.package.json"], { stdio: ["ignore", 2, 2] });
