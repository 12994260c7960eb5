/** Time and peak memory of `house history` and the HTML report, over a made-up month of five rooms. */
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FIVE_ROOM_HOUSE } from "../../harness/house-config/five-rooms.ts";
import { filesOf } from "../../harness/watch/recording.ts";
import { writeRecording } from "../../test/support/recorded-house.ts";
import { type CommandMeasurement, measureHarness, median } from "./measure.ts";

const DAYS = 31;
const FROM_MS = Date.parse("2026-01-01T00:00+01:00");

interface HistoryMeasurement extends Pick<CommandMeasurement, "seconds" | "cpuSeconds" | "peakMB"> {
  readonly command: string;
  /** `cold`: no file has been scanned before. `warm`: only the newest has changed, as in a living house. */
  readonly cache: "cold" | "warm";
}

export function benchHistory({ repeats = 3 } = {}): { recordingMB: number; measurements: HistoryMeasurement[] } {
  const dir = mkdtempSync(join(tmpdir(), "harness-bench-"));
  const [recording, cacheHome] = [join(dir, "recording"), join(dir, "cache")];
  const commands = {
    "house history": ["house", "history", recording],
    report: ["report", "--format", "html", "--recording", recording],
  };

  function runOnce(args: readonly string[], cache: HistoryMeasurement["cache"]): CommandMeasurement {
    if (cache === "cold") rmSync(join(cacheHome, "heating-harness", "history"), { recursive: true, force: true });
    appendFileSync(filesOf(recording).at(-1) as string, "\n");
    const run = measureHarness([...args, "--dir", dir], { XDG_CACHE_HOME: cacheHome });
    const days = new Set(run.stdout.match(/\b\w{3} 2026-01-\d\d(?: +|<td class="figure">)≥?\d+\.\d/g)).size;
    if (run.status === 0 && days === DAYS) return run;
    throw new Error(`harness ${args[0]} exited ${run.status} and gave ${days} of ${DAYS} days. ${run.stderr}`);
  }

  try {
    writeFileSync(join(dir, "harness.yaml"), "house:\n  config: house.yaml\n");
    writeFileSync(join(dir, "house.yaml"), FIVE_ROOM_HOUSE);
    const bytes = writeRecording(recording, FROM_MS, DAYS);
    const measurements = Object.entries(commands).flatMap(([command, args]) =>
      (["cold", "warm"] as const).map((cache) => {
        const runs = Array.from({ length: repeats }, () => runOnce(args, cache));
        const [seconds, cpuSeconds] = [
          median(runs.map((run) => run.seconds)),
          median(runs.map((run) => run.cpuSeconds)),
        ];
        return { command, cache, seconds, cpuSeconds, peakMB: Math.max(...runs.map((run) => run.peakMB)) };
      }),
    );
    return { recordingMB: Math.round(bytes / 1e6), measurements };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
