import { cpus } from "node:os";
import type { CoreTimes } from "../../sandbox.ts";

export function coreTimes(): CoreTimes {
  const sum = { idleMs: 0, totalMs: 0 };
  for (const { times } of cpus()) {
    sum.idleMs += times.idle;
    sum.totalMs += times.idle + times.user + times.nice + times.sys + times.irq;
  }
  return sum;
}
