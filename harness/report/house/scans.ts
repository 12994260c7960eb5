import { digestOf, shortDigest } from "../../ledger/digest.ts";
import { harnessStamp } from "../../ledger/stamp.ts";
import { cacheDir } from "../../paths.ts";
import { type ScannedEvent, scanFile } from "../../watch/history/scan.ts";
import type { RecordingSource } from "../../watch/history/source.ts";
import { DerivedCache } from "../cache.ts";

/**
 * Scans a recording. Only files that have changed since the last call for this `place` are read, and a watcher changes
 * only its newest.
 */
export async function scanRecording(source: RecordingSource, place: string): Promise<ScannedEvent[]> {
  const cache = new DerivedCache(cacheDir("history", shortDigest(digestOf(place))), harnessStamp().digest);
  const stamps = new Map(source.files.map(({ name, stamp }) => [name, stamp]));
  const scanOf = (name: string) => cache.find<ScannedEvent[]>(name, stamps.get(name) ?? "");
  const names = [...stamps.keys()];
  await source.read(
    names.filter((name) => scanOf(name) === undefined),
    (name, bytes) => cache.keep(name, stamps.get(name) ?? "", scanFile(bytes, name)),
  );
  await cache.save(names);
  return names.flatMap((name) => scanOf(name) ?? [{ kind: "gap" }]);
}
