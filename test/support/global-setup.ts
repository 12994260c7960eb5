import { ensureEngine, NoEngine } from "../../harness/sandbox/engine/find.ts";
import { ensureToolchain } from "../../harness/sandbox/image/toolchain.ts";

export default async function setup(): Promise<void> {
  if (process.env.HARNESS_TEST_NO_DOCKER === "1") return;
  try {
    const engine = await ensureEngine(console.error);
    await ensureToolchain(engine, console.error);
    engine.close();
  } catch (error) {
    if (!(error instanceof NoEngine) || process.env.CI) throw error;
    console.error(`${error.message}\nThe tests that need Docker are skipped.`);
    process.env.HARNESS_TEST_NO_DOCKER = "1";
  }
}
