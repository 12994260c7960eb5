/** Loads the bundled reference's I/O-free core into this process. No other controller's code may run on the host. */
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { readFolder, writeFolder } from "../../ledger/folder.ts";
import type { Tree } from "../../ledger/tree.ts";
import { bundled } from "../../paths.ts";

/** What the reference's daemon uses of its core. The types repeat the reference's, which the harness may not import. */
export interface Core {
  parseConfig(file: { fields: object; folder: string }): CoreConfig;
  savedState(text: string): object | undefined;
  House: new (
    config: CoreConfig,
    saved: { state: object; toleranceMs: number },
    outlets: CoreOutlets,
    now: CoreTime,
  ) => CoreHouse;
}

export interface CoreConfig {
  readonly baseTopic: string;
  readonly boiler: { readonly overrunMs: number } | undefined;
}

export interface CoreOutlets {
  publish(topic: string, payload: string, retain: boolean): void;
  log(line: string): void;
  readonly firstRequestId: number;
}

export interface CoreTime {
  readonly ms: number;
  readonly stepMs: number;
  readonly realMs: number;
}

export interface CoreHouse {
  readonly subscriptions: string[];
  readonly isReleased: boolean;
  connected(now: CoreTime): void;
  disconnected(): void;
  receive(topic: string, payload: string, retained: boolean, now: CoreTime): void;
  stop(now: CoreTime): void;
  step(now: CoreTime): void;
  status(now: CoreTime): unknown;
  stateFile(now: CoreTime): string;
}

const ENTRY = ["config/parse", "core/house", "core/saved"].map((file) => `export * from "./src/${file}.ts";`).join("");

export function bundledReference(): Tree {
  return readFolder(bundled("checks/reference"));
}

/** Compiles and evaluates the core of `source`, which is the bundled reference or a mutant of it. */
export function loadCore(source: Tree): Core {
  const folder = mkdtempSync(join(tmpdir(), "harness-core-"));
  try {
    writeFolder(folder, new Map([...source].filter(([path]) => path.startsWith("src/"))));
    const { outputFiles } = buildSync({
      stdin: { contents: ENTRY, resolveDir: folder },
      bundle: true,
      write: false,
      format: "cjs",
      platform: "node",
      logLevel: "silent",
    });
    const module = { exports: {} };
    new Function("module", "require", `"use strict";${outputFiles[0]?.text}`)(module, createRequire(import.meta.url));
    return module.exports as Core;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
